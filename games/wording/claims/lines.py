"""A claim as a line. Its words are always in quotation marks, so that none reads as a fact."""

from django.utils.translation import gettext as _

from games.rules.board import Claim
from games.rules.claims import Check, HeardClaim
from games.rules.roles import Side
from games.rules.timeline import TeamTurn
from games.wording.names import Naming
from games.wording.roles import role_name

CLAIM_SIGN = "📣"


def claim_line(heard: HeardClaim, maker: str, names: Naming) -> str:
    """`maker` is the name of whoever said it, who may have left the seat since."""
    said: Claim | None = heard.claim
    if heard.claim.is_withdrawal:
        text, said = _("%(name)s takes back “%(words)s”"), heard.replaces
    elif heard.replaces:
        text = _("%(name)s now says “%(words)s”")
    else:
        text = _("%(name)s says “%(words)s”")
    assert said is not None
    return text % {"name": maker, "words": claim_words(said, heard.check, names)}


def role_words(role: str) -> str:
    return _("I am %(role)s") % {"role": role_name(role)}


def announcement_words(check: Check, side: Side, names: Naming, role: str | None = None) -> str:
    at = check.step
    if role:
        values = {"name": names([check.about], at=at), "role": role_name(role)}
        return _("%(name)s shows as %(role)s") % values
    if check.source.shows_card:
        assert isinstance(check.turn, TeamTurn)
        at = check.turn.quest_step
        good = _("%(name)s played Success on quest %(quest)d")
        evil = _("%(name)s played Fail on quest %(quest)d")
    else:
        good, evil = _("%(name)s shows as Good"), _("%(name)s shows as Evil")
    text = good if side is Side.GOOD else evil
    return text % {"name": names([check.about], at=at), "quest": (check.quest or 0) + 1}


def truth_word(is_true: bool) -> str:
    return _("True") if is_true else _("False")


def claim_words(claim: Claim, check: Check | None, names: Naming) -> str:
    if check and claim.side:
        return announcement_words(check, claim.side, names, claim.role)
    assert claim.role is not None
    return role_words(claim.role)
