from typing import Any

from django.db.models import Q, QuerySet

from games.wording.names import readable

LONGEST_SEARCH = 100


def is_id(typed: str) -> bool:
    """A longer number overflows the database's integers."""
    return typed.isdecimal() and len(typed) < 19


def search_text(typed: str) -> str:
    return readable(typed[:LONGEST_SEARCH])


def named(
    rows: QuerySet[Any], typed: str, *fields: str, lookup: str = "icontains"
) -> QuerySet[Any]:
    """The rows with the text in one of these fields, in any letter case."""
    text = search_text(typed)
    # SQLite ignores case only in ASCII.
    spellings = {text} if text.isascii() else {text, text.lower(), text.title(), text.upper()}
    wanted = Q()
    for field in fields:
        for spelling in spellings:
            wanted |= Q(**{f"{field}__{lookup}": spelling.removeprefix("@") or spelling})
    return rows.filter(wanted)


def best_matches(rows: QuerySet[Any], typed: str, *fields: str, most: int) -> list[Any]:
    """Those with just this name if there are any, so that Ann does not find Anna."""
    for lookup in ("iexact", "icontains") if search_text(typed).strip() else ():
        if found := list(named(rows, typed, *fields, lookup=lookup)[:most]):
            return found
    return []
