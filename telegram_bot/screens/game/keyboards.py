"""A step's buttons: the same for every player, whatever their role."""

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, StepFacts
from games.rules.board import Board, PlotEvent
from games.wording.names import isolated, shortened
from telegram_bot.screens.claims import announcement_rows
from telegram_bot.screens.game.phases import move_rows
from telegram_bot.screens.game.shown import shown_rows
from telegram_bot.screens.languages import language_offer
from telegram_bot.screens.markup import Button, button
from telegram_bot.screens.miniapp.buttons import rows_with_table
from telegram_bot.screens.plots.ahead import holders_rows


def group_rows(step: StepFacts, board: Board) -> list[list[Button]]:
    game = step.game
    extras = [role_button(game), *history_buttons(board, game), *clock_buttons(game)]
    rows = [
        *holders_rows(board, game),
        *move_rows(game, board),
        *shown_rows(game, board),
        *rows_with_table(extras, game),
        *announcement_rows(board, game),
        *_vacancy_rows(step),
    ]
    if all(isinstance(event, PlotEvent) for event in board.history):
        # Whoever gets no role message has only My role, whose pop-up can hold no button.
        unreached = (seat for seat in game.seats if not seat.is_reachable)
        rows += filter(None, [language_offer(game, *unreached)])
    if step.for_cancelling:
        choices = ((_("Cancel game"), 1), (_("Play on"), 0))
        rows.append([button(label, "cancel", game, value) for label, value in choices])
    return rows


def role_button(game: GameFacts) -> Button:
    return button("🎭 " + _("My role"), "role", game)


def history_buttons(board: Board, game: GameFacts) -> list[Button]:
    return [button("📜 " + _("History"), "history", game)] if board.history else []


def clock_buttons(game: GameFacts) -> list[Button]:
    if game.is_paused:
        return [button("▶️ " + _("Resume"), "resume", game)]
    return [] if game.setup.is_slow else [button("⏱ " + _("Extend"), "extend", game)]


def next_game_button() -> Button:
    return button("🔔 " + _("Tell me of the next game"), "next_game")


def back_button(game: GameFacts) -> Button:
    return button(_("I'm back"), "back", game)


def _vacancy_rows(step: StepFacts) -> list[list[Button]]:
    game, rows = step.game, []
    for seat in game.seats:
        if not seat.vacancy or game.is_solo:
            continue
        name = {"name": isolated(shortened(seat.name, 14))}
        if volunteer := step.volunteer_for(seat):
            label = _("Accept %(volunteer)s for %(name)s") % {
                "volunteer": isolated(shortened(volunteer.name, 14)),
                **name,
            }
            offer = f"{seat.id}-{volunteer.player_id}"
            rows.append([button("🪑 " + label, "accept", game, offer, "success")])
        rows.append(
            [
                button("🪑 " + _("Sit in for %(name)s") % name, "volunteer", game, seat.id),
                button("🤖 " + _("Seat a computer"), "accept", game, seat.id),
            ]
        )
    if any(seat.vacancy for seat in game.seats):
        withdraw = [button(_("Withdraw offer"), "withdraw_offer", game)] if step.volunteers else []
        may_return = any(seat.vacancy and not seat.is_barred for seat in game.seats)
        rows += filter(None, [[back_button(game)] * may_return + withdraw])
    return rows
