"""Whatever a computer says was true when it moved. The judge here shares no code with it."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games.inference.talk.holders import Occupant
from games.inference.talk.reasons import Point
from games.inference.talk.speeches import MOST_SPEAKERS, MOST_SPEECHES, Stance, speeches
from games.rules.board import CardShown, ExcaliburUsed, LancelotDrawn, QuestPlayed, Revealed, Voted
from games.rules.roles import Side
from games.rules.state import glimpse_in
from tests.support.games.rules import random_game

EVERY_STEP = range(1000)
# The rest are held against a player, who is then either on a rejected team or off a backed one.
AGAINST = {Point.HOLDS_FAILED_TEAM, Point.DROPS_WINNER, Point.UNTRIED}
AGAINST |= {Point.NOT_ON_IT, Point.FIRST_TEAM}
MARKS = {Point.REVEALED, Point.CALLED_ME_EVIL, Point.I_CALLED_EVIL, Point.CALLED_EVIL}
MARKS |= {Point.ON_BOTH_FAILED, Point.FAILED_WITH_ME, Point.ON_FAILED, Point.ON_QUEST_WITH_FAIL}
MARKS |= {Point.LED_FAILED, Point.BACKED_FAILED}


@cache
def games():
    """With people, computers, and substitutes of both kinds."""
    played = []
    for seed in range(150):
        states, rng = random_game(seed, claims=0.3), Random(seed)
        board = states[-1].board
        holders = [Occupant(seat, 0, rng.random() < 0.7) for seat in board.seats]
        late = [each.seat for each in holders if not each.is_computer and rng.random() < 0.7]
        steps = sorted(rng.randint(1, board.step) for _ in late)
        holders += [Occupant(*each, rng.random() < 0.5) for each in zip(late, steps, strict=True)]
        played.append((states, holders, speeches(board, holders, EVERY_STEP)))
    return played


class Judge:
    """Reads the states that the game went through, up to the speech's step."""

    def __init__(self, states, holders, step):
        during = [state.board for state in states if state.board.step == step]
        self.board, self.claims = during[0], during[-1].claims
        self.after = next(state.board for state in states if state.board.step > step)
        self.holders = {each.seat: each for each in holders if each.from_step <= step}
        self.events = [
            (before.board.step, event)
            for before, now in pairwise(states)
            if before.board.step < step
            for event in now.board.history[len(before.board.history) :]
        ]
        self.vote = next(iter(self.after.history[len(self.board.history) :]), None)
        if self.board.options.secret_votes and isinstance(self.vote, Voted):
            self.vote = self.vote.sealed()
        self.proposal = self.board.proposal or self.after.proposal
        self.team = set(self.proposal.team)

    def all(self, kind):
        return [(step, event) for step, event in self.events if isinstance(event, kind)]

    def quest(self, number):
        """Its result and vote, if it can be relied on: no flip, and the Lancelots as now."""
        (index,) = (i for i, (_, e) in enumerate(self.events) if getattr(e, "quest", -1) == number)
        step, vote = next(each for each in self.events[index::-1] if isinstance(each[1], Voted))
        before = self.events[index - 1][1]
        assert not (isinstance(before, ExcaliburUsed) and before.target is not None)
        assert self.is_unswapped_since(index)
        return self.events[index][1], vote, step

    def is_unswapped_since(self, index):
        return sum(event == LancelotDrawn(True) for _, event in self.events[index:]) % 2 == 0

    def did(self, seats, step):
        return all(self.holders[seat].from_step <= step for seat in seats)

    def went(self, seats, number):
        result, _vote, step = self.quest(number)
        return {*seats} <= {*result.team} and self.did(seats, step)

    def announced(self, by, about, side):
        checks = [(s, seen) for s, e in self.events if (seen := glimpse_in(e, self.board.options))]
        last = {claim.check: claim for claim in self.claims}
        return any(
            (seen.seat, seen.about, said.side) == (by, about, side)
            and (said.step < self.board.step or self.holders[by].is_computer)
            and self.did([by, about], step)
            for number, (step, seen) in enumerate(checks)
            if (said := last.get(number)) and not seen.source.shows_card
        )

    def is_true(self, me, ground):
        point, about, number, other = ground
        team, attempt = self.team, self.board.rejections + 1
        played = [event for _, event in self.all(QuestPlayed)]
        failed = [each for each in played if not each.succeeded]
        on_failed = {seat for each in failed for seat in each.team}
        is_new = all(about not in each.team for each in played)
        result, vote, step = (None, None, None) if number is None else self.quest(number)
        lost, won = result in failed, result is not None and result.fails == 0
        return {
            Point.FIFTH_TEAM: lambda: attempt == 5,
            Point.FOURTH_TEAM: lambda: attempt == 4,
            Point.FIRST_TEAM: lambda: attempt == 1,
            Point.REVEALED: lambda: any(
                event.seat == about and not getattr(event, "success", False)
                for _, event in self.all(Revealed | CardShown)
            ),
            Point.HOLDS_FAILED_TEAM: lambda: (
                lost and self.went(result.team, number) and team >= {*result.team}
            ),
            Point.CALLED_ME_EVIL: lambda: self.announced(about, me, Side.EVIL),
            Point.I_CALLED_EVIL: lambda: self.announced(me, about, Side.EVIL),
            Point.CALLED_EVIL: lambda: self.announced(other, about, Side.EVIL),
            Point.I_CALLED_GOOD: lambda: about in team and self.announced(me, about, Side.GOOD),
            Point.CALLED_GOOD: lambda: about in team and self.announced(other, about, Side.GOOD),
            Point.ON_BOTH_FAILED: lambda: [self.went([about], e.quest) for e in failed] == [1, 1],
            Point.FAILED_WITH_ME: lambda: (
                lost and len(result.team) == 2 and self.went([me, about], number)
            ),
            Point.ON_FAILED: lambda: lost and self.went([about], number),
            Point.ON_QUEST_WITH_FAIL: lambda: result.fails == 1 and self.went([about], number),
            Point.LED_FAILED: lambda: (
                lost
                and vote.proposal.leader == about
                and self.did([about], step - (not vote.unvoted))
            ),
            Point.BACKED_FAILED: lambda: (
                lost and about in vote.approved_by and self.did([about], step)
            ),
            Point.ALL_SUCCEEDED: lambda: won and self.went(team, number),
            Point.KEEPS_WINNERS: lambda: (
                won and self.went(result.team, number) and team >= {*result.team}
            ),
            Point.NONE_FAILED: lambda: failed and not team & on_failed,
            Point.NO_OTHER_FAILED: lambda: team & on_failed == {me},
            Point.DROPS_WINNER: lambda: won and about not in team and self.went([about], number),
            Point.HAS_WINNER: lambda: won and about in team and self.went([about], number),
            Point.TAKES_TWO_FAILS: lambda: self.board.fails_needed(self.proposal.quest) == 2,
            Point.ONE_SWAP: lambda: (
                attempt > 1
                and other in team
                and team ^ {*self.all(Voted)[-1][1].proposal.team} == {about, other}
            ),
            Point.UNTRIED: lambda: about in team and is_new,
            Point.TRIES_OUT: lambda: about in team and is_new,
            Point.NOT_ON_IT: lambda: me not in team,
            Point.ON_IT: lambda: me in team,
            Point.NO_QUEST_YET: lambda: not played,
        }[point]()

    def stance_of(self, seat):
        if not self.board.proposal:
            return Stance.LEADS if seat == self.board.leader else None
        # A sealed vote names no secret voter, so one who speaks has no stance.
        if seat in self.vote.rejected_by:
            return Stance.REJECTS
        return Stance.APPROVES if seat in self.vote.approved_by else None


