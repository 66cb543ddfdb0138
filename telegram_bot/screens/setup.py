"""The lobby's Setup keyboards. Each button names the value that it sets."""

from django.utils.translation import gettext as _

from games.durations import DAY, HOUR, MINUTE, duration_text
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.rules.setup import BALANCED, MIN_PLAYERS, PRESETS
from games.setups import LIVE_PACE
from games.table import Table
from games.wording.options import OPTION_TEXTS, PRESET_NAMES
from games.wording.roles import role_name
from telegram_bot.screens.markup import Button, button, in_rows, ticked

PAGES = ("", "decks", "roles", "expansions", "rules", "pace")
_TURNS = (2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY)


def chosen_roles(table: Table) -> tuple[str, ...]:
    roles = table.setup.roles
    return BALANCED[max(len(table.seats), MIN_PLAYERS)] if roles is None else roles


def setup_rows(table: Table, page: str) -> list[list[Button]]:
    def opens(label: str, target: str) -> Button:
        return button(label, "page", table, target)

    way_out = [button(_("Done"), "page", table, style="primary")]
    if page != "decks":
        way_out.insert(0, opens("‹ " + _("Back"), "decks"))
    match page:
        case "decks":
            presets = (
                button(ticked(PRESET_NAMES[key], table.setup.roles == roles), "preset", table, key)
                for key, roles in PRESETS.items()
            )
            rows = [
                *in_rows([*presets, *_options(table, "lady")], 2),
                [opens(_("Single roles") + " ›", "roles"), opens(_("House rules") + " ›", "rules")],
                [
                    opens(_("Turn length") + " ›", "pace"),
                    opens(_("Expansions") + " ›", "expansions"),
                ],
            ]
        case "roles":
            rows = in_rows(_roles(table, expansion=False), 2)
        case "expansions":
            buttons = _options(table, "excalibur", "targeting") + _roles(table, expansion=True)
            rows = in_rows(buttons, 2)
        case "rules":
            rows = in_rows(_options(table, "two_fails", "random_leader", "fifth_unvoted"), 1)
        case _:
            labels = {LIVE_PACE: _("Live")} | {turn: duration_text(turn) for turn in _TURNS}
            rows = in_rows(
                (
                    button(ticked(label, table.setup.turn_seconds == turn), "pace", table, turn)
                    for turn, label in labels.items()
                ),
                2,
            )
    # Latecomers need not wait for the host to finish.
    return [*rows, [button(_("Join"), "join", table, style="success"), *way_out]]


def _roles(table: Table, *, expansion: bool) -> list[Button]:
    chosen = chosen_roles(table)
    return [
        button(
            ticked(role_name(key), key in chosen),
            "drop_role" if key in chosen else "add_role",
            table,
            key,
        )
        for key in SPECIAL_ROLES
        if ROLES[key].expansion == expansion
    ]


def _options(table: Table, *fields: str) -> list[Button]:
    buttons = []
    for number, (field, value, name, _rule) in enumerate(OPTION_TEXTS):
        if field in fields:
            on = getattr(table.setup.options, field) == value
            buttons.append(button(ticked(name, on), "rule_off" if on else "rule_on", table, number))
    return buttons
