"""A step's buttons: the same for every player, whatever their role."""

from django.utils.translation import gettext as _

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Board, Phase
from games.services.cancelling import in_favour
from games.wording.names import isolated, shortened
from telegram_bot.screens.game.news import volunteer_name
from telegram_bot.screens.markup import Button, button, in_rows


def group_rows(loaded: LoadedGame, board: Board) -> list[list[Button]]:
    extras = [role_button(loaded)]
    if loaded.is_paused:
        extras.append(button("▶️ " + _("Resume"), "resume", loaded))
    elif not loaded.setup.is_slow:
        extras.append(button("⏱ " + _("Extend"), "extend", loaded))
    rows = [*move_rows(loaded, board), extras, *_vacancy_rows(loaded)]
    if in_favour(loaded):
        choices = ((_("Cancel game"), 1), (_("Play on"), 0))
        rows.append([button(label, "cancel", loaded, value) for label, value in choices])
    return rows


def role_button(loaded: LoadedGame) -> Button:
    return button("🎭 " + _("My role"), "role", loaded)


def back_button(loaded: LoadedGame) -> Button:
    return button(_("I'm back"), "back", loaded)


def move_rows(loaded: LoadedGame, board: Board) -> list[list[Button]]:
    seats = loaded.seats
    picks = [button(_name_label(seats[each]), "pick", loaded, each) for each in board.candidates]
    rows, clear = in_rows(picks, 2), button(_("Clear"), "clear", loaded)

    def confirm(label: str, style: str = "primary") -> Button:
        return button(label, "confirm", loaded, style=style)

    match board.phase:
        case Phase.PROPOSE:
            if board.options.excalibur:
                rows = [[pick, *_sword(loaded, board, seat)] for seat, pick in enumerate(picks)]
            return [_quest_row(loaded, board), *rows, [clear, confirm(_("Propose"))]]
        case Phase.VOTE:
            approve = button("👍 " + _("Approve"), "vote", loaded, 1, "success")
            return [[approve, button("👎 " + _("Reject"), "vote", loaded, 0, "danger")]]
        case Phase.QUEST:
            success = button("✅ " + _("Success"), "card", loaded, 1, "success")
            return [[success, button("💀 " + _("Fail"), "card", loaded, 0, "danger")]]
        case Phase.EXCALIBUR:
            keep = button(_("Flip nothing"), "sheathe", loaded)
            return [*rows, [keep, confirm("⚔️ " + _("Flip card"))]]
        case Phase.LADY:
            return [*rows, [confirm("🌊 " + _("Inspect"))]]
        case Phase.ASSASSIN:
            return [*rows, [clear, confirm("🗡 " + _("Assassinate"), "danger")]]
        case Phase.OVER:
            return []


def cards_ahead_row(loaded: LoadedGame) -> list[Button]:
    """Plain, so that it is not taken for the vote above it."""
    labels = ((_("Card: Success"), 1), (_("Card: Fail"), 0))
    return [button(label, "card", loaded, value) for label, value in labels]


def _name_label(seat: Seat) -> str:
    """Marked, so that a player called Propose is not taken for that button."""
    return seat.name if seat.player.is_computer else "👤 " + isolated(seat.name)


def _sword(loaded: LoadedGame, board: Board, position: int) -> list[Button]:
    label = "⚔️ " + isolated(loaded.seats[position].name)
    return [] if position == board.leader else [button(label, "sword", loaded, position)]


def _quest_row(loaded: LoadedGame, board: Board) -> list[Button]:
    if len(board.open_quests) == 1:
        return []
    return [
        button(_("Quest %(quest)d") % {"quest": quest + 1}, "aim", loaded, quest)
        for quest in board.open_quests
    ]


def _vacancy_rows(loaded: LoadedGame) -> list[list[Button]]:
    rows = []
    for seat in loaded.seats:
        if not seat.vacancy or loaded.is_solo:
            continue
        name = {"name": isolated(shortened(seat.name, 14))}
        if seat.volunteer_id:
            label = _("Accept %(volunteer)s for %(name)s") % {
                "volunteer": isolated(shortened(volunteer_name(loaded, seat), 14)),
                **name,
            }
            offer = f"{seat.pk}-{seat.volunteer_id}"
            rows.append([button("🪑 " + label, "accept", loaded, offer, "success")])
        rows.append(
            [
                button("🪑 " + _("Sit in for %(name)s") % name, "volunteer", loaded, seat.pk),
                button("🤖 " + _("Seat a computer"), "accept", loaded, seat.pk),
            ]
        )
    if any(seat.vacancy for seat in loaded.seats):
        rows.append([back_button(loaded)])
    return rows
