"""What a finished step's message shrinks to. Read in order, these tell the game."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.board import Board, Event, Phase, ProposedTeam, Voted
from games.rules.timeline import proposed_in, stepped_events, team_turns, timeline
from games.rules.view import SpectatorView
from games.wording.names import Naming
from games.wording.outcomes import event_lines, event_sign, is_news, open_vote_lines
from games.wording.roles import deck_text
from games.wording.talk.reasons import talk_lines
from telegram_bot.screens.markup import (
    Screen,
    button,
    fits_message,
    name_markup,
    naming,
    paragraphs,
)

# The step in which something was decided, and a line that tells it.
_Told = tuple[int, str]


def results_screen(
    view: SpectatorView, game: GameFacts, steps: range, *, is_signpost: bool
) -> Screen | None:
    """What these steps decided, if anything. The lobby is step 0."""
    names = naming(game.names)
    told = [*_substitutions(game), *_story(view, names, steps)]
    talk = talk_lines(view.board, game.stints, names, steps)
    lines = _in_order([*told, *((step, line) for step in talk for line in talk[step])], steps)
    deck = {"count": view.board.size, "deck": deck_text(view.board.deck)}
    deck_line = "🏰 " + _("Avalon for %(count)d: %(deck)s.") % deck
    # A message can stand for most of a game that went on at the table. /history has it all.
    if not fits_message(paragraphs(lines, [deck_line])):
        lines = _in_order(told, steps)
    while not fits_message(paragraphs(lines, [deck_line])):
        del lines[0]
    if is_signpost or 0 in steps:
        lines.insert(0, deck_line)
    rows = [[button("⬇️ " + _("Current step"), "current", game)]] if is_signpost else []
    return Screen(paragraphs(lines), rows) if lines else None


def superseded_screen() -> Screen:
    """For a message with nothing left to say that is too old to be deleted."""
    return Screen("⬇️ " + _("This goes on below."))


def _in_order(told: list[_Told], steps: range) -> list[str]:
    return [line for step, line in sorted(told, key=itemgetter(0)) if step in steps]


def _story(view: SpectatorView, names: Naming, steps: range) -> Iterator[_Told]:
    """Only these steps are worded, since wording an event reads the whole history."""
    board, turns, step = view.board, timeline(view), 0
    for turn in team_turns(turns):
        yield turn.step, _proposal_line(turn.proposal, names, turn.step)
    for acted_in, event in stepped_events(turns):
        # A quest's result waits for Excalibur, and a Lancelot card for the Lady.
        step = max(step, acted_in)
        if step in steps and is_news(event):
            yield step, f"{event_sign(event)} {_result(event, board, names, step)}"
    if board.phase is Phase.VOTE and board.proposal:
        yield proposed_in(board), _proposal_line(board.proposal, names, proposed_in(board))


def _substitutions(game: GameFacts) -> Iterator[_Told]:
    holders: dict[int | None, str] = {}
    for stint in game.stints:
        if former := holders.get(stint.position):
            names = {"name": name_markup(stint.name), "former": name_markup(former)}
            yield stint.from_step, "🪑 " + _("%(name)s takes over from %(former)s.") % names
        holders[stint.position] = stint.name


def _proposal_line(proposal: ProposedTeam, names: Naming, step: int) -> str:
    line = "👑 " + _("%(name)s proposes for quest %(quest)d: %(team)s.") % {
        "name": names([proposal.leader], at=step),
        "quest": proposal.quest + 1,
        "team": names(proposal.team, at=step),
    }
    if proposal.excalibur is None:
        return line
    holder = {"name": names([proposal.excalibur], at=step)}
    return f"{line} " + _("Excalibur goes to %(name)s.") % holder


def _result(event: Event, board: Board, names: Naming, step: int) -> str:
    if not isinstance(event, Voted) or event.unvoted:
        return event_lines(event, board, names)[0]
    # The team stands just above. Whoever is not named voted with the majority.
    if event.approved:
        verdict = _("Approved %(yes)d–%(no)d.")
        outvoted = (_("Against: %(names)s"), event.rejected_by)
    else:
        verdict = _("Rejected %(yes)d–%(no)d.")
        outvoted = (_("For: %(names)s"), event.approved_by)
    then, (text, seats) = partial(names, at=step), outvoted
    details = [text % {"names": then(seats)}] if seats else []
    if event.is_sealed:
        details = open_vote_lines(event.approved_by, event.rejected_by, then)
    if event.absent:
        details.append(_("Out of time: %(names)s") % {"names": then(event.absent)})
    tally = {"yes": event.yes, "no": event.no}
    return f"{verdict % tally} {' · '.join(details)}".strip()
