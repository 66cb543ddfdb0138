"""What one seat knows. These go only to a private chat or into the answer to a press."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.facts.public import GameFacts
from games.rules.board import Board
from games.rules.claims import Check, checks_behind
from games.rules.roles import Side, Sight
from games.rules.state import Insight, glimpse_in
from games.rules.timeline import events_of
from games.rules.view import PlayerView, SeatView
from games.wording.lists import labelled, listed
from games.wording.names import Naming, isolated
from games.wording.outcomes import event_lines, own_insight_line
from games.wording.roles import SIDE_GOALS, SIDE_NAMES, role_name
from games.wording.rules.course import hunted_text, sides_rule
from games.wording.rules.game import GameRules
from games.wording.rules.powers import advice_text, role_rules
from telegram_bot.screens.claims import may_come_unasked, offer_to_announce
from telegram_bot.screens.game.keyboards import history_buttons
from telegram_bot.screens.languages import language_hint, language_offer
from telegram_bot.screens.markup import (
    POPUP_LENGTH,
    Screen,
    bold,
    defined,
    fit_popup,
    folded,
    naming,
    paragraphs,
    telegram_length,
)
from telegram_bot.screens.miniapp.buttons import table_buttons
from telegram_bot.screens.plots.step import own_hand_lines
from telegram_bot.screens.seat.where import where_line
from telegram_bot.screens.setup import also_in_play_line

# More kinds of role than this would push the player's own off a phone's screen.
_MOST_ROLES_UNFOLDED = 4


def role_screen(view: PlayerView, game: GameFacts) -> Screen:
    me, board, names = view.me, view.board, naming(game.names)
    rules = GameRules.of(board)
    text = paragraphs(
        ["🎭 " + bold(_("Your role: %(role)s") % {"role": role_name(me.role)}), _side_line(me)],
        [
            sight_line(board, me, names) or _("You know nobody's role or side."),
            _hidden_line(board, me),
            _("The Lancelots have swapped sides.") if board.lancelots_swapped else "",
            *(own_insight_line(insight, view, names) for insight in me.insights),
            advice_text(board.role(me.role), rules),
        ],
        own_hand_lines(board, me.seat),
        [sides_rule(rules), _assassin_line(me, rules)],
        [_roles_text(board, me)],
        [also_in_play_line(board.options), _("/rules explains how to play.")],
        [where_line(game)],
    )
    tools = [*history_buttons(board, game), *table_buttons(game.id)]
    return Screen(text, [tools, language_offer(game, game.seats[me.seat])])


def role_popup(view: PlayerView, game: GameFacts) -> str:
    me = view.me

    def write(insights: tuple[Insight, ...], names: Naming) -> str:
        lines = [
            f"{role_name(me.role)} ({SIDE_NAMES[me.side]})",
            _("You are the assassin.") if me.is_assassin else "",
            sight_line(view.board, me, names),
            *(own_insight_line(insight, view, names) for insight in insights),
            # Translators: ends a pop-up that has no room for all that a player has learned.
            _("More: /myrole") if len(insights) < len(me.insights) else "",
        ]
        return paragraphs(lines if any(lines[1:]) else [*lines, str(SIDE_GOALS[me.side])])

    text = write(me.insights, game.names.naming(isolated))
    for fewer in _ever_fewer(me.insights):
        if telegram_length(text) > POPUP_LENGTH:
            text = fit_popup(game.names, partial(write, fewer))
    # These go in only where there is room, so that no name is cut short for them.
    rules, hint = GameRules.of(view.board), language_hint(game, game.seats[me.seat])
    goal = str(SIDE_GOALS[me.side])
    # Whoever sees Evil must not take the list for complete.
    count = _hidden_line(view.board, me) or sides_rule(rules)
    extras = ["" if goal in text else goal, count, _assassin_line(me, rules)]
    for kept in (extras, extras[1:], extras[:2], extras[1:2], []):
        if telegram_length(longer := paragraphs([text], [*kept, hint])) <= POPUP_LENGTH:
            return longer
    return text


def _ever_fewer(insights: tuple[Insight, ...]) -> Iterator[tuple[Insight, ...]]:
    """The newest from each source, and then without the oldest of those, one by one."""
    places = sorted({insight.source: place for place, insight in enumerate(insights)}.values())
    for first in range(len(places) + 1):
        yield tuple(insights[place] for place in places[first:])


def news_screen(
    view: PlayerView, game: GameFacts, *, insights_told: int, swapped: bool
) -> Screen | None:
    me, names = view.me, naming(game.names)
    lines = [own_insight_line(insight, view, names) for insight in me.insights[insights_told:]]
    if view.board.role(me.role).swaps_sides and swapped != view.board.lancelots_swapped:
        lines.append(_("The Lancelots have swapped sides.") + " " + _side_line(me))
    board, checks = view.board, checks_behind(view, insights_told)
    causes = [_cause_line(each, board, names) for each in checks if may_come_unasked(each, board)]
    offer, rows = offer_to_announce(checks, board, game)
    return Screen(paragraphs(lines, causes, [offer], [where_line(game)]), rows) if lines else None


def _cause_line(check: Check, board: Board, names: Naming) -> str:
    events, glimpse = events_of(check.turn), (check.seat, check.source, check.about)
    cause = next(each for each in events if glimpse_in(each, board.options) == glimpse)
    return event_lines(cause, board, names)[0]


def sight_line(board: Board, me: SeatView, names: Naming) -> str:
    sight = board.role(me.role).sees
    if sight is None or not me.sees:
        return ""
    texts = {
        Sight.FELLOW_EVIL: _("Evil with you: %(names)s"),
        Sight.EVIL: _("Evil: %(names)s"),
        Sight.MERLIN: _("Merlin and Morgana, in some order: %(names)s"),
        Sight.LOVER: _("The other Lover: %(names)s"),
        Sight.LANCELOTS: _("The Lancelots, in some order: %(names)s"),
    }
    if sight is Sight.MERLIN and len(me.sees) == 1:
        shown = next(key for key in board.deck if sight in board.role(key).shown_to)
        return labelled(role_name(shown), names(me.sees))
    if me.seen_roles:
        seen = zip(me.sees, me.seen_roles, strict=True)
        with_roles = listed(f"{names([seat])} ({role_name(role)})" for seat, role in seen)
        return texts[sight] % {"names": with_roles}
    return texts[sight] % {"names": names(me.sees)}


def _side_line(me: SeatView) -> str:
    side = _("You are Good.") if me.side is Side.GOOD else _("You are Evil.")
    return f"{side} {SIDE_GOALS[me.side]}"


def _roles_text(board: Board, me: SeatView) -> str:
    """Those that the player sees come first, since they still show when it is folded."""
    sight = board.role(me.role).sees
    deck = sorted(board.deck, key=lambda key: sight not in board.role(key).shown_to)
    lines = defined(role_rules(GameRules.of(board)._replace(deck=tuple(deck))))
    return paragraphs(lines) if len(lines) <= _MOST_ROLES_UNFOLDED else folded(paragraphs(lines))


def _assassin_line(me: SeatView, rules: GameRules) -> str:
    if not rules.hunted:
        return ""
    if me.is_assassin:
        text = _(
            "You are the assassin: if three quests succeed, you get one guess to name %(roles)s. "
            "If it is right, Evil wins."
        )
    else:
        text = _(
            "If three quests succeed, Evil's assassin gets one guess to name %(roles)s. "
            "If it is right, Evil wins."
        )
    return "🗡 " + text % {"roles": hunted_text(rules)}


def _hidden_line(board: Board, me: SeatView) -> str:
    role = board.role(me.role)
    hidden = board.rulebook.evil_seats[board.size] - len(me.sees) - (role.side is Side.EVIL)
    if role.sees not in (Sight.EVIL, Sight.FELLOW_EVIL) or not hidden:
        return ""
    return ngettext(
        "%(count)d Evil player is hidden from you.",
        "%(count)d Evil players are hidden from you.",
        hidden,
    ) % {"count": hidden}
