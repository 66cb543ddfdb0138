"""A step's buttons: the same for every player, whatever their role."""

from django.utils.translation import gettext as _

from games.cancelling import in_favour
from games.models import Seat
from games.names import isolated, shortened
from games.rules.board import Board, Phase
from games.table import Table
from telegram_bot.screens.markup import Button, button, in_rows
from telegram_bot.screens.news import volunteer_name


def group_rows(table: Table, board: Board) -> list[list[Button]]:
    extras = [role_button(table)]
    if table.is_paused:
        extras.append(button("▶️ " + _("Resume"), "resume", table))
    elif not table.setup.is_slow:
        extras.append(button("⏱ " + _("Extend"), "extend", table))
    rows = [*move_rows(table, board), extras, *_vacancy_rows(table)]
    if in_favour(table):
        choices = ((_("Cancel game"), 1), (_("Play on"), 0))
        rows.append([button(label, "cancel", table, value) for label, value in choices])
    return rows


def role_button(table: Table) -> Button:
    return button("🎭 " + _("My role"), "role", table)


def back_button(table: Table) -> Button:
    return button(_("I'm back"), "back", table)


def move_rows(table: Table, board: Board) -> list[list[Button]]:
    seats = table.seats
    picks = [button(_name_label(seats[each]), "pick", table, each) for each in board.candidates]
    rows, clear = in_rows(picks, 2), button(_("Clear"), "clear", table)

    def confirm(label: str, style: str = "primary") -> Button:
        return button(label, "confirm", table, style=style)

    match board.phase:
        case Phase.PROPOSE:
            if board.options.excalibur:
                rows = [[pick, *_sword(table, board, seat)] for seat, pick in enumerate(picks)]
            return [_quest_row(table, board), *rows, [clear, confirm(_("Propose"))]]
        case Phase.VOTE:
            approve = button("👍 " + _("Approve"), "vote", table, 1, "success")
            return [[approve, button("👎 " + _("Reject"), "vote", table, 0, "danger")]]
        case Phase.QUEST:
            success = button("✅ " + _("Success"), "card", table, 1, "success")
            return [[success, button("💀 " + _("Fail"), "card", table, 0, "danger")]]
        case Phase.EXCALIBUR:
            keep = button(_("Flip nothing"), "sheathe", table)
            return [*rows, [keep, confirm("⚔️ " + _("Flip card"))]]
        case Phase.LADY:
            return [*rows, [confirm("🌊 " + _("Inspect"))]]
        case Phase.ASSASSIN:
            return [*rows, [clear, confirm("🗡 " + _("Assassinate"), "danger")]]
        case Phase.OVER:
            return []


def cards_ahead_row(table: Table) -> list[Button]:
    """Plain, so that it is not taken for the vote above it."""
    labels = ((_("Card: Success"), 1), (_("Card: Fail"), 0))
    return [button(label, "card", table, value) for label, value in labels]


def _name_label(seat: Seat) -> str:
    """Marked, so that a player called Propose is not taken for that button."""
    return seat.name if seat.player.is_computer else "👤 " + isolated(seat.name)


def _sword(table: Table, board: Board, position: int) -> list[Button]:
    label = "⚔️ " + isolated(table.seats[position].name)
    return [] if position == board.leader else [button(label, "sword", table, position)]


def _quest_row(table: Table, board: Board) -> list[Button]:
    if len(board.open_quests) == 1:
        return []
    return [
        button(_("Quest %(quest)d") % {"quest": quest + 1}, "aim", table, quest)
        for quest in board.open_quests
    ]


def _vacancy_rows(table: Table) -> list[list[Button]]:
    rows = []
    for seat in table.seats:
        if not seat.vacancy or table.is_solo:
            continue
        name = {"name": isolated(shortened(seat.name, 14))}
        if seat.volunteer_id:
            label = _("Accept %(volunteer)s for %(name)s") % {
                "volunteer": isolated(shortened(volunteer_name(table, seat), 14)),
                **name,
            }
            offer = f"{seat.pk}-{seat.volunteer_id}"
            rows.append([button("🪑 " + label, "accept", table, offer, "success")])
        rows.append(
            [
                button("🪑 " + _("Sit in for %(name)s") % name, "volunteer", table, seat.pk),
                button("🤖 " + _("Seat a computer"), "accept", table, seat.pk),
            ]
        )
    if any(seat.vacancy for seat in table.seats):
        rows.append([back_button(table)])
    return rows
