"""A name that someone typed, with more words after it."""

import re
from collections.abc import Callable
from typing import TypeVar

_Named = TypeVar("_Named")
MOST_WORDS = 12
_MARKS = re.compile("[\u2060\u2068\u2069\u200f]")


def as_typed(name: str) -> str:
    """A name copied from one of our messages holds marks that keep it from being a link."""
    return " ".join(_MARKS.sub("", name).casefold().split())


def split_name(typed: str, find: Callable[[str], list[_Named]]) -> tuple[list[_Named], str]:
    """Whoever `find` gives for the longest run of first words, and the rest of the text."""
    words = typed.split()
    for count in range(min(len(words), MOST_WORDS), 0, -1):
        name, rest = as_typed(" ".join(words[:count])), " ".join(words[count:])
        if found := find(name):
            return found, rest
        if name.endswith((":", ",")) and (found := find(name[:-1])):
            return found, f"{name[-1]} {rest}"
    return [], typed


def without_separator(text: str) -> str:
    return text.lstrip(" :,-–—：，،")
