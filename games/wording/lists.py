from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

from django.utils.translation import gettext, pgettext


def listed(items: Iterable[str]) -> str:
    return pgettext("between names in a list", ", ").join(items)


def labelled(label: object, text: object) -> str:
    colon = pgettext("after a label, as in Ann: Merlin", ": ")
    return f"{label}{colon}{text}"


def printed_width(text: str) -> int:
    """In Latin letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def either(items: Sequence[str]) -> str:
    word = gettext("or")
    return f" {word} ".join(filter(None, [listed(items[:-1]), *items[-1:]]))
