"""Deciding about plot cards with one's vote, so that no step has to ask."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Ask, Board, Phase
from games.rules.state import Resolve
from games.rules.variants.plots import PLOT_CARDS
from games.rules.view import PlayerView
from games.wording.names import SHORTEST, Naming, isolated, shortened
from games.wording.variants.plot_events import quoted_plots
from games.wording.variants.plots import PLOT_SIGN, plot_name
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    in_rows,
    naming,
    paragraphs,
    ticked,
)
from telegram_bot.screens.plots.step import rule_line, stake_line

# In a button's value: the decision is withdrawn, or only the undecided cards are kept.
WITHDRAW, THE_REST = "x", "rest"


def holders_lines(board: Board, game: GameFacts) -> list[str]:
    """For the group's vote."""
    if not _is_offered_in_group(board, game):
        return []
    text = _("Holders of plot cards: decide with your vote, so that nobody has to wait for you.")
    return [f"{PLOT_SIGN} {text}"]


def holders_rows(board: Board, game: GameFacts) -> list[list[Button]]:
    """They come above the vote, since the last vote ends the step."""
    if not _is_offered_in_group(board, game):
        return []
    keep = button(f"{PLOT_SIGN} " + _("Keep my cards"), "keep_plots", game)
    return [[keep, button(f"{PLOT_SIGN} " + _("Play a card…"), "choose_plot", game)]]


def own_asks(view: PlayerView) -> dict[Ask, Resolve | None]:
    """What the seat may decide ahead, and what it has."""
    made = {each.card: each for each in view.me.resolves}
    return {ask: made.get(ask.card) for ask in open_ahead(view.board) if ask.seat == view.me.seat}


def holder_part(view: PlayerView, game: GameFacts) -> Screen | None:
    """Against computers nobody is kept waiting, so there a holder is simply asked."""
    asks, names = own_asks(view), naming(game.names)
    if not asks or game.is_solo:
        return None
    lines = [_("Decide about your plot cards now, so that nobody has to wait for you.")]
    rows = []
    for ask, made in asks.items():
        decision = "☑️ " + bold(decision_text(made, names)) if made else ""
        lines += [rule_line(ask.card), stake_line(view.board, ask.card), decision]
        rows += in_rows(_play_buttons(game, ask, made), 2)
    if all(asks.values()):
        del lines[0]
    return Screen(paragraphs(lines), [*rows, *filter(None, [_keep_row(game, asks)])])


def decision_text(made: Resolve | PlotAhead, names: Naming) -> str:
    if not made.play:
        text = _("You keep %(card)s this time.")
    elif made.target is None:
        text = _("You will play %(card)s if its moment comes.")
    else:
        text = _("You will play %(card)s on %(name)s if its moment comes.")
    target = "" if made.target is None else names([made.target])
    return text % {"card": quoted_plots([made.card]), "name": target}


def _is_offered_in_group(board: Board, game: GameFacts) -> bool:
    if board.phase is not Phase.VOTE or game.is_solo:
        return False
    return any(not game.seats[ask.seat].is_computer for ask in open_ahead(board))


def _play_buttons(game: GameFacts, ask: Ask, made: Resolve | None) -> Iterator[Button]:
    """A ticked one withdraws."""
    for target in ask.targets or (None,):
        if target is None:
            label = _("Play %(card)s") % {"card": quoted_plots([ask.card])}
        else:
            label = f"{isolated(shortened(game.names[target], SHORTEST))} · {plot_name(ask.card)}"
        is_chosen = made is not None and made.play and made.target == target
        choice = WITHDRAW if is_chosen else "" if target is None else target
        yield button(ticked(label, is_chosen), "plot_ahead", game, f"{ask.card}-{choice}")


def _keep_row(game: GameFacts, asks: dict[Ask, Resolve | None]) -> list[Button]:
    keepable = [made for ask, made in asks.items() if PLOT_CARDS[ask.card].can_be_kept]
    if not keepable:
        return []
    rest = [made for made in keepable if not (made and made.play)]
    is_kept, is_partial = bool(rest) and all(rest), 0 < len(rest) < len(keepable)
    label = _("Keep the rest") if is_partial else _("Keep my cards")
    label = ticked(label, on=True) if is_kept else f"{PLOT_SIGN} {label}"
    return [button(label, "keep_plots", game, WITHDRAW if is_kept else THE_REST * is_partial)]
