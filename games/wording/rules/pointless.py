"""What would change nothing in a game. It is allowed all the same: real groups play it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.rules.deal import pointless_roles
from games.rules.roles import Sight
from games.rules.variants.plots import LARGE_DECK_FROM
from games.wording.roles import role_name
from games.wording.rules.game import GameRules


def pointless_lines(rules: GameRules) -> Iterator[str]:
    for role, needed in pointless_roles(rules.deck):
        text = _("%(role)s changes nothing without %(needed)s.")
        yield text % {"role": role_name(role), "needed": role_name(needed)}
    for each in rules.roles:
        if each.fools_loyalty_checks and not rules.has_loyalty_checks:
            yield _(
                "%(role)s changes nothing without a loyalty check: a Lady, the Cleric, or plot "
                "cards with %(size)d or more players."
            ) % {"role": role_name(each.key), "size": LARGE_DECK_FROM}
    if not rules.options.merlin_sees_roles:
        return
    if not any(each.sees is Sight.EVIL for each in rules.roles):
        yield _("Without Merlin, nobody sees roles.")
    elif not any(Sight.EVIL in each.shown_to for each in rules.roles):
        yield _("Merlin sees no roles, since every Evil player is hidden from him.")
