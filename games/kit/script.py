"""The opening script: what to read aloud so that each role learns just what it should."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.deal import Options
from games.rules.roles import ROLES, Sight
from games.wording.lists import either
from games.wording.roles import role_name


class Look(NamedTuple):
    """One moment of the opening. Both lists have a role's key for each card."""

    eyes_open: list[str]
    thumbs_up: list[str]


def looks(deck: tuple[str, ...], options: Options) -> Iterator[Look]:
    for sight in Sight:
        shown = [key for key in deck if sight in ROLES[key].shown_to]
        looking = [key for key in deck if ROLES[key].sees is sight]
        # Those who both look and are shown can look together; anyone else must look alone.
        together = [key for key in looking if key in shown]
        if together and len(shown) > 1:
            yield Look(together, [key for key in shown if key not in together])
        # To be known by role, they show themselves a role at a time. All their eyes stay closed.
        by_role = sight is Sight.EVIL and options.merlin_sees_roles
        turns = [[key] * count for key, count in Counter(shown).items()] if by_role else [shown]
        for turn in filter(None, turns):
            yield from (Look([key], turn) for key in looking if key not in shown)


def sections(deck: tuple[str, ...], options: Options) -> list[tuple[str, list[list[str]]]]:
    """Each time that the script is read: a heading, and verses of lines."""
    close = [_("Everyone, close your eyes and hold out a fist.")]
    wake = [_("Everyone, open your eyes.")]
    opening = [[_("Look at your card, remember it, and lay it face down."), *close]]
    verses = map(_verse, looks(deck, options))
    found = [(_("Before the first quest"), [*opening, *verses, wake])]
    if checkers := [key for key in deck if ROLES[key].checks_first_leader]:
        found.append((_("After the first quest"), [close, _loyalty_verse(checkers), wake]))
    return found


def _either(keys: Iterable[str]) -> str:
    return either([role_name(key) for key in dict.fromkeys(keys)])


def _verse(look: Look) -> list[str]:
    lines, thumbs = [], len(look.thumbs_up)
    looking = {"roles": _either(look.eyes_open), "count": thumbs}
    if thumbs:
        raise_thumb = _("If your card is %(roles)s, keep your eyes closed and raise your thumb.")
        lines.append(raise_thumb % {"roles": _either(look.thumbs_up)})
    if len(look.eyes_open) == 1:
        text = ngettext(
            "If your card is %(roles)s, open your eyes and find %(count)d raised thumb.",
            "If your card is %(roles)s, open your eyes and find %(count)d raised thumbs.",
            thumbs,
        )
    elif thumbs:
        text = _("If your card is %(roles)s, open your eyes. See each other, and any raised thumb.")
    else:
        text = _("If your card is %(roles)s, open your eyes and see each other.")
    rest = _("Close your eyes. Thumbs down.") if thumbs else _("Close your eyes.")
    return [*lines, text % looking, rest]


def _loyalty_verse(checkers: list[str]) -> list[str]:
    look = _("If your card is %(roles)s, open your eyes and look at that leader's hand.")
    return [
        _("Leader of the first quest, raise your thumb if a loyalty check shows you as Evil."),
        look % {"roles": _either(checkers)},
        _("Close your eyes. Thumbs down."),
    ]
