"""A seat's prompt: all that its holder needs to play in private. It shrinks when its step ends."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.facts.public import GameFacts
from games.inference.lesson.topics import is_for_reading
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.board.hands import exposed_members
from games.rules.view import PlayerView
from games.wording.names import Naming
from telegram_bot.screens.claims import MOST_CLAIM_LINES, announcement_rows, claim_lines
from telegram_bot.screens.game.board import board_lines
from telegram_bot.screens.game.keyboards import history_buttons, role_button
from telegram_bot.screens.game.phases import (
    move_rows,
    phase_title,
    step_title,
    task_lines,
)
from telegram_bot.screens.game.step import clock_line
from telegram_bot.screens.markup import Button, Screen, bold, fits_message, naming, paragraphs
from telegram_bot.screens.miniapp.buttons import with_table
from telegram_bot.screens.plots.ahead import holder_part
from telegram_bot.screens.seat import ahead
from telegram_bot.screens.seat.recap import (
    Asked,
    card_text,
    catch_up_lines,
    events_since,
    outcome_line,
    vote_text,
)
from telegram_bot.screens.seat.where import open_buttons, where_line


def prompt_screen(view: PlayerView, game: GameFacts, asked: Asked, step_link: str | None) -> Screen:
    """The seat's newest prompt, whenever it was sent."""
    if not game.is_playing:
        return retired_screen(view, game, asked)
    if game.seats[view.me.seat].is_given_up:
        return closed_screen(game, asked, "🪑 " + _("Your seat is on offer"))
    # What is made or offered ahead gets no prompt of its own, so the last one stays in use.
    if asked.step == view.board.step or (not view.me.awaited and control_parts(view, game)):
        return with_table(_present_screen(view, game, asked, step_link), game.id)
    return with_table(retired_screen(view, game, asked), game.id)


def retired_screen(view: PlayerView, game: GameFacts, asked: Asked) -> Screen:
    """What is left of a prompt in the end."""
    is_over = asked.step != view.board.step
    return closed_screen(
        game, asked, outcome_line(view, asked, naming(game.names)) if is_over else ""
    )


def closed_screen(game: GameFacts, asked: Asked, line: str) -> Screen:
    title = phase_title(asked.phase, asked.quest, game.setup.options)
    return Screen(paragraphs([f"{title} · {where_line(game)}", line]))


def solo_screen(step: Screen, view: PlayerView, game: GameFacts) -> Screen:
    """Against computers the step is in private already, so it shows the choices itself."""
    rows = move_rows(game, view.board, view.me.draft)
    lines = [*choice_lines(view), warning_line(view, naming(game.names))]
    return Screen(paragraphs([step.text], lines), [*rows, *step.rows[len(rows) :]])


def control_parts(view: PlayerView, game: GameFacts) -> list[Screen]:
    """For the table: all that the seat may do or change now, without the board around it."""
    return _controls(view, game, [_move(view, game)] if _has_move(view) else [])


def _controls(view: PlayerView, game: GameFacts, move: list[Screen]) -> list[Screen]:
    """Plot cards come before a vote or card, since the last of those ends the step."""
    me = view.me
    is_busy = ahead.is_planning(view) or (
        me.awaited and bool(view.board.asked or view.board.candidates)
    )
    plots = None if is_busy else holder_part(view, game)
    return [*filter(None, [plots]), *move, *ahead.ahead_parts(view, game)]


def _has_move(view: PlayerView) -> bool:
    """One to make, or to change."""
    return (
        view.me.awaited or bool(choice_lines(view)) or ahead.may_vote(view) or _may_play_ahead(view)
    )


def _may_play_ahead(view: PlayerView) -> bool:
    return view.board.is_before_quest and view.me.seat in view.board.team


def warning_line(view: PlayerView, names: Naming) -> str:
    """For an assassin who has picked, or just tried to name, someone who cannot be the target."""
    draft = view.me.draft
    targets = view.hopeless_targets if draft.seats else draft.warned_of
    if not targets or view.board.phase is not Phase.ASSASSIN:
        return ""
    text = _("You have seen %(names)s as Evil, so that would be a miss.")
    again = "" if draft.seats else " " + _("To go on anyway, pick again and confirm.")
    return "⚠️ " + text % {"names": names(targets)} + again


