"""What holds for every review, whatever the deck, the options and the play."""

from itertools import permutations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.inference.coach.judgement import Fact, Grade
from games.inference.coach.reviewing import judge, review
from games.inference.decisions import decisions
from games.replay.rebuilding import steps_of
from games.rules.board import Ending, Phase, QuestPlayed
from games.rules.engine import flow
from games.rules.engine.play import apply, enter
from games.rules.moves import Assassinate, Propose
from games.rules.roles import Side
from games.rules.view import view
from tests.support.games.rules import new_game, quest, random_game, random_move

seeds, seats = st.integers(0, 2**32), st.integers(0, 4)


def played_out(state, rng):
    while state.board.phase is not Phase.OVER:
        state = apply(state, random_move(state, rng))
    return state


def twin_of(state, seat, rng):
    """Two other cards change places, if the seat cannot tell and no Fail is then a Good one's."""
    spared = {seat, *state.duty_holders, *(s for cards in state.cards for s in cards.failed_by)}
    spared |= {each.about for each in state.insights}
    pairs = list(permutations(set(state.board.seats) - spared, 2))
    for one, other in rng.sample(pairs, len(pairs)):
        roles = list(state.deal.roles)
        roles[one], roles[other] = roles[other], roles[one]
        twin = replace(state, deal=replace(state.deal, roles=tuple(roles)))
        is_plain = not any(
            state.role(each).must_fail or state.role(each).revealed_after_fails
            for each in (one, other)
        )
        if is_plain and twin != state and view(twin, seat) == view(state, seat):
            return twin
    return state


@settings(max_examples=25)
@given(seeds, seats)
def test_twin_games_get_the_same_judgements_however_they_go_on(seed, seat):
    states, rng = random_game(seed, claims=0.1), Random(seed)
    fork = rng.choice(states[:-1])
    finals = (states[-1], played_out(twin_of(fork, seat, rng), rng))
    ours, theirs = (
        [judge(each) for each in decisions(steps_of(final), seat) if each.step < fork.board.step]
        for final in finals
    )
    assert ours == theirs


def test_a_good_team_is_praised_alike_whether_it_wins_or_loses():
    def proposal_judged(roles, fails):
        state = quest(new_game(roles), fails=[4], team=(0, 4))
        state = quest(quest(state, team=(0, 1, 2)), team=(0, 1))
        state = quest(state.with_board(leader=0), fails=fails, team=(0, 1, 2))
        made = decisions(steps_of(flow.end(state, None)), 0)
        return judge([each for each in made if isinstance(each.move, Propose)][-1])

    won = proposal_judged("servant merlin servant assassin minion", [])
    lost = proposal_judged("servant merlin assassin servant minion", [2])
    assert won == lost
    assert lost.grade is Grade.GOOD


def test_an_assassin_who_missed_is_judged_as_one_who_hit():
    def last_judged(roles):
        final = apply(quest(quest(quest(new_game(roles)))), Assassinate(3, (0,)))
        return final.board.ending, review(decisions(steps_of(final), 3))[-1]

    hit = last_judged("merlin servant servant assassin minion")
    missed = last_judged("servant merlin servant assassin minion")
    assert (hit[0], missed[0]) == (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED)
    assert hit[1] == missed[1]
    assert hit[1].decision.move == Assassinate(3, (0,))


@settings(max_examples=25)
@given(seeds, seats)
def test_the_better_move_is_legal_and_the_evidence_is_true(seed, seat):
    steps = steps_of(random_game(seed, claims=0.1)[-1])
    for each in filter(None, map(judge, decisions(steps, seat))):
        state = steps[each.decision.step - 1]
        assert each.weight >= 0
        assert each.clues
        assert (each.better is not None) == (each.grade is Grade.MISTAKE)
        if each.better:
            assert each.better != each.decision.move
            assert enter(state, each.better) != state
        for clue in each.clues:
            assert -1e-6 <= clue.chance <= 1 + 1e-6
            assert is_true(clue, state, each.decision.move), clue


def is_true(clue, state, move):
    board = state.board
    evil = {seat for seat in board.seats if state.side(seat) is Side.EVIL}
    played = (event for event in board.history if isinstance(event, QuestPlayed))
    failed = [set(event.team) for event in played if not event.succeeded]
    offer = move if isinstance(move, Propose) else board.proposal
    match clue.kind:
        case Fact.SEEN_EVIL | Fact.PROVEN_EVIL | Fact.FELLOW_ABOARD | Fact.LADY_KEPT:
            return evil.issuperset(clue.seats)
        case Fact.ON_A_FAILED_QUEST | Fact.ON_BOTH_FAILED_QUESTS:
            count = sum(clue.seats[0] in team for team in failed)
            return count == (1 if clue.kind is Fact.ON_A_FAILED_QUEST else 2)
        case Fact.NOBODY_FAILED:
            return not any(team & (set(offer.team) - {move.seat}) for team in failed)
        case Fact.COULD_FAIL | Fact.COULD_NOT_FAIL | Fact.LEFT_OUT | Fact.BOTH_MERLINS:
            needed = 1 if clue.kind is Fact.BOTH_MERLINS else board.fails_needed(offer.quest)
            return (len(evil & set(offer.team)) >= needed) != (clue.kind is Fact.COULD_NOT_FAIL)
    return True


@settings(max_examples=15)
@given(seeds, seats, st.floats(0, 1))
def test_a_review_has_the_worst_mistake_and_praise_even_if_called_off(seed, seat, share):
    states = random_game(seed)
    last = states[round(share * (len(states) - 1))]
    made = decisions(steps_of(last if last.board.ending else flow.end(last, None)), seat)
    judged, picked = list(filter(None, map(judge, made))), review(made)
    assert min(len(judged), 2) <= len(picked) <= 3
    assert picked == sorted(picked, key=lambda each: each.decision.step)
    for grade in (Grade.MISTAKE, Grade.GOOD):
        heaviest = max((each.weight for each in judged if each.grade is grade), default=None)
        assert heaviest is None or heaviest in [e.weight for e in picked if e.grade is grade]
