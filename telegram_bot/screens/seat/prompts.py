"""A seat's prompt: all that its holder needs to play in private. It shrinks when its step ends."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.facts.public import GameFacts
from games.inference.lesson.topics import is_for_reading
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.view import PlayerView
from games.wording.names import Naming
from telegram_bot.screens.claims import announcement_rows, claim_lines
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
    is_in_use = not view.me.awaited and (choice_lines(view) or ahead.ahead_parts(view, game))
    if asked.step == view.board.step or is_in_use:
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
    move = [_move(view, game)] if view.me.awaited or choice_lines(view) else []
    return [*move, *ahead.ahead_parts(view, game)]


def warning_line(view: PlayerView, names: Naming) -> str:
    """For an assassin who has picked, or just tried to name, someone who cannot be the target."""
    draft = view.me.draft
    targets = view.hopeless_targets if draft.seats else draft.warned_of
    if not targets:
        return ""
    text = _("You have seen %(names)s as Evil, so that would be a miss.")
    again = "" if draft.seats else " " + _("To go on anyway, pick again and confirm.")
    return "⚠️ " + text % {"names": names(targets)} + again


def choice_lines(view: PlayerView) -> list[str]:
    """The seat's vote and card in the open step."""
    me = view.me
    vote = [] if me.vote is None else [vote_text(approve=me.vote)]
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
    view: PlayerView, game: GameFacts, asked: Asked, step_link: str | None
) -> Screen:
    board, names = view.board, naming(game.names)
    news = events_since(view, asked.news_from)
    tools = [role_button(game), *history_buttons(board, game), *open_buttons(step_link)]
    # What is asked comes last, beside its buttons, where a long keyboard cannot hide it.
    parts = [
        _part([_heading(view, asked), where_line(game)]),
        _part(catch_up_lines(view, asked.news_from, names)),
        _part(board_lines(board, names, news)),
        _part(claim_lines(board, game)),
        _move(view, game),
        *ahead.ahead_parts(view, game),
        _part([clock_line(game, board)], [tools, *announcement_rows(board, game, view.me.seat)]),
    ]
    screen = _joined(parts)
    if news and not fits_message(screen.text):
        return _present_screen(view, game, replace(asked, news_from=asked.news_from + 1), step_link)
    return screen


def _heading(view: PlayerView, asked: Asked) -> str:
    if not view.me.awaited:
        return _("You have moved.") if choice_lines(view) else _("Nothing for you to do now.")
    if asked.is_reminder:
        return "⏰ " + bold(_("Reminder: your move"))
    return "🔔 " + bold(_("Your move"))


def _move(view: PlayerView, game: GameFacts) -> Screen:
    board, me, names = view.board, view.me, naming(game.names)
    if not (me.awaited or choice_lines(view)):
        team = _("The team: %(names)s") % {"names": names(board.team)} if board.team else ""
        waiting = waiting_line(view, game) if board.publicly_awaited else ""
        return _part([bold(step_title(board)), team, waiting])
    lines, rows = task_lines(board, names), move_rows(game, board, me.draft)
    if board.phase is Phase.VOTE and me.seat in board.team:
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
    return _part([*lines, *choice_lines(view)], [] if ahead.is_planning(view) else rows)


def _part(lines: Iterable[str], rows: Iterable[list[Button]] = ()) -> Screen:
    """A paragraph of a prompt, and the buttons that it speaks of."""
    return Screen(paragraphs(lines), list(rows))


def _joined(parts: list[Screen]) -> Screen:
    text = paragraphs(*([part.text] for part in parts))
    return Screen(text, [row for part in parts for row in part.rows])
