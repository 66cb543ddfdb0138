"""What the options add to a game on paper, and how it is handled without giving a secret away."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.kit.forms import Kit
from games.rules.roles import Side
from games.wording.roles import role_name
from games.wording.rules.plots import drawing_rule
from games.wording.variants.ladies import lady_name

# A few words in bold, which may be empty, and the rule.
Rule = tuple[str, str]


def shows_sides(kit: Kit) -> bool:
    """Whether it takes Loyalty cards. The Cleric looks at a thumb instead."""
    return bool(kit.options.lady) or kit.rules.plots_check_sides


def shown_roles(kit: Kit) -> list[str]:
    """Those that the Lady can show. Each has a Loyalty card, so no role card leaves its place."""
    if not kit.options.lady_shows_role:
        return []
    shown = (role for role in kit.rules.roles if Side.EVIL in (role.seems(False), role.seems(True)))
    return list(dict.fromkeys(role.seeming_role for role in shown))


def at_the_start(kit: Kit) -> Iterator[str]:
    if kit.options.lady:
        text = _("The player before the first leader takes the card “%(name)s”.")
        yield text % {"name": lady_name(kit.options)}
    if kit.options.plot_cards:
        yield _("Shuffle the plot cards into a pile, face down.")


def in_a_quest(kit: Kit) -> Iterator[Rule]:
    if kit.options.excalibur:
        handling = _(
            "Use it before the shuffle: the chosen member swaps their played card for their "
            "other one, and the holder looks at the first."
        )
        yield _("Excalibur"), handling


def handling_rules(kit: Kit) -> Iterator[Rule]:
    if kit.options.plot_cards:
        holding = _(
            "A plot card says what it does, and lies face up until it is used. Where several could "
            "act, the first from the leader to the left does. The lead is taken at most once "
            "between two votes."
        )
        yield _("Plot cards"), f"{drawing_rule(kit.size)} {holding}"
        looking = _(
            "Played quest cards stay in front of their players, face down, until the holders of "
            "plot cards have decided. No card is ambushed twice."
        )
        yield "", looking
    if shows_sides(kit):
        yield _("Loyalty"), " ".join(_showing_a_side(kit))


def _showing_a_side(kit: Kit) -> Iterator[str]:
    yield _(
        "To show your side, take all the Loyalty cards, and hand over the one that a loyalty check "
        "shows, face down. Then shuffle it back, unseen."
    )
    if not shown_roles(kit):
        return
    text = _("For “%(name)s”, an Evil card must be the one with your role.")
    yield text % {"name": lady_name(kit.options)}
    for role in kit.rules.roles:
        if role.fools_loyalty_checks and role.side is Side.GOOD:
            names = {"role": role_name(role.key), "shown": role_name(role.seeming_role)}
            yield _("If your card is %(role)s, hand over %(shown)s.") % names
