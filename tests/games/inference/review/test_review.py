import pytest

from games.inference import review
from games.inference.decisions import GameIsLive
from games.replay.rebuilding import steps_of
from games.rules.board import QuestPlayed, Voted
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, Inspect, PlayCard
from games.rules.roles import Side
from tests.support.games.rules import claim, new_game, propose, quest, random_game, vote


def merlin_alone_rejects_evil():
    """Merlin, in seat 0, is the only one against both teams that have an Evil member."""
    state = quest(new_game("merlin servant servant assassin minion"))
    for team in ([0, 1, 3], [0, 4]):
        state = vote(propose(state, team), approve=[1, 2, 3, 4])
        for seat in team:
            state = apply(state, PlayCard(seat, True))
    return apply(state, Assassinate(3, (1,)))


def last_verdict(steps):
    return review.verdict(steps[-1])


@pytest.mark.parametrize(
    "analyse",
    [review.suspicion_by_step, review.turning_point, review.merlin_guess, last_verdict],
)
def test_a_live_game_is_refused(analyse):
    awaiting_the_assassin = quest(quest(quest(new_game())))
    for state in (new_game(), awaiting_the_assassin):
        with pytest.raises(GameIsLive):
            analyse([state])


@pytest.mark.parametrize("seed", range(25))
def test_any_game_can_be_reviewed_even_if_called_off(seed):
    states = random_game(seed, claims=0.2)
    for final in (states[-1], flow.end(states[len(states) // 3], None)):
        steps = steps_of(final)
        chart = review.suspicion_by_step(steps, seed % 5)
        assert len(chart) == len(steps)
        for state, chances in zip(steps, chart, strict=True):
            evil = review.evil_seats(state)
            assert sum(chances) == pytest.approx(len(evil))
            assert chances[seed % 5] == pytest.approx(float(seed % 5 in evil))
        if point := review.turning_point(steps):
            assert steps[point.step].board.history.count(point.event) > steps[
                point.step - 1
            ].board.history.count(point.event)
        guess = review.merlin_guess(steps)
        assert (guess and guess.seat) == review.verdict(final).merlin
        assert (guess is None) == ("merlin" not in final.deal.roles)


def test_a_game_called_off_before_any_vote_has_no_turning_point():
    assert review.turning_point(steps_of(flow.end(new_game(), None))) is None


def test_words_alone_are_no_turning_point():
    state = propose(claim(claim(new_game(), 1, "percival"), 4, "percival"))
    assert review.turning_point(steps_of(flow.end(state, None))) is None


def test_what_is_said_in_a_step_is_not_put_down_to_its_move():
    state = apply(quest(quest(new_game(lady=True))), Inspect(4, 0))
    state = vote(claim(propose(state), 4, check=0, side=Side.EVIL), approve=())
    steps = steps_of(flow.end(state, None))
    point, chart = review.turning_point(steps), review.suspicion_by_step(steps)
    assert isinstance(point.event, QuestPlayed | Voted)
    assert (point.before, point.after) != (chart[-3][point.seat], chart[-2][point.seat])


def test_two_fails_from_a_team_of_two_are_the_turning_point():
    state = quest(quest(new_game()), team=[0, 1, 2])
    state = quest(state, fails=[3, 4])
    final = apply(quest(state, team=[0, 1, 2]), Assassinate(3, (1,)))
    point = review.turning_point(steps_of(final))
    assert point.event == QuestPlayed(2, (3, 4), fails=2, succeeded=False)
    assert point.seat in (3, 4)
    assert point.before < point.after == pytest.approx(1)
    assert review.verdict(final).evil == (3, 4)


def test_lone_votes_against_evil_give_merlin_away():
    final = merlin_alone_rejects_evil()
    guess = review.merlin_guess(steps_of(final))
    assert (guess.seat, guess.right) == (0, True)
    assert [(tell.approved, tell.evil_aboard) for tell in guess.tells[:2]] == [
        (False, (3,)),
        (False, (4,)),
    ]
    assert all(steps_of(final)[tell.step].board.history[-1] == tell.vote for tell in guess.tells)