def choice_lines(view: PlayerView) -> list[str]:
    """The seat's vote and card in the open step."""
    me = view.me
    vote = [] if me.vote is None else [vote_text(approve=me.vote)]
    if vote and view.open_vote(me.vote) is None:
        vote = [_("Your vote is in.")]
    card = [] if me.card is None else [card_text(success=me.card)]
    if card and view.is_covered:
        card = [_("Your card is in.")]
    return ["☑️ " + bold(text) for text in (*vote, *card)]


def awaits_reading(view: PlayerView, setup: Setup) -> bool:
    """By the rules a computer is to move, but in a lesson it waits for the learner."""
    return setup.is_lesson and view.board.phase is not Phase.OVER and is_for_reading(view)


def waiting_line(view: PlayerView, game: GameFacts) -> str:
    if awaited := view.board.publicly_awaited:
        return _("Waiting for %(names)s") % {"names": naming(game.names)(awaited)}
    return _("Nothing for you to do now.")


def _present_screen(
    view: PlayerView,
    game: GameFacts,
    asked: Asked,
    step_link: str | None,
    most_claims: int = MOST_CLAIM_LINES,
) -> Screen:
    board, names = view.board, naming(game.names)
    news = events_since(view, asked.news_from)
    tools = [role_button(game), *history_buttons(board, game), *open_buttons(step_link)]
    # What is asked comes last, beside its buttons, where a long keyboard cannot hide it.
    parts = [
        _part([_heading(view, asked), where_line(game)]),
        _part(catch_up_lines(view, asked.news_from, names)),
        _part(board_lines(board, names, news, ahead.offered_teams(view, game))),
        _part(claim_lines(board, game, most_claims)),
        *_controls(view, game, [_move(view, game)]),
        _part([clock_line(game, board)], [tools, *announcement_rows(board, game, view.me.seat)]),
    ]
    screen = _joined(parts)
    if fits_message(screen.text) or not most_claims:
        return screen
    # The oldest news gives way first, and then the oldest claims.
    if news:
        return _present_screen(view, game, replace(asked, news_from=asked.news_from + 1), step_link)
    return _present_screen(view, game, asked, step_link, most_claims - 1)


def _heading(view: PlayerView, asked: Asked) -> str:
    if not view.me.awaited and ahead.is_invited(view):
        return "🔔 " + bold(_("You can move ahead"))
    if not view.me.awaited:
        return _("You have moved.") if choice_lines(view) else _("Nothing for you to do now.")
    if asked.is_reminder:
        return "⏰ " + bold(_("Reminder: your move"))
    return "🔔 " + bold(_("Your move"))


def _move(view: PlayerView, game: GameFacts) -> Screen:
    board, me, names = view.board, view.me, naming(game.names)
    if _has_move(view) and (me.awaited or not board.asked):
        lines, rows = task_lines(board, names, me.seat), move_rows(game, board, me.draft)
    else:
        team = _("The team: %(names)s") % {"names": names(board.team)} if board.team else ""
        waiting = waiting_line(view, game) if board.publicly_awaited else ""
        lines, rows = [bold(step_title(board)), team, waiting], []
        if not _has_move(view):
            return _part(lines)
    if board.phase is Phase.VOTE and not ahead.may_vote(view):
        rows = []
    if _may_play_ahead(view) and not (me.awaited and board.asked):
        rows.append(ahead.present_card_row(view, game))
        if me.card is None:
            lines.append(_("You are on it, so you may play your card now. A rejection voids it."))
    elif ahead.can_show(view, game):
        rows[-1].insert(1, ahead.show_button(game))
        lines.append(_("To hear the table first, press <b>Show</b>. It binds nobody."))
    elif board.phase is Phase.QUEST:
        lines.append(_("The team: %(names)s") % {"names": names(board.team)})
    elif board.phase is Phase.ASSASSIN:
        lines += [_("You are the assassin."), warning_line(view, names)]
    if me.seat in exposed_members(board) and not board.are_cards_in and board.proposal:
        text = _("Your card will be shown to all. One that you played before does not count.")
        lines.append("⚠️ " + bold(text if me.card is None else _("All will see your card.")))
    return _part([*lines, *choice_lines(view)], [] if ahead.is_planning(view) else rows)


def _part(lines: Iterable[str], rows: Iterable[list[Button]] = ()) -> Screen:
    """A paragraph of a prompt, and the buttons that it speaks of."""
    return Screen(paragraphs(lines), list(rows))


def _joined(parts: list[Screen]) -> Screen:
    text = paragraphs(*([part.text] for part in parts))
    return Screen(text, [row for part in parts for row in part.rows])
