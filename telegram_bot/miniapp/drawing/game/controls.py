"""The private prompt's lines and buttons, laid out for a table: on the seats, or under the ring."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.drawing.scene import position_of
from games.facts.public import GameFacts
from games.rules.board import Phase
from games.rules.variants.plots import PLOT_CARDS
from games.rules.view import PlayerView
from telegram_bot.miniapp.drawing.chat_text import lines_html
from telegram_bot.screens.claims import announcement_rows, claim_menu_screen
from telegram_bot.screens.game.keyboards import back_button, clock_buttons
from telegram_bot.screens.game.phases import secret_votes_line, step_title
from telegram_bot.screens.lesson.steps import lesson_part
from telegram_bot.screens.markup import Button, Screen, bold, ticked
from telegram_bot.screens.plots.step import rule_line
from telegram_bot.screens.seat.ahead import PLAN_PREFIX
from telegram_bot.screens.seat.prompts import awaits_reading, control_parts

_TICK = ticked("", on=True)
_PICKS = ("pick", "unpick")
_SWORD = "sword"
_CARDS = ("card", "card_ahead", "withdraw_card")
_VOTES = ("vote", "vote_ahead")
_PLOTS = ("take", "plot_ahead", "keep_plots")
# These are one of several choices. The rest do something, once.
_CHOICES = (*_PICKS, _SWORD, *_CARDS, *_VOTES, *_PLOTS, "aim", "for", "not_for")


class Control(NamedTuple):
    label: str
    data: str
    # Without a plan's prefix.
    action: str
    value: str
    style: str
    # None unless it is a choice.
    is_pressed: bool | None
    # Under the cover, it must keep no trace of a tap.
    is_discreet: bool

    @property
    def is_on_a_seat(self) -> bool:
        return self.action in (*_PICKS, _SWORD)


class ControlGroup(NamedTuple):
    lines: SafeString
    rows: list[list[Control]]


class _FoldedHand(NamedTuple):
    """Above a vote or a card, a holder's choices take one row until they are asked for."""

    keep_row: list[Control]
    choices: ControlGroup
    will_play: bool


class _Spot(NamedTuple):
    x: str
    y: str
    name: str
    is_mine: bool
    pick: Control | None
    sword: Control | None


def control_of(button: Button, view: PlayerView | None = None) -> Control:
    assert button.data is not None
    action, _game, _step, value = button.data.removeprefix(PLAN_PREFIX).split(":")
    is_pressed = button.label.startswith(_TICK)
    if view and button.style and action in ("vote", "card"):
        # The chat never ticks these, and Success begins with the same sign.
        chosen = view.open_vote(view.me.vote) if action == "vote" else view.face_up(view.me.card)
        is_pressed = chosen is (value == "1")
    # A page has its own signs for what the chat shows with emoji.
    sign, space, rest = button.label.partition(" ")
    label = rest if space and not any(map(str.isalnum, sign)) else button.label
    if action == "aim":
        # The chat shortens a ticked quest, which here would move its neighbours.
        label = _("Quest %(quest)d") % {"quest": int(value) + 1}
    state = is_pressed if action in _CHOICES else None
    is_secret_vote = action in _VOTES and view is not None and view.board.options.secret_votes
    is_discreet = action in _CARDS or is_secret_vote
    return Control(label, button.data, action, value, button.style or "", state, is_discreet)