def test_every_kind_of_reason_is_true_and_supports_a_computer_s_own_move():
    heard = set()
    for states, holders, said in games():
        for step, speakers, stance, ground in said:
            judge, rejects = Judge(states, holders, step), stance is Stance.REJECTS
            heard.add(ground.point)
            for me in speakers:
                assert judge.holders[me].is_computer
                assert judge.did([me], step - (stance is not Stance.LEADS))
                assert judge.stance_of(me) is stance
                assert judge.is_true(me, ground), (step, me, ground)
                assert me not in (ground.about, ground.other)
            if ground.point in MARKS:
                assert (ground.about in judge.team) == rejects
            else:
                assert (ground.point in AGAINST) == rejects
    assert heard == set(Point)


def test_little_is_said_and_nothing_twice_about_one_quest():
    for states, _holders, said in games():
        quests_before = {state.board.step: state.board.quests_played for state in states}
        lines = [(quests_before[each.step], each.ground) for each in said]
        assert len(lines) == len(set(lines))
        for step in {each.step for each in said}:
            speakers = [each.speakers for each in said if each.step == step]
            assert len(speakers) <= MOST_SPEECHES
            assert max(map(len, speakers)) <= MOST_SPEAKERS
            assert len({seat for line in speakers for seat in line}) == sum(map(len, speakers))


@pytest.mark.parametrize("number", range(12))
def test_a_reason_is_given_once_its_move_is_public_and_never_changes(number):
    states, holders, said = games()[number]
    for board in (state.board for state in states):
        seated = [each for each in holders if each.from_step <= board.step]
        assert speeches(board, seated, EVERY_STEP) == [s for s in said if s.step < board.step]
        newest = [each for each in said if each.step == board.step - 1]
        assert speeches(board, seated, [board.step - 1]) == newest
