"""The lobby's Setup keyboards. Each button names the value that it sets."""

from django.utils.translation import gettext as _

from games.models.loaded_game import LoadedGame
from games.models.setup import LIVE_PACE
from games.rules.deal import PRESETS
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.wording.durations import DAY, HOUR, MINUTE, duration_text
from games.wording.options import OPTION_TEXTS, PRESET_NAMES
from games.wording.roles import role_name
from telegram_bot.screens.markup import Button, button, in_rows, ticked

PAGES = ("", "decks", "roles", "expansions", "rules", "pace")
_TURNS = (2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY)


def setup_rows(loaded: LoadedGame, page: str) -> list[list[Button]]:
    def opens(label: str, target: str) -> Button:
        return button(label, "page", loaded, target)

    way_out = [button(_("Done"), "page", loaded, style="primary")]
    if page != "decks":
        way_out.insert(0, opens("‹ " + _("Back"), "decks"))
    match page:
        case "decks":
            presets = (
                button(
                    ticked(PRESET_NAMES[key], loaded.setup.roles == roles), "preset", loaded, key
                )
                for key, roles in PRESETS.items()
            )
            rows = [
                *in_rows([*presets, *_options(loaded, "lady")], 2),
                [opens(_("Single roles") + " ›", "roles"), opens(_("House rules") + " ›", "rules")],
                [
                    opens(_("Turn length") + " ›", "pace"),
                    opens(_("Expansions") + " ›", "expansions"),
                ],
            ]
        case "roles":
            rows = in_rows(_roles(loaded, expansion=False), 2)
        case "expansions":
            buttons = _options(loaded, "excalibur", "targeting") + _roles(loaded, expansion=True)
            rows = in_rows(buttons, 2)
        case "rules":
            rows = in_rows(_options(loaded, "two_fails", "random_leader", "fifth_unvoted"), 1)
        case _:
            labels = {LIVE_PACE: _("Live")} | {turn: duration_text(turn) for turn in _TURNS}
            rows = in_rows(
                (
                    button(ticked(label, loaded.setup.turn_seconds == turn), "pace", loaded, turn)
                    for turn, label in labels.items()
                ),
                2,
            )
    # Latecomers need not wait for the host to finish.
    return [*rows, [button(_("Join"), "join", loaded, style="success"), *way_out]]


def _roles(loaded: LoadedGame, *, expansion: bool) -> list[Button]:
    chosen = loaded.setup.roles_for(len(loaded.seats))
    return [
        button(
            ticked(role_name(key), key in chosen),
            "drop_role" if key in chosen else "add_role",
            loaded,
            key,
        )
        for key in SPECIAL_ROLES
        if ROLES[key].expansion == expansion
    ]


def _options(loaded: LoadedGame, *fields: str) -> list[Button]:
    buttons = []
    for number, (field, value, name, _rule) in enumerate(OPTION_TEXTS):
        if field in fields:
            on = getattr(loaded.setup.options, field) == value
            buttons.append(
                button(ticked(name, on), "rule_off" if on else "rule_on", loaded, number)
            )
    return buttons