def move_parts(view: PlayerView, game: GameFacts) -> dict[str, str]:
    me, title = view.me, bold(step_title(view.board))
    # The page has the title, and the rules of the cards that the step is not about.
    asked = view.board.asked if me.awaited else None
    rules = (rule_line(card) for card in PLOT_CARDS if not (asked and asked.card == card))
    on_page = (title, secret_votes_line(), *(rules if view.board.options.plot_cards else ()))
    screens = [screen for screen in _screens(view, game) if screen.rows]
    controls = [[[control_of(each, view) for each in row] for row in s.rows] for s in screens]
    on_seats = [each for rows in controls for row in rows for each in row if each.is_on_a_seat]
    groups = [
        ControlGroup(
            lines_html(line for line in screen.text.split("\n") if not line.endswith(on_page)),
            _under_the_ring(rows),
        )
        for screen, rows in zip(screens, controls, strict=True)
    ]
    hands = list(map(_folded_hand, screens, controls))
    hand = next(filter(None, hands[:-1]), None)
    if hand:
        del groups[hands.index(hand)]
    is_hunt = view.board.phase is Phase.ASSASSIN and not game.setup.is_lesson
    dock = {
        "step": view.board.step,
        "hand": hand,
        "groups": groups,
        "announcing": _announcing(view, game),
        "is_awaited": me.awaited or awaits_reading(view, game.setup),
        "is_covered": view.is_covered,
        "may_be_assassin": view.is_covered and is_hunt,
    }
    spots = {"spots": list(_spots(view, game, on_seats)), "own_seat": me.seat}
    return {
        "move": render_to_string("miniapp/game/move.html", dock),
        "seats": render_to_string("miniapp/game/seats.html", spots),
    }


def aside_parts(view: PlayerView, game: GameFacts) -> dict[str, str]:
    """Controls that are nobody's next move."""
    menu = claim_menu_screen(view.board, game, view.me.seat)
    rows = [[control_of(each) for each in row] for row in menu.rows]
    claiming = {"group": ControlGroup(lines_html([menu.text]), rows)}
    tools = {"row": [control_of(each) for each in clock_buttons(game)]}
    return {
        "claiming": render_to_string("miniapp/game/claiming.html", claiming),
        "tools": render_to_string("miniapp/game/row.html", tools),
    }


def _screens(view: PlayerView, game: GameFacts) -> Iterator[Screen]:
    if game.seats[view.me.seat].vacancy:
        yield Screen(bold(_("Your seat is on offer")), [[back_button(game)]])
    yield from [lesson_part(view, game)] if game.setup.is_lesson else control_parts(view, game)


def _announcing(view: PlayerView, game: GameFacts) -> ControlGroup | None:
    rows = announcement_rows(view.board, game, view.me.seat)
    offer = _("You may announce it, truly or not. Everyone will see what you press.")
    lead = _("What you saw is under <b>My role</b>.") if view.is_covered else ""
    controls = [[control_of(each) for each in row] for row in rows]
    return ControlGroup(lines_html([f"{lead} {offer}".strip()]), controls) if rows else None


def _folded_hand(screen: Screen, rows: list[list[Control]]) -> _FoldedHand | None:
    *plays, last = rows
    if [each.action for each in last] != ["keep_plots"]:
        return None
    choices = ControlGroup(lines_html(screen.text.split("\n")), plays)
    return _FoldedHand(last, choices, any(each.is_pressed for row in plays for each in row))


def _under_the_ring(rows: Iterable[list[Control]]) -> list[list[Control]]:
    left = ([each for each in row if not each.is_on_a_seat] for row in rows)
    joined: list[list[Control]] = []
    for row in filter(None, left):
        # A plan's cases fit on one line here.
        if joined and all(each.action in ("for", "not_for") for each in (*joined[-1], *row)):
            joined[-1] += row
        else:
            joined.append(row)
    return joined


def _spots(view: PlayerView, game: GameFacts, controls: list[Control]) -> Iterator[_Spot]:
    picks = {int(each.value): each for each in controls if each.action in _PICKS}
    swords = {int(each.value): each for each in controls if each.action == _SWORD}
    for seat in view.board.seats:
        pick, is_mine = picks.get(seat), seat == view.me.seat
        sword = swords.get(seat) if pick and pick.is_pressed else None
        if pick or is_mine:
            yield _Spot(*position_of(seat, view.board.size), game.names[seat], is_mine, pick, sword)
