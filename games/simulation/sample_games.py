"""Plausible finished games in bulk, for the demo and the benchmarks."""

from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random
from string import ascii_uppercase

from django.utils import timezone

from games.models import Game, Group, NoticeKind, Vacancy
from games.models.setup import LIVE_PACE
from games.records.describing import describe
from games.records.format import (
    FormerHolder,
    Holder,
    NoticeRecord,
    Person,
    Played,
    SeatRecord,
)
from games.records.format.values import moment_text
from games.records.storing import BATCH, store_games
from games.rules.deal import MAX_PLAYERS, PRESETS, Options, TwoFails, build_deck
from games.rules.state import State
from games.rules.timeline import absences, timeline
from games.rules.variants.ladies import LADIES
from games.rules.view import view
from games.simulation.habits import play_by_habit
from games.wording.durations import HOUR

SOURCE = "simulated"
# Past this many games, the same play is dealt to other people on other days.
POOL = 2000

_SIZES = {5: 27, 6: 25, 7: 22, 8: 14, 9: 7, 10: 5}
_DECKS: dict[tuple[str, ...] | None, int] = {
    PRESETS["balanced"]: 58,
    PRESETS["mordred"]: 16,
    PRESETS["first_game"]: 10,
    PRESETS["lovers"]: 4,
    PRESETS["plain"]: 4,
    ("merlin", "guinevere", "good_lancelot", "assassin", "evil_lancelot"): 4,
    ("merlin", "cleric", "troublemaker", "trickster", "revealer"): 2,
    ("merlin", "percival", "lunatic", "brute"): 2,
    ("merlin", "percival", "morgana", "wraith"): 2,
}
# The Lady of the Lake is by far the most played.
_LADIES = (*[True] * 8, *LADIES)
# fmt: off
_FIRST_NAMES = (
    "Anna", "Ben", "Chloe", "David", "Elena", "Farid", "Grace", "Hugo", "Ines", "Jonas", "Kira",
    "Leo", "Maya", "Nikolai", "Olivia", "Pablo", "Quinn", "Rosa", "Sam", "Tara", "Umar", "Vera",
    "Wei", "Ximena", "Yusuf", "Zoe", "Amir", "Bianca", "Carlos", "Dina", "Emil", "Fiona", "Gabriel",
    "Hana", "Ivan", "Julia", "Kenji", "Leila", "Marco", "Nadia", "Oscar", "Priya", "Reza", "Sofia",
)
# fmt: on
_GROUP_TITLES = ("Friday Night Avalon", "Office Round Table", "Board Game Club", "Old Schoolmates")


