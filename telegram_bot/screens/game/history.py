"""The history in words: the caption of its picture, or the whole of it where none can be sent."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.models import Status
from games.rules.board import Board, ExcaliburUsed, Phase, QuestPlayed
from games.rules.claims import heard_claims, maker_of
from games.rules.timeline import team_turns, timeline
from games.rules.view import SpectatorView
from games.wording.claims.lines import CLAIM_SIGN, claim_line, truth_word
from games.wording.lists import labelled
from games.wording.names import Naming, SeatNames
from games.wording.outcomes import awaited_lines, is_news, verdict
from games.wording.roles import role_name
from telegram_bot.screens.game.board import played_line
from telegram_bot.screens.game.news import event_news
from telegram_bot.screens.markup import (
    CAPTION_LENGTH,
    MESSAGE_LENGTH,
    Screen,
    bold,
    ever_shorter,
    folded,
    name_markup,
    naming,
    paragraphs,
    visible_length,
)
from telegram_bot.screens.plots.step import hands_line

# More than a message has room for.
MOST_EVENTS_TOLD = 60


class _Part(Enum):
    """In the order shown."""

    HEADING = auto()
    SECRETS = auto()
    QUESTS = auto()
    NOW = auto()
    CLAIMS = auto()
    NUMBERS = auto()
    EVENTS = auto()


_Line = tuple[_Part, str]


def history_screen(
    view: SpectatorView,
    game: GameFacts,
    undrawn: Sequence[int] | None,
    *,
    where: str = "",
    secrets: Callable[[Naming], Iterable[str]] = lambda _names: (),
) -> Screen:
    """`undrawn` are the seats whose names the picture lacks. With no picture, it is None.

    Names are shortened to make room for the essentials. The votes take whatever is left.
    """
    room = MESSAGE_LENGTH if undrawn is None else CAPTION_LENGTH
    heading = [(_Part.HEADING, line) for line in ("📜 " + bold(_("History")), where)]
    numbered = view.board.seats if undrawn is None else undrawn
    for seat_names in ever_shorter(game.names):
        names = naming(seat_names)
        lines = [
            *heading,
            *((_Part.NUMBERS, line) for line in numbered_names(seat_names, numbered)),
            *_game_lines(view, game, names),
            *((_Part.SECRETS, line) for line in secrets(names)),
            *_claim_lines(view, game, seat_names),
        ]
        if visible_length(_laid_out(lines, is_cut=True)) <= room:
            break
    lines += _event_lines(view.board, names)

    def first(count: int) -> str:
        return _laid_out(lines[:count], is_cut=count < len(lines))

    too_many = bisect(range(len(lines) + 1), room, key=lambda count: visible_length(first(count)))
    return Screen(first(too_many - 1))


def numbered_names(names: SeatNames, seats: Iterable[int]) -> list[str]:
    """By the numbers of the picture's rows, which pop-ups use too."""
    numbers = ((f"{seat + 1}.", names[seat]) for seat in seats)
    return [f"{number} {name_markup(name.removeprefix(number))}" for number, name in numbers]


def _laid_out(lines: list[_Line], *, is_cut: bool) -> str:
    parts = {part: [text for of, text in lines if of is part] for part in _Part}
    events, rest = parts.pop(_Part.EVENTS), "…" * is_cut
    if events:
        rest = folded(paragraphs([bold(_("Newest first:")), *events, rest]))
    return paragraphs(*parts.values(), [rest])


def _game_lines(view: SpectatorView, game: GameFacts, names: Naming) -> Iterator[_Line]:
    board = view.board
    for turn in team_turns(timeline(view)):
        if turn.result:
            yield _Part.QUESTS, played_line(turn, names)
    if view.reveal:
        winner, how = verdict(board, abandoned=game.status == Status.ABANDONED)
        yield _Part.NOW, f"🏆 {bold(winner)} · {how}"
        for seat, role in enumerate(view.reveal.roles):
            yield _Part.NOW, labelled(names([seat], at=0), role_name(role))
        return
    yield _Part.NOW, hands_line(board, names)
    if board.phase is Phase.PLOT and board.is_before_quest:
        yield _Part.NOW, _("The team: %(names)s") % {"names": names(board.team)}
    elif board.proposal and board.phase is not Phase.VOTE:
        team = {"quest": board.proposal.quest + 1, "team": names(board.team)}
        yield _Part.NOW, _("On quest %(quest)d now: %(team)s.") % team
    yield from ((_Part.NOW, line) for line in awaited_lines(board, names))


def _claim_lines(view: SpectatorView, game: GameFacts, names: SeatNames) -> Iterator[_Line]:
    for heard in heard_claims(view):
        if heard.stands and not maker_of(heard.claim, game.stints).is_replaced:
            line = claim_line(heard, name_markup(names[heard.claim.seat]), naming(names))
            truth = "" if heard.is_true is None else f" · {truth_word(heard.is_true)}"
            yield _Part.CLAIMS, f"{CLAIM_SIGN} {line}{truth}"


def _event_lines(board: Board, names: Naming) -> Iterator[_Line]:
    """All that the quests' lines do not tell, newest first."""
    untold = (e for e in reversed(board.history) if not isinstance(e, QuestPlayed | ExcaliburUsed))
    for event in islice(filter(is_news, untold), MOST_EVENTS_TOLD):
        yield _Part.EVENTS, paragraphs(event_news([event], board, names))
