"""Finding typed names among a league's people. Anything short of sure is a question.

Only those whom the league already knows are searched, so a list tells an organiser nothing about
anyone else, not even that they use the bot.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.leagues.models import League
from games.leagues.services.people.directory import all_rows, public_names
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.spelling import NameIndex, name_key
from games.leagues.services.people.typed import Typed

_NOTE = re.compile(r" ?[(\[（][^(\[（]*[)\]）]$")


@dataclass(frozen=True)
class Match:
    typed: Typed
    sure: int | None = None
    # Whom it may mean, if nobody is sure.
    candidates: tuple[int, ...] = ()
    # An earlier row of its list has the same name, with nothing to tell the two apart.
    is_repeat: bool = False

    @property
    def is_question(self) -> bool:
        return self.is_repeat or bool(self.candidates)

    @property
    def is_new(self) -> bool:
        return self.sure is None and not self.is_question


class Matcher:
    """A person is found by the name, username or id of any row that has been merged into theirs."""

    def __init__(self, league: League) -> None:
        identities, guests = Identities.of(league.pk), league.guests.in_bulk()
        self._names = NameIndex()
        self._by_id: defaultdict[int | None, set[int]] = defaultdict(set)
        self._by_username: defaultdict[str, set[int]] = defaultdict(set)
        self._on_telegram: set[int] = set()
        self._with_handle: set[int] = set()
        self.people: dict[int, str] = {}
        rows = all_rows(league).order_by("name", "pk")
        for pk, name, username, number in rows.values_list("pk", "name", "username", "telegram_id"):
            head, guest = identities.head(pk), guests.get(pk)
            if number:
                self._on_telegram.add(head)
            if guest:
                username, number = guest.username, guest.telegram_id
            if username or number:
                self._with_handle.add(head)
            if not guest or guest.first_name:
                self._names.add(name, head)
            if head == pk:
                self.people[pk] = name
            self._by_id[number].add(head)
            self._by_username[username.lower()].add(head)
        shown = public_names(league.pk, self.people)
        # As in a download: "Alex (2)".
        self._numbered = {
            name_key(label): pk for pk, label in shown.items() if label != self.people[pk]
        }

    def match(self, typed: Typed) -> Match:
        if found := self._by_handle(typed):
            return _one_of(typed, sorted(found))
        name = typed.bare_name
        same = self._names.same(name)
        if name_key(name) in self._numbered and not same:
            same = [self._numbered[name_key(name)]]
        if len(same) == 1 and not self._is_contradicted(typed, same[0]):
            return Match(typed, same[0])
        # A username may have been written without its @, and a name with one.
        alike = [
            *same,
            *self._names.alike(_NOTE.sub("", name) or typed.username),
            *(self._by_username.get(name.lower(), ()) if name else ()),
        ]
        return Match(typed, candidates=tuple(dict.fromkeys(same if len(same) > 1 else alike)))

    def _by_handle(self, typed: Typed) -> set[int]:
        by_id = self._by_id.get(typed.telegram_id) if typed.telegram_id else None
        by_username = self._by_username.get(typed.username.lower()) if typed.username else None
        return by_id or by_username or set()

    def _is_contradicted(self, typed: Typed, person: int) -> bool:
        if typed.username or typed.telegram_id:
            return person in self._with_handle
        return typed.is_called_guest and person in self._on_telegram


def with_repeats_marked(matches: Iterable[Match]) -> Iterator[Match]:
    seen = set()
    for match in matches:
        typed = match.typed
        key = typed.telegram_id or (typed.username and f"@{typed.username}")
        key = key or name_key(typed.bare_name)
        yield Match(typed, None, match.candidates, is_repeat=True) if key in seen else match
        seen.add(key)


def _one_of(typed: Typed, people: list[int]) -> Match:
    return Match(typed, people[0]) if len(people) == 1 else Match(typed, candidates=tuple(people))
