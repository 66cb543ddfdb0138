"""A setup from the names of options, decks and roles, as someone types them."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple
from unicodedata import normalize

from django.utils import translation
from msgspec.structs import asdict

from games.models.setup import Setup
from games.refused import Refused
from games.rules.deal import PRESETS, Options, in_deck_order
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.rules.variants.ladies import LADIES, OtherLady
from games.wording.options import OPTION_TEXTS, PRESET_NAMES
from games.wording.roles import role_name
from games.wording.variants.ladies import LADY_TEXTS

_DECK, _ROLE = "deck", "role"


class _Choice(NamedTuple):
    # A field of Options, or else _DECK or _ROLE.
    about: str
    value: Any

    @property
    def name(self) -> str:
        if self.about in (_DECK, _ROLE):
            return str(self.value)
        if isinstance(self.value, OtherLady):
            with translation.override(None):
                return "_".join(_words(str(LADY_TEXTS[self.value].name)))
        return self.about if self.value is True else f"{self.about}={self.value}"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalize("NFKC", text).casefold())


def _values_of(field: str, default: Any) -> list[Any]:
    if field == "lady":
        return list(LADIES)
    return list(type(default)) if isinstance(default, Enum) else [True]


_CHOICES = {
    "Options": [
        _Choice(field, value)
        for field, default in asdict(Options()).items()
        for value in _values_of(field, default)
    ],
    "Decks": [_Choice(_DECK, key) for key in PRESETS],
    "Roles": [_Choice(_ROLE, key) for key in SPECIAL_ROLES],
}
VALID_NAMES = "\n".join(
    f"{kind}: {', '.join(each.name for each in choices)}." for kind, choices in _CHOICES.items()
)


def setup_named(typed: str, size: int) -> Setup:
    """Roles join the deck that is named, or else are the only special ones. Raises Refused."""
    roles, chosen = [], dict[str, _Choice]()
    for choice in _choices_in(typed):
        if choice.about == _ROLE:
            roles.append(choice.value)
        elif (earlier := chosen.setdefault(choice.about, choice)) != choice:
            why = "A game has one Lady. " if choice.about == "lady" else ""
            raise Refused(f"{why}Choose {earlier.name} or {choice.name}, not both.")
    settings = {about: choice.value for about, choice in chosen.items()}
    if deck := settings.pop(_DECK, None):
        roles += Setup(PRESETS[deck]).roles_for(size)
    elif len(set(roles)) == 1 and roles[0] in PRESETS:
        # Alone, `mordred` is the deck.
        roles += Setup(PRESETS[roles[0]]).roles_for(size)
    return Setup(_with_partners(set(roles)) if roles or deck else None, Options(**settings))


def _with_partners(keys: set[str]) -> tuple[str, ...]:
    """A card of a pair brings the other, which for a Lover is a second of the same."""
    partners = (ROLES[key].partner for key in keys if ROLES[key].partner not in keys - {key})
    return in_deck_order([*keys, *filter(None, partners)])


def _choices_in(typed: str) -> Iterator[_Choice]:
    """A space may be inside a name or between two, so the longest name that fits is taken."""
    known = _by_spelling()
    for part in re.split("[,;]", typed):
        words = _words(part)
        while words:
            lengths = range(len(words), 0, -1)
            length = next((each for each in lengths if "".join(words[:each]) in known), 0)
            if not length:
                unknown = " ".join(words)[:40]
                raise Refused(f"There is no option, deck or role {unknown!r}.\n{VALID_NAMES}")
            yield known["".join(words[:length])]
            del words[:length]


def _by_spelling() -> dict[str, _Choice]:
    """Each by its label in Setup, and by its name in records."""
    spellings = [
        *((label, _Choice(field, value)) for field, value, label, _rule in OPTION_TEXTS),
        *((label, _Choice(_DECK, key)) for key, label in PRESET_NAMES.items()),
        *((role_name(key), _Choice(_ROLE, key)) for key in SPECIAL_ROLES),
        *((f"lady={lady.key}", _Choice("lady", value)) for value, lady in LADIES.items()),
        *((each.name, each) for choices in _CHOICES.values() for each in choices),
    ]
    return {"".join(_words(str(text))): choice for text, choice in spellings}
