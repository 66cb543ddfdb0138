"""Names that are readable, distinct, and cannot pass for part of the board."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from django.utils.translation import get_language_bidi, gettext

from games.wording.lists import listed

COMPUTER_MARK = "🤖"
LONGEST = 22
# A name is never cut below this, so names that begin alike are numbered.
SHORTEST = 11

# The board's own signs and separators, and what would turn a name into a command or a mention.
_RESERVED = frozenset("✅❌⚪🔵🔴🟡👑👍👎⏳⏱⏸⚠🌊🗡⚔🤖👤🪑🏆🎭✔✖✓✗☑❎→←›·•▶,،，、:#/@<>")
# Drawn as nothing, though Unicode calls them letters or symbols.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5\ufffc")
# Emoji and Persian words are spelt with these.
_JOINERS = "\u200c\u200d"
_NUMBERED = re.compile(r"(.*?)( #\d+)?", re.DOTALL)
# Where Telegram would begin a link, command, mention, tag, phone number or card number. A seat's
# number is no tag, unless a word follows it with no space between, as in Chinese.
_TAPPABLE = re.compile(r"#\d+$|[.@#$/](?![\s\ufe0f\u2060])|\+(?=\d)|(?:\d[ -]*){8}(?=\d)")


class Nameable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def username(self) -> str: ...
    @property
    def is_computer(self) -> bool: ...


class Naming(Protocol):
    """Turns seats into names. The bot's version returns markup, which sentences pass through."""

    def __call__(self, seats: Iterable[int], /, at: int | None = None) -> str:
        """Whatever tells of the past gives the step, `at`, in which it was done."""


class Predecessor(NamedTuple):
    seat: int
    name: str
    # The step in which they were replaced. All that was decided in it is their substitute's doing.
    until_step: int


@dataclass(frozen=True)
class SeatNames:
    present: tuple[str, ...]
    # Earliest first.
    former: tuple[Predecessor, ...] = ()

    def __getitem__(self, seat: int) -> str:
        return self.present[seat]

    def __iter__(self) -> Iterator[str]:
        return iter(self.present)

    def __len__(self) -> int:
        return len(self.present)

    def at(self, seat: int, step: int | None) -> str:
        """Who had the seat then, and who has it now if that is someone else."""
        now = self.present[seat]
        then = now if step is None else self.holder_at(seat, step)
        if then == now:
            return now
        # Translators: a player who has since been replaced, and their substitute.
        return gettext("%(former)s (now %(name)s)") % {
            "former": isolated(then),
            "name": isolated(now),
        }

    def holder_at(self, seat: int, step: int) -> str:
        since = (each for each in self.former if each.seat == seat and step < each.until_step)
        return next((each.name for each in since), self.present[seat])

    def rewritten(self, write: Callable[[int, str], str]) -> "SeatNames":
        """`write` takes a seat and a name."""
        return SeatNames(
            tuple(write(seat, name) for seat, name in enumerate(self.present)),
            tuple(each._replace(name=write(each.seat, each.name)) for each in self.former),
        )

    def naming(self, dress: Callable[[str], str]) -> Naming:
        def names(seats: Iterable[int], /, at: int | None = None) -> str:
            return listed(dress(self.at(seat, at)) for seat in seats)

        return names


class HeldSeat(Protocol):
    """One player's time in a seat, as a row or as facts."""

    @property
    def position(self) -> int | None: ...
    @property
    def name(self) -> str: ...
    @property
    def from_step(self) -> int: ...
    @property
    def is_computer(self) -> bool: ...


def names_of(stints: Sequence[HeldSeat]) -> SeatNames:
    """`stints` are oldest first. In a lobby, that is the order of the seats."""
    present, former = dict[int, str](), []
    for index, stint in enumerate(stints):
        seat = index if stint.position is None else stint.position
        if seat in present:
            former.append(Predecessor(seat, present[seat], stint.from_step))
        present[seat] = stint.name
    return SeatNames(tuple(present[seat] for seat in sorted(present)), tuple(former))


def readable(name: str) -> str:
    """One line, with nothing invisible and nothing that reorders the text around it."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", name):
        category = unicodedata.category(character)
        marks = marks + 1 if category.startswith("M") else 0
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
        elif character in _JOINERS or (category not in ("Cc", "Cf", "Cs") and marks <= 3):
            kept.append(character)
    return " ".join(word for word in "".join(kept).split() if _skeleton(word))


def seat_name(player: Nameable, taken: Iterable[str]) -> str:
    """What to call a player in a game where the names in `taken` are in use."""
    name = distinct_name(player.name, player.username, taken)
    return f"{COMPUTER_MARK}\N{NO-BREAK SPACE}{name}" if player.is_computer else name


def distinct_name(name: str, username: str, taken: Iterable[str]) -> str:
    plain = readable("".join(" " if character in _RESERVED else character for character in name))
    plain = shortened(plain or username or "Player", LONGEST)
    taken = list(taken)
    if all(_likeness(plain) != _likeness(other) for other in taken):
        return plain
    numbers = {_split(other)[1] for other in taken}
    return plain + next(f" #{n}" for n in range(2, len(taken) + 3) if f" #{n}" not in numbers)


def shortened(name: str, length: int) -> str:
    stem, number = _split(name)
    return (stem if len(stem) <= length else stem[: length - 1].rstrip() + "…") + number


def isolated(name: str) -> str:
    """Keeps a name's writing direction from rearranging the names beside it."""
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
    return f"\u2068{name}\u2069" if right_to_left or get_language_bidi() else name


def inert(text: str) -> str:
    """A user's words, looking the same, in which Telegram finds nothing to tap."""
    return _TAPPABLE.sub("\\g<0>\N{WORD JOINER}", text)


def left_to_right(text: str) -> str:
    """Keeps the sign of a number, or the slash of a command, on its left."""
    return f"\u2066{text}\u2069" if get_language_bidi() else text


def _split(name: str) -> tuple[str, str]:
    match = _NUMBERED.fullmatch(name)
    assert match is not None
    return match[1], match[2] or ""


# Cyrillic and Greek letters that look Latin, and Latin ones that look like each other.
_LOOKALIKES = str.maketrans("аеорсухіјѕкмтнвοανιl", "aeopcyxijskmthboavii")


def _likeness(name: str) -> str:
    return _skeleton(_split(name)[0][: SHORTEST - 1]).casefold().translate(_LOOKALIKES)


def _skeleton(text: str) -> str:
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", text)
        if unicodedata.category(character)[0] not in "MCZ"
        or unicodedata.category(character) == "Cn"
    )
