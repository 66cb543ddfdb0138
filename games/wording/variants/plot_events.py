"""What was done with plot cards, and what a step asks about one. It goes by a card's effect."""

from collections.abc import Iterable
from typing import assert_never

from django.utils.translation import gettext as _

from games.rules.board import Board, Phase, PlotDecided, PlotEvent, PlotGiven, PlotsDrawn
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.wording.lists import listed
from games.wording.names import Naming
from games.wording.variants.plots import plot_name


def quoted_plots(cards: Iterable[str]) -> str:
    """In a sentence, a name such as We Found You would be misread without its quotation marks."""
    return listed(_("“%(label)s”") % {"label": plot_name(card)} for card in cards)


def plot_event_line(event: PlotEvent, names: Naming) -> str:
    match event:
        case PlotsDrawn():
            # Translators: one plot card or several.
            text = _("%(name)s drew from the plot cards: %(cards)s.")
            return text % {"name": names([event.leader]), "cards": quoted_plots(event.cards)}
        case PlotGiven(holder=int(holder)):
            return _("%(name)s gave %(card)s to %(target)s.") % {
                "name": names([event.leader]),
                "card": quoted_plots([event.card]),
                "target": names([holder]),
            }
        case PlotGiven():
            text = _("%(name)s ran out of time, and the plot cards not yet given are discarded.")
            return text % {"name": names([event.leader])}
        case PlotDecided():
            return (_played_text(event) if event.played else _unplayed_text(event)) % {
                "name": names([event.holder]),
                "card": quoted_plots([event.card]),
                "leader": names([event.leader]),
                "target": "" if event.target is None else names([event.target]),
                "taken": quoted_plots([event.taken] if event.taken else []),
            }
        case _:
            assert_never(event)


def asked_line(board: Board, names: Naming, reader: int | None = None) -> str:
    ask = board.asked
    assert ask is not None
    if board.phase is Phase.GIVE:
        text = _("%(name)s is to give %(card)s to another player.")
        own = _("Give %(card)s to another player.")
    elif PLOT_CARDS[ask.card].can_be_kept:
        text = _("%(name)s may play %(card)s, or keep it for later.")
        own = _("You may play %(card)s, or keep it for later.")
    else:
        text = _("%(name)s is to play %(card)s now.")
        own = _("You must play %(card)s now.")
    values = {"name": names([ask.seat]), "card": quoted_plots([ask.card])}
    return (own if ask.seat == reader else text) % values


def _played_text(event: PlotDecided) -> str:
    return {
        Effect.TAKE_LEAD: _("%(name)s played %(card)s, and took the lead from %(leader)s."),
        Effect.OVERTURN: _("%(name)s played %(card)s: the team counts as rejected."),
        Effect.EXPOSE_CARD: _("%(name)s played %(card)s: all will see the card of %(target)s."),
        Effect.SEE_CARD: _("%(name)s played %(card)s, and saw the card of %(target)s."),
        Effect.TAKE_PLOT: _("%(name)s played %(card)s, and took %(taken)s from %(target)s."),
        Effect.SEE_SIDE: _("%(name)s played %(card)s, and checked the side of %(target)s."),
        Effect.SHOW_SIDE: _("%(name)s played %(card)s, and showed their side to %(target)s."),
    }[PLOT_CARDS[event.card].effect]


def _unplayed_text(event: PlotDecided) -> str:
    if event.is_kept and event.timed_out:
        return _("%(name)s ran out of time, and keeps %(card)s.")
    if event.is_kept:
        return _("%(name)s keeps %(card)s for later.")
    if event.timed_out:
        return _("%(name)s ran out of time, and %(card)s is discarded.")
    return _("%(name)s had nobody to play %(card)s on, so it is discarded.")
