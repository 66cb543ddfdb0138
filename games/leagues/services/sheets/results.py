"""A sheet of games played in person, of which only the new ones are added."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import User

from games.jobs.queuing import queue_job
from games.leagues.files.reading import PERSON, Meaning, SheetReading, Undecided
from games.leagues.models import Result, RoundTable, Season
from games.leagues.services.in_person.checks import require_within
from games.leagues.services.in_person.open_tables import OpenTables, are_mostly_the_same
from games.leagues.services.in_person.values import as_told
from games.leagues.services.people.entries import enter_listed
from games.leagues.services.people.spelling import NameIndex, name_key
from games.leagues.services.people.typed import Typed
from games.leagues.services.sheets.adding import AddSheetResults, GameToAdd
from games.leagues.services.sheets.already_here import GameKey, stored_games
from games.leagues.services.sheets.game_rows import SheetGame, games_in
from games.leagues.services.sheets.plan import Meant, SheetPlan, counted
from games.models import Job
from games.refused import Refused
from games.rules.roles import Side
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import role_name

_YES, _NO = "yes", "no"


@dataclass
class PlannedGame:
    game: SheetGame
    # By seat: each one's place among the sheet's people, and whom that means.
    numbers: list[int]
    meant: list[Meant]
    problem: Refused | None
    stored_as: Result | None = None
    closes: RoundTable | None = None

    @property
    def is_new(self) -> bool:
        return not (self.problem or self.stored_as)

    @property
    def is_undecided(self) -> bool:
        return isinstance(self.problem, Undecided)

    @property
    def players(self) -> list[int]:
        seats = zip(self.numbers, self.meant, strict=True)
        return [each.player or -1 - number for number, each in seats]

    @property
    def key(self) -> GameKey:
        day, card = self.game.day, self.game.card
        assert day is not None
        assert card is not None
        return GameKey(day, frozenset(zip(self.players, card.sides, strict=True)), card.winner)

    def outcome(self) -> tuple[str, str]:
        card = self.game.card
        assert card is not None
        named = " and ".join(self.meant[seat].name for seat in card.named)
        ending = f"{ENDINGS[card.ending] if card.ending else ''} {named and f'Named: {named}.'}"
        return str(WINNERS[card.winner]), ending.strip()

    def sides(self) -> dict[Side, list[tuple[Meant, str]]]:
        card = self.game.card
        assert card is not None
        seats = list(zip(self.meant, card.roles, card.sides, strict=True))
        return {
            side: [
                (each, role_name(role) if role else "") for each, role, on in seats if on is side
            ]
            for side in Side
        }


class ResultsPlan(SheetPlan):
    title = "Results from a spreadsheet"
    meanings = (
        *(Meaning.DATE, Meaning.TABLE, *PERSON),
        *(Meaning.ROLE, Meaning.WINNER, Meaning.ENDING, Meaning.NAMED),
    )
    is_roster = False

    def __init__(self, season: Season, reading: SheetReading) -> None:
        super().__init__(season, reading)
        self._games = games_in(reading)
        # Each spelling once, and the places in that list of each game's players.
        self.people, self._numbers, places = [], list[list[int]](), dict[object, int]()
        for game in self._games:
            self._numbers.append([])
            for person in game.people:
                if (spelling := _spelling(person)) not in places:
                    places[spelling] = len(self.people)
                    self.people.append(person)
                self._numbers[-1].append(places[spelling])

    def foresee(self, meant: Sequence[Meant | None]) -> None:
        self._meant = list(filter(None, meant))
        same_as = self._new_guests_spelt_twice()
        self.games = []
        for game, places in zip(self._games, self._numbers, strict=True):
            numbers = [same_as.get(number, number) for number in places]
            planned = PlannedGame(game, numbers, [self._meant[n] for n in numbers], game.problem)
            planned.problem = planned.problem or self._problem_with(planned)
            self.games.append(planned)
        self._find_stored()
        self._find_tables()
        self.new = [each for each in self.games if each.is_new]
        self.known = [each for each in self.games if each.stored_as]
        self.waiting = [each for each in self.games if each.is_undecided]
        self.refused = [each for each in self.games if each.problem and not each.is_undecided]
        players = {player for each in self.games for player in each.players}
        self.people_count, self.guest_count = len(players), sum(each < 0 for each in players)

    @property
    def action(self) -> str:
        count = len(self.new) + len(self.waiting)
        return f"Add {counted(count, 'game', 'games')}" if count else ""

    @property
    def gist(self) -> object:
        return [(each.game.place, each.game.day, each.game.card, each.closes) for each in self.new]

    def store(self, by: User) -> Job:
        # Someone who is only in a game that is left out does not become a guest.
        numbers = sorted({number for each in self.new for number in each.numbers})
        player_of = dict(zip(numbers, self.settle(self._meant[n] for n in numbers), strict=True))
        enter_listed(self.season, [player_of[n] for n in numbers if not self._meant[n].player])
        alike, games = Counter[GameKey](), []
        for each in sorted(self.new, key=lambda each: each.key.day):
            assert each.game.card is not None
            told = as_told(each.key.day, [player_of[n] for n in each.numbers], each.game.card)
            earlier = len(self._stored.get(each.key, ())) + alike[each.key]
            games.append(
                GameToAdd(each.game.place, told, each.closes.pk if each.closes else None, earlier)
            )
            alike[each.key] += 1
        return queue_job(AddSheetResults(self.season.pk, games), owner=by)

    def _new_guests_spelt_twice(self) -> dict[int, int]:
        """Such as "Pat (guest)" and then "Pat": from the later one's number to the first's."""
        firsts, same_as = dict[str, int](), {}
        for number, each in enumerate(self._meant):
            typed = each.match.typed
            if each.player is None and not (typed.username or typed.telegram_id):
                same_as[number] = firsts.setdefault(name_key(typed.bare_name), number)
        alike = self._new_guests_alike(same_as)
        return alike | {number: alike.get(first, first) for number, first in same_as.items()}

    def _new_guests_alike(self, same_as: dict[int, int]) -> dict[int, int]:
        """Such as "Pat" and "Pat Rowe", if they share no game and the organiser says so."""
        games = defaultdict(set)
        for at, numbers in enumerate(self._numbers):
            for number in numbers:
                games[same_as.get(number, number)].add(at)
        new = [n for n in games if not (self._meant[n].player or self._meant[n].is_unclear)]
        kept, alike = NameIndex(), {}
        # The fullest spelling is kept.
        for number in sorted(new, key=lambda n: (n in same_as, -len(self._meant[n].name))):
            name, bare = self._meant[number].name, self._meant[number].match.typed.bare_name
            like = kept.alike(bare) if number in same_as else []
            choices = [n for n in like if games[n].isdisjoint(games[number])]
            answer = _NO
            if choices:
                options = [(str(n), f"The same as {self._meant[n].name}") for n in choices]
                with suppress(Refused):
                    question = f"“{name}” is like another new name. Who is it?"
                    answer = self.reading.ask(
                        f"{name} {options}", question, [*options, (_NO, "Someone else")]
                    )
            if answer == _NO:
                kept.add(bare, number)
            else:
                alike[number] = int(answer)
                games[alike[number]] |= games[number]
        return alike

    def _problem_with(self, planned: PlannedGame) -> Refused | None:
        players = planned.players
        for player, each in zip(players, planned.meant, strict=True):
            if players.count(player) > 1:
                return Refused(f"{each.name} is at this table twice.")
        try:
            require_within(self.season, planned.key.day)
        except Refused as refusal:
            return refusal
        return None

    def _find_stored(self) -> None:
        games = [each for each in self.games if each.is_new]
        days = [each.key.day for each in games]
        self._stored = stored_games(self.season, min(days), max(days)) if days else {}
        unclaimed = {key: list(results) for key, results in self._stored.items()}
        for each in games:
            if results := unclaimed.get(each.key):
                each.stored_as = results.pop(0)
        # The sheet, or the game, may have been corrected since it was added.
        others: dict[date, list[tuple[set[int], Result]]] = defaultdict(list)
        for key, results in unclaimed.items():
            others[key.day] += [(key.players, result) for result in results]
        for each in filter(lambda each: each.is_new, games):
            own, on_day = each.players, others[each.key.day]
            if like := next((it for it in on_day if are_mostly_the_same(it[0], own)), None):
                game = f"game {like[1].game_id}"
                question = f"{game}, of the same day, has these players or most of them."
                yes, no = f"It is {game}: leave that as it is", "It is another game: add it"
                if self._agrees(each, f"game {like[1].pk}", question, yes, no):
                    each.stored_as = like[1]
                    on_day.remove(like)

    def _find_tables(self) -> None:
        tables, games = OpenTables(self.season), [each for each in self.games if each.is_new]
        for or_most in (False, True):
            for each in filter(lambda each: not each.closes, games):
                if (table := tables.of(each.players, each.key.day, or_most=or_most)) is None:
                    continue
                question = f"most of them were drawn at {table}."
                yes, no = "It is that table’s game: close it", "It is another game"
                if not or_most or self._agrees(each, f"table {table.pk}", question, yes, no):
                    each.closes = table
                    tables.take(table)

    def _agrees(self, planned: PlannedGame, about: str, question: str, yes: str, no: str) -> bool:
        place = planned.game.place
        try:
            choices = [(_YES, yes), (_NO, no)]
            return self.reading.ask(f"{about} {place}", f"{place}: {question}", choices) == _YES
        except Refused as refusal:
            planned.problem = refusal
            return False


def _spelling(person: Typed) -> object:
    return (
        person.telegram_id
        or person.username
        or (name_key(person.bare_name), person.is_called_guest)
    )
