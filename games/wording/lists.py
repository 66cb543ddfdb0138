from collections.abc import Iterable, Sequence

from django.utils.translation import gettext, pgettext


def listed(items: Iterable[str]) -> str:
    return pgettext("between names in a list", ", ").join(items)


def either(items: Sequence[str]) -> str:
    word = gettext("or")
    return f" {word} ".join(filter(None, [listed(items[:-1]), *items[-1:]]))
