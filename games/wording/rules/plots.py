"""The plot cards of one table size."""

from collections import Counter

from django.utils.translation import gettext, ngettext

from games.rules.variants.plots import PLOT_CARDS, PLOTS_DRAWN, plot_deck
from games.wording.rules.game import GameRules
from games.wording.variants.plot_events import quoted_plots
from games.wording.variants.plots import PLOT_TEXTS, plot_name


def drawing_rule(size: int) -> str:
    rule = ngettext(
        "Before each quest its first leader draws %(count)d plot card face up, and gives it to "
        "another player.",
        "Before each quest its first leader draws %(count)d plot cards face up, and gives each to "
        "another player.",
        PLOTS_DRAWN[size],
    ) % {"count": PLOTS_DRAWN[size]}
    kept = [key for key in dict.fromkeys(plot_deck(size)) if PLOT_CARDS[key].leader_keeps]
    exception = gettext("The leader keeps only %(cards)s.") % {"cards": quoted_plots(kept)}
    return f"{rule} {exception}" if kept else rule


def plot_rules(rules: GameRules) -> list[tuple[str, str]]:
    """Each card's name and copies, with what it does."""
    return [
        (f"{plot_name(key)} ×{copies}", str(PLOT_TEXTS[key].rule))
        for key, copies in Counter(rules.plots).items()
    ]