def simulate_games(
    count: int,
    *,
    seed: int = 0,
    groups: int = 3,
    players: int = 36,
    days: int = 240,
    progress: Callable[[int], object] | None = None,
) -> list[Group]:
    """Store `count` more finished games, spread over the last `days` days, oldest first.

    Calls with the same `groups` and `players` share them. Returns the groups that played.
    `progress` is told how many games are stored so far.
    """
    if groups < 1 or players <= MAX_PLAYERS:
        raise ValueError(f"A simulation needs a group and at least {MAX_PLAYERS + 1} players.")
    earlier = Game.objects.filter(source=SOURCE).count()
    rng = Random(f"{seed} {earlier}")
    people = [_person(number) for number in range(players)]
    # Neighbouring groups share a few members.
    size = min(players, max(MAX_PLAYERS + 4, players // groups + 2))
    circles = [
        (_title(number), [people[(number * players // groups + n) % players] for n in range(size)])
        for number in range(groups)
    ]
    pool = [simulated_state(rng) for _ in range(min(count, POOL))]
    now = timezone.now().replace(microsecond=0)
    # Recent months are busier.
    ages = sorted((days * 24 * HOUR * rng.random() ** 1.4 for _ in range(count)), reverse=True)
    played_in: dict[Group | None, None] = {}
    for first in range(0, count, BATCH):
        batch = []
        for number in range(first, min(first + BATCH, count)):
            title, members = circles[int(groups * rng.random() ** 1.3)]
            finished = now - timedelta(seconds=int(ages[number]))
            played = _seat(pool[number % POOL], members, finished, rng)
            record = played.record
            record.id, record.source, record.group = str(earlier + number + 1), SOURCE, title
            batch.append(played)
        played_in |= {loaded.game.group: None for loaded in store_games(batch)}
        if progress:
            progress(first + len(batch))
    return sorted(filter(None, played_in), key=lambda group: group.pk)


def simulated_state(rng: Random) -> State:
    """One finished game of some size, deck and options."""
    (size,) = rng.choices(list(_SIZES), list(_SIZES.values()))
    (roles,) = rng.choices(list(_DECKS), list(_DECKS.values()))
    options = Options(
        lady=rng.random() < (0.4 if size >= 7 else 0.08) and rng.choice(_LADIES),
        excalibur=rng.random() < 0.05,
        targeting=rng.random() < 0.04,
        two_fails=TwoFails.FOURTH_AND_FIFTH if rng.random() < 0.04 else TwoFails.FOURTH,
        random_leader=rng.random() < 0.03,
        fifth_unvoted=rng.random() < 0.08,
        plot_cards=rng.random() < 0.05,
        merlin_sees_roles=rng.random() < 0.03,
        secret_votes=rng.random() < 0.03,
    )
    timeouts = 0.1 if rng.random() < 0.2 else 0
    # With chances of its own, one game's shuffles change no other game.
    return play_by_habit(build_deck(size, roles), options, Random(rng.random()), timeouts)


def _person(number: int) -> Holder:
    repeat, index = divmod(number, len(_FIRST_NAMES))
    initials = ""
    while repeat:
        repeat, letter = divmod(repeat - 1, len(ascii_uppercase))
        initials += f"{ascii_uppercase[letter]}."
    name = f"{_FIRST_NAMES[index]} {initials}".strip()
    return Holder(player=str(number + 1), name=name, called=name)


def _title(number: int) -> str:
    repeat, index = divmod(number, len(_GROUP_TITLES))
    return f"{_GROUP_TITLES[index]} {repeat + 1}" if repeat else _GROUP_TITLES[index]


def _seat(state: State, members: list[Holder], finished: datetime, rng: Random) -> Played:
    board = state.board
    spare, *seated = rng.sample(members, board.size + 1)
    seats = tuple(
        SeatRecord(player=each.player, name=each.name, called=each.called, role=role)
        for each, role in zip(seated, state.deal.roles, strict=True)
    )
    misses = _public_misses(state)
    for _step, position in misses:
        seats[position].misses += 1
    turn = rng.choice((LIVE_PACE, LIVE_PACE, LIVE_PACE, 2 * HOUR, 12 * HOUR))
    length = timedelta(seconds=int(board.step * (turn / 5 or 80) * rng.uniform(0.6, 1.5)))
    record = describe(state, id="?", started=finished - length, finished=finished, seats=seats)
    record.turn_seconds, record.host = turn, Person(seated[0].player, seated[0].name)
    is_replaced = misses and misses[0][0] < board.step and rng.random() < 0.3
    # The seat's claims are all its first holder's.
    if is_replaced and all(claim.seat != misses[0][1] for claim in board.claims):
        step, position = misses[0]
        seat = seats[position]
        seat.misses -= 1
        former = FormerHolder(spare.player, spare.name, called=spare.called, until_step=step)
        former.misses, former.vacancy = 1, Vacancy.ABSENT
        seat.replaced = (former,)
        at = moment_text(finished - length + length * step / board.step)
        record.notices = (NoticeRecord(at, step, NoticeKind.SUBSTITUTED, position),)
    return Played(record, state)


def _public_misses(state: State) -> list[tuple[int, int]]:
    """For each deadline missed in public: the step after it, and the seat."""
    missed = absences(timeline(view(state)))
    return [(absence.step + 1, absence.seat) for absence in missed if not absence.is_secret]
