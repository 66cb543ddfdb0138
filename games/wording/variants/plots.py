from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

PLOT_SIGN = "🃏"


class PlotText(NamedTuple):
    name: "StrPromise"
    rule: "StrPromise"


PLOT_TEXTS = {
    "lead_to_victory": PlotText(
        _("Lead to Victory"),
        _("Once, before a team is proposed, its holder becomes the leader."),
    ),
    "king_returns": PlotText(
        _("The King Returns"),
        _("Once, its holder may have an approved team count as rejected, even the fifth."),
    ),
    "we_found_you": PlotText(
        _("We Found You"),
        _("Once, when a team is approved, its holder picks a member whose card is shown to all."),
    ),
    "ambush": PlotText(
        _("Ambush"),
        _("Once, when the cards are in, its holder sees one other member's card."),
    ),
    "charge": PlotText(
        _("Charge"),
        _("From now on its holder votes first, in the open, and cannot change the vote."),
    ),
    "restore_honor": PlotText(
        _("Restore Your Honor"),
        _("Its holder at once takes a plot card from another player, if anyone has one."),
    ),
    "are_you_the_one": PlotText(
        _("Are You the One"),
        _("Its holder at once learns the side of a player seated next to them."),
    ),
    "true_nature": PlotText(
        _("Show Your True Nature"),
        _("Its holder at once shows their side to a player of their choice."),
    ),
    "strength": PlotText(
        _("Show Your Strength"),
        _("The leader keeps it, and at once shows their side to a player of their choice."),
    ),
}


def plot_name(key: str) -> str:
    return str(PLOT_TEXTS[key].name)
