"""What each role does, given the others that are in the deck."""

from django.utils.translation import gettext as _

from games.rules.roles import PLAIN_ROLE, Duty, Role, Side, Sight
from games.wording.lists import listed
from games.wording.roles import ROLE_TEXTS, SIDE_NAMES, deck_text, role_name
from games.wording.rules.game import GameRules


def role_rules(rules: GameRules) -> list[tuple[str, str]]:
    """Each role's name, number and side, with what it does."""
    return [
        (
            f"{deck_text([role.key] * rules.deck.count(role.key))} ({SIDE_NAMES[role.side]})",
            power_text(role, rules),
        )
        for role in rules.roles
    ]


def power_text(role: Role, rules: GameRules) -> str:
    power = "" if _is_idle(role, rules) else ROLE_TEXTS[role.key].power
    return f"{_sight_text(role, rules)} {power}".strip()


def advice_text(role: Role, rules: GameRules) -> str:
    return str(ROLE_TEXTS[PLAIN_ROLE[role.side] if _is_idle(role, rules) else role.key].advice)


def _sight_text(role: Role, rules: GameRules) -> str:
    seen = [each for each in rules.roles if role.sees in each.shown_to]
    if role.sees is None or not seen:
        return _("Sees nobody.")
    match role.sees:
        case Sight.EVIL | Sight.FELLOW_EVIL:
            evil = (each for each in rules.roles if each.side is Side.EVIL)
            hidden = listed(role_name(each.key) for each in evil if each not in seen)
            text = (
                _("Sees Evil, except %(roles)s.") % {"roles": hidden} if hidden else _("Sees Evil.")
            )
            if role.sees is Sight.EVIL and rules.options.merlin_sees_roles:
                # Translators: of Merlin, after "Sees Evil."
                text += " " + _("Learns the role of each player seen.")
            return text
        case Sight.MERLIN if len(seen) == 1:
            return _("Sees %(role)s.") % {"role": role_name(seen[0].key)}
        case Sight.MERLIN:
            return _("Sees Merlin and Morgana, but not which is which.")
        case Sight.LOVER:
            return _("Sees the other Lover.")
        case Sight.LANCELOTS:
            return _("Sees both Lancelots, but not their sides.")


def _is_idle(role: Role, rules: GameRules) -> bool:
    """Whether its power has nothing to act on in this game."""
    if needed := role.pointless_without:
        return needed not in rules.deck or _is_idle(rules.rulebook.roles[needed], rules)
    if role.fools_loyalty_checks:
        return not rules.has_loyalty_checks
    return role.duty is Duty.FIRST and not rules.hunted
