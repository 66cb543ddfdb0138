"""The lobby's Setup keyboards. Each button names the value that it sets."""

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.models.setup import LIVE_PACE
from games.rules.deal import PRESETS
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.wording.durations import DAY, HOUR, MINUTE, duration_text
from games.wording.options import OPTION_TEXTS, PRESET_NAMES
from games.wording.roles import role_name
from telegram_bot.screens.markup import Button, button, in_rows, ticked

PAGES = ("", "decks", "roles", "expansions", "rules", "pace")
_TURNS = (2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY)
# The options on each page.
_WITH_THE_DECKS = {"lady"}
_HOUSE_RULES = {"two_fails", "random_leader", "fifth_unvoted"}
_EXPANSIONS = {field for field, *_texts in OPTION_TEXTS} - _WITH_THE_DECKS - _HOUSE_RULES


def setup_rows(game: GameFacts, page: str) -> list[list[Button]]:
    def opens(label: str, target: str) -> Button:
        return button(label, "page", game, target)

    way_out = [button(_("Done"), "page", game, style="primary")]
    if page != "decks":
        way_out.insert(0, opens("‹ " + _("Back"), "decks"))
    match page:
        case "decks":
            presets = (
                button(ticked(PRESET_NAMES[key], game.setup.roles == roles), "preset", game, key)
                for key, roles in PRESETS.items()
            )
            rows = [
                *in_rows([*presets, *_options(game, _WITH_THE_DECKS)], 2),
                [opens(_("Single roles") + " ›", "roles"), opens(_("House rules") + " ›", "rules")],
                [
                    opens(_("Turn length") + " ›", "pace"),
                    opens(_("Expansions") + " ›", "expansions"),
                ],
            ]
        case "roles":
            rows = in_rows(_roles(game, expansion=False), 2)
        case "expansions":
            buttons = _options(game, _EXPANSIONS) + _roles(game, expansion=True)
            rows = in_rows(buttons, 2)
        case "rules":
            rows = in_rows(_options(game, _HOUSE_RULES), 1)
        case _:
            labels = {LIVE_PACE: _("Live")} | {turn: duration_text(turn) for turn in _TURNS}
            rows = in_rows(
                (
                    button(ticked(label, game.setup.turn_seconds == turn), "pace", game, turn)
                    for turn, label in labels.items()
                ),
                2,
            )
    # Latecomers need not wait for the host to finish.
    return [*rows, [button(_("Join"), "join", game, style="success"), *way_out]]


def _roles(game: GameFacts, *, expansion: bool) -> list[Button]:
    chosen = game.setup.roles_for(len(game.seats))
    return [
        button(
            ticked(role_name(key), key in chosen),
            "drop_role" if key in chosen else "add_role",
            game,
            key,
        )
        for key in SPECIAL_ROLES
        if ROLES[key].expansion == expansion
    ]


def _options(game: GameFacts, fields: set[str]) -> list[Button]:
    buttons = []
    for number, (field, value, name, _rule) in enumerate(OPTION_TEXTS):
        if field in fields:
            on = getattr(game.setup.options, field) == value
            buttons.append(button(ticked(name, on), "rule_off" if on else "rule_on", game, number))
    return buttons
