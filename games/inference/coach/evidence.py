"""The facts that a judgement rests on, each true of what the seat had seen."""

from collections.abc import Collection, Iterator
from itertools import islice

from games.inference.coach.judgement import Clue, Fact
from games.inference.coach.standpoint import Standpoint
from games.rules.roles import Sight

# A smaller change in the side's chance of winning is not worth a word.
NOTICEABLE = 0.01
SUSPECT = 0.55


def against_team(at: Standpoint, team: Collection[int], quest: int) -> list[Clue]:
    """The strongest reason for a Good player to doubt it, if there is one."""
    return list(islice(_doubts(at, team, quest), 1))


def for_team(at: Standpoint, team: Collection[int]) -> list[Clue]:
    is_unstained = not any(_failed_quests(at, seat) for seat in team if seat != at.seat)
    return [Clue(Fact.NOBODY_FAILED)] if is_unstained and False in at.board.results else []


def known_as_evil(at: Standpoint, seats: Collection[int]) -> Iterator[Clue]:
    for seat in sorted(at.known_evil.intersection(seats)):
        yield Clue(Fact.SEEN_EVIL if seat in at.view.seen_as_evil else Fact.PROVEN_EVIL, (seat,))


def chance_of_safety(at: Standpoint, quest: int, chance: float) -> Clue:
    takes_two = at.board.fails_needed(quest) > 1
    return Clue(Fact.CHANCE_UNDER_TWO if takes_two else Fact.CHANCE_CLEAN, chance=chance)


def could_it_fail(at: Standpoint, team: Collection[int], quest: int, safety: float) -> Clue:
    """For an Evil player, who mostly knows."""
    if len(at.known_evil.intersection(team)) >= at.board.fails_needed(quest):
        return Clue(Fact.COULD_FAIL)
    if safety > 1 - 1e-6:
        return Clue(Fact.COULD_NOT_FAIL)
    return Clue(Fact.CHANCE_COULD_FAIL, chance=1 - safety)


def at_stake(at: Standpoint) -> list[Clue]:
    good, evil = (at.board.needs_one(success=each) for each in (True, False))
    if evil:
        return [Clue(Fact.LAST_QUEST if good else Fact.EVIL_NEEDED_ONE)]
    return [Clue(Fact.GOOD_NEEDED_ONE)] if good else []


def change_of_side(at: Standpoint) -> list[Clue]:
    """Without it, a Good Lancelot would be praised for a Fail with no word of why."""
    if at.view.me.side is at.mind.role.side:
        return []
    return [Clue(Fact.TURNED_EVIL if at.is_evil else Fact.TURNED_GOOD)]


def cover(at: Standpoint, gain: float, exposure: float) -> list[Clue]:
    """What a move did to the seat's cover, given what it gained and exposed beside the other."""
    shown, hid = (
        (Fact.SHOWED_EVIL, Fact.HID_EVIL) if at.is_evil else (Fact.SHOWED_MERLIN, Fact.HID_MERLIN)
    )
    if exposure > NOTICEABLE:
        return [Clue(shown)] + [Clue(Fact.WORTH_THE_RISK)] * (gain - exposure > NOTICEABLE)
    if exposure < -NOTICEABLE:
        return [Clue(hid)] + [Clue(Fact.TOO_DEAR)] * (gain - exposure < -NOTICEABLE)
    return []


def _doubts(at: Standpoint, team: Collection[int], quest: int) -> Iterator[Clue]:
    board, others = at.board, [seat for seat in team if seat != at.seat]
    yield from known_as_evil(at, others)
    if board.fails_needed(quest) == 1:
        good_seats = board.size - board.rulebook.evil_seats[board.size]
        if len(others) == good_seats:
            yield Clue(Fact.LEFT_OUT)
        for turn in at.turns:
            if turn.result and not turn.result.succeeded and set(turn.result.team) <= set(team):
                yield Clue(Fact.FAILED_BEFORE, number=turn.result.quest + 1)
    seen = at.view.me.sees
    if at.mind.role.sees is Sight.MERLIN and len(seen) == 2 and set(seen) <= set(team):
        yield Clue(Fact.BOTH_MERLINS, seen)
    suspect = max(others, key=lambda seat: at.belief.evil[seat])
    if count := _failed_quests(at, suspect):
        kind = Fact.ON_BOTH_FAILED_QUESTS if count > 1 else Fact.ON_A_FAILED_QUEST
        yield Clue(kind, (suspect,))
    if at.belief.evil[suspect] >= SUSPECT:
        yield Clue(Fact.CHANCE_EVIL, (suspect,), at.belief.evil[suspect])


def _failed_quests(at: Standpoint, seat: int) -> int:
    results = (turn.result for turn in at.turns if turn.result)
    return sum(seat in result.team and not result.succeeded for result in results)
