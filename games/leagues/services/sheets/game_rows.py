"""From a results sheet's rows, one for each player, to games."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import takewhile

from django.utils.dateformat import format as format_date

from games.in_person.checking import Told, check_scorecard
from games.in_person.scorecard import Scorecard
from games.leagues.files import words
from games.leagues.files.cells import dates_in
from games.leagues.files.reading import Meaning, SheetReading, SheetRow, Undecided
from games.leagues.services.people.spelling import NameIndex
from games.leagues.services.people.typed import Typed
from games.leagues.services.sheets.plan import person_in
from games.refused import Refused
from games.rules.board import Ending
from games.rules.deal import EVIL_SEATS, MAX_PLAYERS, MIN_PLAYERS
from games.rules.roles import ROLES, Side
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name

_IGNORE = "ignore"
_SIDES = {side.value: side for side in Side}


@dataclass
class SheetGame:
    rows: list[SheetRow]
    date_cell: str
    table: str
    # These are filled in as far as it can be read.
    day: date | None = None
    people: list[Typed] = field(default_factory=list)
    card: Scorecard | None = None
    problem: Refused | None = None

    @property
    def place(self) -> str:
        first, last = self.rows[0].number, self.rows[-1].number
        return f"Row {first}" if first == last else f"Rows {first}–{last}"


def games_in(reading: SheetReading) -> list[SheetGame]:
    reading.require(Meaning.DATE)
    reading.require(Meaning.ROLE, hint="The sheet needs a row for each player of each game.")
    reading.require(Meaning.WINNER, Meaning.ENDING)
    read = partial(dates_in, today=reading.today, from_1904=reading.grid.counts_from_1904)
    day_of = reading.one_way(Meaning.DATE, read, lambda day: format_date(day, "j F Y"))
    games = list(_grouped(reading, read))
    for game in games:
        try:
            _GameReader(reading, game).read(day_of)
        except Refused as refusal:
            game.problem = refusal
    return games


def _grouped(
    reading: SheetReading, read: Callable[[str], Mapping[str, date]]
) -> Iterator[SheetGame]:
    """By date and table. A row that gives neither goes with the one above it."""
    groups: dict[object, list[SheetGame]] = {}
    date_cell, day, was_labelled = "", None, True
    table: dict[int, str] = {}
    for row in reading.rows():
        if words.is_total(row.text(Meaning.NAME) or row.text(Meaning.DATE)):
            reading.left_out.append((row.number, "It is a total."))
            continue
        if cell := row.text(Meaning.DATE):
            this_day = tuple(read(cell).values()) or cell
            date_cell, day, table = cell, this_day, table if this_day == day else {}
        table |= row.cells.get(Meaning.TABLE, {})
        is_labelled = bool(cell or row.all(Meaning.TABLE))
        name = " · ".join(table[at] for at in sorted(table))
        stretches = groups.setdefault((day, words.bare(name)), [])
        if not stretches or row.follows_gap or (is_labelled and not was_labelled):
            stretches.append(SheetGame([], date_cell, name))
        stretches[-1].rows.append(row)
        was_labelled = is_labelled
    for stretches in groups.values():
        rows = [row for stretch in stretches for row in stretch.rows]
        first, people = stretches[0], {row.person_cells for row in rows}
        # A gap, or the date given again, starts another game unless all could be one table's.
        are_whole = all(len(stretch.rows) >= MIN_PLAYERS for stretch in stretches)
        is_one = first.table and len(people) == len(rows) <= MAX_PLAYERS and not are_whole
        yield from [SheetGame(rows, first.date_cell, first.table)] if is_one else stretches


class _GameReader:
    def __init__(self, reading: SheetReading, game: SheetGame) -> None:
        self._reading, self._game = reading, game
        # Raised at the end, so that all of a game's questions are asked at once.
        self._undecided: Undecided | None = None

    def read(self, day_of: Callable[[str], date | None]) -> None:
        game = self._game
        seats = self._without_notes([(row, who) for row in game.rows if (who := self._person(row))])
        rows, people = [row for row, _who in seats], [who for _row, who in seats]
        if len(people) > MAX_PLAYERS:
            raise Refused(
                f"It has {len(people)} players. Give each game its own table or number, "
                "or leave an empty row between games."
            )
        game.people = people
        self._read_day(day_of)
        told = [self._told(row, person) for row, person in zip(rows, people, strict=True)]
        endings = set(self._meanings(game.rows, Meaning.ENDING))
        outcomes = [set(self._meanings([row], Meaning.WINNER)) for row in rows]
        stated = _SIDES.keys() & self._meanings(game.rows, Meaning.WINNER)
        named = self._named(rows)
        if self._undecided:
            raise self._undecided
        if len(endings) > 1:
            raise Refused("Its rows give different endings.")
        winner = _winner({_SIDES[side] for side in stated}, told, outcomes)
        ending = Ending(endings.pop()) if endings else None
        game.card = check_scorecard(told, winner=winner, ending=ending, named=named)

    def _without_notes(self, seats: list[tuple[SheetRow, Typed]]) -> list[tuple[SheetRow, Typed]]:
        """A note below a whole game would become one more player, whose side follows."""
        whole = list(takewhile(lambda seat: seat[0].all(Meaning.ROLE), seats))
        below = seats[len(whole) :]
        if not below or len(whole) < MIN_PLAYERS or any(r.all(Meaning.ROLE) for r, _ in below):
            return seats
        told = [self._told(*seat) for seat in whole]
        sides = [side or (role and ROLES[role].side) for _name, side, role in told]
        if sides.count(Side.EVIL) != EVIL_SEATS.get(len(whole)):
            return seats
        for row, person in below:
            question = f"Row {row.number}: “{person}” has no role or side. What is it?"
            if self._ask(f"played {person}", question, [("played", "A player")]) != _IGNORE:
                whole.append((row, person))
        return whole

    def _read_day(self, day_of: Callable[[str], date | None]) -> None:
        if not (cell := self._game.date_cell):
            raise Refused("It has no date.")
        try:
            self._game.day = day_of(cell)
        except Undecided as undecided:
            self._undecided = undecided
        if not (self._game.day or self._undecided):
            raise Refused(f"“{cell}” is not a date such as 2031-03-14.")

    def _person(self, row: SheetRow) -> Typed | None:
        try:
            person = person_in(row)
            if person is None and row.all(Meaning.ROLE):
                raise Refused("It has a role or side, but no player.")
        except Refused as refusal:
            raise Refused(f"Row {row.number}: {refusal}") from None
        return person

    def _told(self, row: SheetRow, person: Typed) -> Told:
        said = set(self._meanings([row], Meaning.ROLE))
        sides, roles = said & _SIDES.keys(), said - _SIDES.keys()
        if len(sides) > 1 or len(roles) > 1:
            raise Refused(f"Row {row.number} gives two roles, or both sides.")
        return Told(str(person), _SIDES[sides.pop()] if sides else None, next(iter(roles), None))

    def _meanings(self, rows: Sequence[SheetRow], column: Meaning) -> Iterator[str]:
        known, choices = _VOCABULARIES[column]
        for cell in (cell for row in rows for cell in row.all(column)):
            word = words.bare(cell)
            meaning = known().get(word) or self._ask(
                f"{column.name} {word}", f"{column}: what does “{cell}” mean?", choices()
            )
            if meaning != _IGNORE:
                yield meaning

    def _named(self, rows: Sequence[SheetRow]) -> list[int]:
        """By name in any row, or by a mark in their own."""
        marks = [words.winner_words().get(words.bare(row.text(Meaning.NAMED))) for row in rows]
        named = {seat for seat, mark in enumerate(marks) if mark == words.WON}
        for cell in dict.fromkeys(row.text(Meaning.NAMED) for row in self._game.rows):
            if words.winner_words().get(words.bare(cell)) not in (words.WON, words.LOST):
                for name in filter(None, map(str.strip, cell.replace("+", "&").split("&"))):
                    named.update(self._seats_called(name))
        return sorted(named)

    def _seats_called(self, name: str) -> list[int]:
        people, wanted, index = self._game.people, Typed.read(name), NameIndex()
        for seat, person in enumerate(people):
            index.add(person.bare_name, seat)
            index.add(person.username, seat)
        if len(seats := index.same(wanted.username or wanted.bare_name)) == 1:
            return seats
        choices = [(str(seat), str(person)) for seat, person in enumerate(people)]
        question = f"{self._game.place}: whom did the assassin name? It says “{name}”."
        answer = self._ask(f"named {self._game.place} {name}", question, choices)
        return [] if answer == _IGNORE else [int(answer)]

    def _ask(self, key: str, question: str, choices: Sequence[tuple[str, str]]) -> str:
        try:
            return self._reading.ask(key, question, [*choices, (_IGNORE, "Nothing: ignore it")])
        except Undecided as undecided:
            self._undecided = undecided
            return _IGNORE


def _winner(stated: set[Side], told: Sequence[Told], outcomes: Sequence[set[str]]) -> Side | None:
    """From the side that is given, and from whether each player won."""
    winners = set(stated)
    for (_name, side, role), outcome in zip(told, outcomes, strict=True):
        # A Lancelot's card does not say which side they ended on.
        if side := side or (ROLES[role].side if role and not ROLES[role].swaps_sides else None):
            winners |= {side} if words.WON in outcome else set()
            winners |= {side.other} if words.LOST in outcome else set()
    if len(winners) > 1:
        raise Refused("Its rows disagree about which side won.")
    return next(iter(winners), None)


def _choices(labels: Mapping[Side, object] | Mapping[Ending, object]) -> list[tuple[str, str]]:
    return [(key.value, str(label)) for key, label in labels.items()]


# By column: the words that are known, and what another can be said to mean.
_VOCABULARIES: dict[
    Meaning, tuple[Callable[[], dict[str, str]], Callable[[], list[tuple[str, str]]]]
] = {
    Meaning.ROLE: (
        words.role_words,
        lambda: [*_choices(SIDE_NAMES), *((key, role_name(key)) for key in ROLES)],
    ),
    Meaning.WINNER: (
        words.winner_words,
        lambda: [*_choices(WINNERS), (words.WON, "This player won"), (words.LOST, "They lost")],
    ),
    Meaning.ENDING: (words.ending_words, lambda: _choices(ENDINGS)),
}
