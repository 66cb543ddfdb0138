"""A step's message, written to be read cold."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, SeatFacts, StepFacts
from games.rules.board import Board, Event, Phase
from games.rules.view import SpectatorView
from games.wording.lists import listed
from games.wording.roles import deck_text
from telegram_bot.screens.claims import MOST_CLAIM_LINES, claim_lines
from telegram_bot.screens.game.board import board_lines
from telegram_bot.screens.game.keyboards import group_rows
from telegram_bot.screens.game.news import (
    StepTalk,
    event_news,
    notice_news,
    step_talk,
    vacancy_lines,
)
from telegram_bot.screens.game.phases import step_title, task_lines
from telegram_bot.screens.markup import (
    Screen,
    fits_message,
    mention,
    moment_markup,
    name_markup,
    naming,
    paragraphs,
)
from telegram_bot.screens.plots.ahead import holders_lines
from telegram_bot.screens.setup import other_deck_lines

# A vote that waits for no more than this many is worth an edit for each.
FEW_VOTERS = 2


def step_screen(
    view: SpectatorView,
    step: StepFacts,
    events: Sequence[Event],
    votes_when_named: int | None = None,
) -> Screen:
    """`votes_when_named` is how many had voted when the rest were last to be named, if ever."""
    board = view.board
    write = partial(_step_text, board, step, votes_when_named)
    # Talk gives way first, then the oldest news, and then the oldest claims.
    texts = chain(
        [write(events, step_talk(events, board, step.game))],
        (write(events[first:], StepTalk()) for first in range(len(events))),
        (write((), StepTalk(), most) for most in range(MOST_CLAIM_LINES, -1, -1)),
    )
    for text in texts:
        if fits_message(text):
            break
    return Screen(text, group_rows(step, board))


def _step_text(
    board: Board,
    step: StepFacts,
    votes_when_named: int | None,
    events: Sequence[Event],
    talk: StepTalk,
    most_claims: int = MOST_CLAIM_LINES,
) -> str:
    game = step.game
    names = naming(game.names)
    reader = next((seat.position for seat in game.people if game.is_solo), None)
    task = [*task_lines(board, names, reader), *talk.on_proposal, *holders_lines(board, game)]
    evidence = [board_lines(board, names, events), claim_lines(board, game, most_claims)]
    # Above a keyboard of names, or with plot cards' rows, a phone has room for only a few lines.
    is_crowded = board.candidates or board.options.plot_cards
    return paragraphs(
        _opening_lines(step, board),
        [*event_news(events, board, names, talk), *notice_news(step.notices)],
        *([*evidence, task] if is_crowded else [task, *evidence]),
        [*vacancy_lines(step), _cancel_line(step)],
        [_awaited_line(game, board, votes_when_named), clock_line(game, board)],
    )


def group_reminder_screen(
    view: SpectatorView, game: GameFacts, named: Iterable[SeatFacts]
) -> Screen:
    board = view.board
    texts = {
        Phase.QUEST: _("Reminder for the team: %(names)s"),
        Phase.ASSASSIN: _("Reminder for the assassin"),
    }
    text = texts.get(board.phase, _("Reminder for %(names)s")) % {"names": _mentions(named)}
    return Screen(paragraphs(["⏰ " + text, step_title(board), clock_line(game, board)]))


def clock_line(game: GameFacts, board: Board) -> str:
    if board.deserted:
        return "⏸ " + _("Paused: too many are away. Any awaited move, or <b>Resume</b>, goes on.")
    if game.is_paused:
        return "⏸ " + _("Paused. Moves still count, and any player can press <b>Resume</b>.")
    if game.deadline is None:
        return ""
    return "⏱ " + _("Until %(time)s") % {"time": moment_markup(game.deadline)}


def _opening_lines(step: StepFacts, board: Board) -> list[str]:
    lines = []
    if step.is_displaced:
        lines.append(_("This game's topic is closed or gone, so it goes on here."))
    if step.is_just_restored:
        lines.append(
            _("I was restored from a backup, and the game goes on from here. Check your move.")
        )
    if board.step == 1:
        lines += other_deck_lines(len(board.deck), step.game.setup)
        lines.append("🎭 " + _("The roles are dealt: %(deck)s.") % {"deck": deck_text(board.deck)})
    if board.step == 1 and not step.game.is_solo:
        lines.append(_("Yours is in our private chat, or press <b>My role</b>."))
    return lines


def _mentions(seats: Iterable[SeatFacts]) -> str:
    """Those who are asleep are named without being notified."""
    return listed(name_markup(seat.name) if seat.is_asleep else mention(seat) for seat in seats)


def _awaited_line(game: GameFacts, board: Board, votes_when_named: int | None) -> str:
    if board.phase is Phase.VOTE:
        # Neither of these changes with each vote, so neither needs an edit.
        if votes_when_named is None and board.first_voters and not board.is_first_vote:
            others = (seat for seat in game.seats if seat.position not in board.first_voters)
            return "🗳 " + _("Now the others vote: %(names)s") % {"names": _mentions(others)}
        if votes_when_named is None:
            return "🗳 " + _("Everyone votes: %(names)s") % {"names": _mentions(game.seats)}
        were_many = board.size - votes_when_named > FEW_VOTERS and not board.is_first_vote
        if len(board.voted) > votes_when_named and were_many:
            return "⏳ " + _("Waiting for the rest of the votes")
    if board.phase is Phase.ASSASSIN:
        return "⏳ " + _("Waiting for the assassin")
    named = _mentions(game.seats[position] for position in board.might_be_awaited)
    text = _("The team: %(names)s") if board.phase is Phase.QUEST else _("Waiting for %(names)s")
    return "⏳ " + text % {"names": named}


def _cancel_line(step: StepFacts) -> str:
    if not step.for_cancelling:
        return ""
    # As code, or a tap would send the command to the group under the tapper's name.
    return _(
        "Votes to cancel the game: %(count)d of %(needed)d. "
        "Nobody is named: use the buttons, or send me <code>/cancel</code> in private."
    ) % {"count": step.for_cancelling, "needed": step.needed_to_cancel}
