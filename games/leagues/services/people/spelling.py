"""Which spellings are the same name, and which are only like it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

MOST_CANDIDATES = 8
# Shorter names are too often one letter from another name. Longer ones are compared up to here.
_SHORTEST_MISSPELT, _LONGEST_MISSPELT = 4, 30
# Accents, Arabic vowel signs, apostrophes, and what is invisible.
_IGNORED = re.compile("[\u0300-\u036f\u064b-\u065f\u0640'’‘ʼʻ`´′\u200c\u200d\ufe0f]")
# Letters that Unicode does not take apart, and Arabic ones that are typed for Persian ones.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", **dict(zip("øłđðıيك", "olddiیک", strict=True))}
)
_BETWEEN_WORDS = re.compile(r"[\s_.,;:!?/|()\[\]\"“”«»·\-‐–—]+")


def name_words(name: str) -> list[str]:
    # Before it is taken apart too, since an acute accent would become a space.
    plain = unicodedata.normalize("NFKD", _IGNORED.sub("", name)).casefold()
    plain = _IGNORED.sub("", plain).translate(_PLAIN)
    if not plain.isascii():
        letters = "".join(each for each in plain if unicodedata.category(each)[0] not in "SC")
        plain = letters if letters.strip() else plain
    return [word for word in _BETWEEN_WORDS.split(plain) if word]


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spaces, apostrophes, accents, emoji or form."""
    return "".join(name_words(name))


def first_name_of(name: str) -> str:
    return "".join(name_words(name)[:1])[:60]


class NameIndex:
    """Finds people by name, in a time that does not grow with their number."""

    def __init__(self) -> None:
        self._filed: defaultdict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, name: str, person: int) -> None:
        if words := name_words(name):
            for heading in _filed_under(words):
                if len(filed := self._filed[heading]) < MOST_CANDIDATES:
                    filed.append(person)

    def same(self, name: str) -> list[int]:
        return list(dict.fromkeys(self._filed.get(("whole", name_key(name)), ())))

    def likeliest(self, name: str) -> list[int]:
        return self.same(name) or self.alike(name)

    def alike(self, name: str) -> list[int]:
        """Likeliest first: the same name, then a part of it, then a slip of one letter."""
        headings = _sought_under(words) if (words := name_words(name)) else ()
        found = chain.from_iterable(self._filed.get(heading, ()) for heading in headings)
        return list(dict.fromkeys(found))[:MOST_CANDIDATES]


def _filed_under(words: list[str]) -> Iterator[tuple[str, str]]:
    yield from _whole(words)
    yield from (("word", words[0]), ("word", words[-1]))
    if not words[-1].isdigit():
        yield "word", words[0] + words[-1][0]
    yield from _slips(words)


def _sought_under(words: list[str]) -> Iterator[tuple[str, str]]:
    yield from _whole(words)
    yield "word", "".join(words)
    yield from (("whole", words[0]), ("whole", words[-1]))
    if not words[-1].isdigit():
        yield "whole", words[0] + words[-1][0]
    yield from _slips(words)


def _whole(words: list[str]) -> Iterator[tuple[str, str]]:
    yield "whole", "".join(words)
    # In either order, and without a middle name.
    yield "ends", " ".join(sorted((words[0], words[-1])))


def _slips(words: list[str]) -> Iterator[tuple[str, str]]:
    """Two names share one if a letter was dropped, added, changed or swapped. Not so a digit."""
    key = "".join(words)[:_LONGEST_MISSPELT]
    if len(key) >= _SHORTEST_MISSPELT - 1:
        yield "slip", key
    if len(key) >= _SHORTEST_MISSPELT:
        for at, letter in enumerate(key):
            if not letter.isdigit():
                yield "slip", key[:at] + key[at + 1 :]
