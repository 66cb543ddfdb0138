"""Clear-cut positions. Seats: 0 Merlin, 1 Percival, 2 a servant, 3 the Assassin, 4 Morgana."""

from random import Random

import pytest
from msgspec.structs import replace

from games.inference.computer import choose_ahead, choose_claim
from games.inference.computer.cards import fail_chance
from games.inference.computer.mind import Mind
from games.inference.computer.teams import approval_chance
from games.inference.level import Level
from games.rules.board import PlotGiven, PlotsDrawn
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Flip, Inspect, KeepPlot, PlayCard, PlayPlot
from games.rules.variants.ladies import OtherLady
from games.rules.variants.plots import PLOT_CARDS, Effect, Occasion
from games.rules.view import view
from tests.games.inference.computer.test_powers import moves, targets
from tests.support.games.rules import (
    SEVEN,
    give,
    keep_plot,
    new_game,
    play_plot,
    propose,
    quest,
    reject,
    vote,
)


def mind(state, seat):
    return Mind(view(state, seat), Random(0), Level.STRONG)


def failed(times=1, **options):
    """The servant knows the Assassin for Evil. At two, Good has won a quest as well."""
    state = quest(new_game(plot_cards=True, **options), fails=[3], team=(2, 3))
    if times == 2:
        state = quest(quest(state, team=(0, 1, 2)), fails=[3], team=(2, 3))
    return state


def handed(state, card, holder):
    leader = state.board.leader
    state = state.announcing(PlotsDrawn(leader, (card,)))
    return state.announcing(PlotGiven(leader, card, holder))


def giving(card, leader):
    state = new_game(plots=f"ambush {card}")
    state = apply(state, replace(moves(state)[0], target=1))
    state = quest(state.with_board(leader=(leader - 1) % 5), fails=[3], team=(2, 3))
    return keep_plot(state)


def test_powers_go_to_the_trusted_and_charge_to_the_suspected():
    assert targets(giving("charge", 2)) == {3}
    assert 3 not in targets(giving("king_returns", 2))


def test_a_leader_shows_their_strength_to_someone_who_looks_good():
    state = give(new_game(SEVEN, plots="ambush charge strength charge"), 1, 1)
    state = apply(propose(state, (1, 4)), CastVote(1, True))
    state = vote(state, absent=[1])
    state = keep_plot(apply(apply(state, PlayCard(1, True)), PlayCard(4, False)))
    state = give(state, 2)
    assert {(move.seat, move.card) for move in moves(state)} == {(1, "strength")}
    assert 4 not in targets(state)


def test_evil_gives_nothing_to_a_fellow_whom_the_table_suspects():
    assert 3 not in targets(giving("king_returns", 4))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("holder", range(5))
def test_only_evil_overturns_the_fifth_team_whether_asked_or_ahead(holder, level):
    state = propose(handed(reject(failed(), 4), "king_returns", holder), (2, 3, 4))
    (ahead,) = choose_ahead(view(state, holder), Random(0), level)
    assert ahead.play == (holder >= 3)
    assert {type(move) for move in moves(vote(state), level)} == {
        PlayPlot if ahead.play else KeepPlot
    }


@pytest.mark.parametrize("holder", [0, 2])
def test_good_overturns_a_team_that_would_lose_the_game_and_not_a_clean_one(holder):
    state = handed(failed(2), "king_returns", holder)
    assert set(moves(vote(propose(state, (1, 2, 3))))) == {PlayPlot(holder, "king_returns")}
    assert set(moves(vote(propose(state, (0, 1, 2))))) == {KeepPlot(holder, "king_returns")}


def test_a_fourth_team_is_backed_more_if_a_suspect_could_overturn_the_fifth():
    fourth = reject(failed(), 3)
    plain, feared = (propose(s, (0, 1, 4)) for s in (fourth, handed(fourth, "king_returns", 3)))
    assert approval_chance(mind(plain, 2)) < approval_chance(mind(feared, 2)) > 0.9


def test_the_lead_is_kept_early_and_taken_for_the_fifth_team():
    early = reject(handed(failed(), "lead_to_victory", 1))
    assert set(moves(early)) == {KeepPlot(1, "lead_to_victory")}
    fifth = reject(handed(reject(failed(), 3).with_board(leader=2), "lead_to_victory", 1))
    assert set(moves(fifth)) == {PlayPlot(1, "lead_to_victory")}


@pytest.mark.parametrize("rejections", [0, 3])
def test_which_cards_are_decided_with_the_vote_is_the_same_for_every_role(rejections):
    kept = (Occasion.BEFORE_TEAM, Occasion.APPROVED, Occasion.SETTING_OUT, Occasion.CARDS_IN)
    for card in (each for each in PLOT_CARDS.values() if each.occasion in kept):
        for holder in range(5):
            state = reject(failed(), rejections).with_board(leader=(holder + 1) % 5)
            state = propose(handed(state, card.key, holder))
            waits = rejections == 3 and card.effect is Effect.TAKE_LEAD
            assert len(choose_ahead(view(state, holder), Random(0))) == (not waits)


def test_a_card_is_looked_at_where_a_member_is_in_doubt():
    state = vote(propose(handed(failed(), "we_found_you", 2), (2, 3, 4)))
    assert {getattr(move, "target", 4) for move in moves(state)} == {4}
    state = quest(handed(failed(), "ambush", 0), team=(0, 1, 3))
    assert targets(state) == {3}


@pytest.mark.parametrize(("times", "chance"), [(1, 0.05), (2, 1)])
def test_evil_passes_with_a_card_that_will_be_shown_unless_a_fail_wins(times, chance):
    state = play_plot(vote(propose(handed(failed(times), "we_found_you", 2), (0, 1, 4))), 4)
    assert fail_chance(mind(state, 4)) == chance


def test_excalibur_flips_a_fail_that_was_shown():
    state = handed(new_game(plot_cards=True, excalibur=True), "we_found_you", 1)
    state = play_plot(vote(propose(state, (2, 3), excalibur=2)), 3)
    assert set(moves(apply(apply(state, PlayCard(2, True)), PlayCard(3, False)))) == {Flip(2, 3)}


def test_a_secret_vote_needs_no_disguise():
    def backs(seat, team, secret):
        state = new_game(secret_votes=secret).with_board(leader=2)
        return approval_chance(mind(propose(state, team), seat))

    assert backs(0, (0, 3), secret=True) == 0 < backs(0, (0, 3), secret=False)
    assert backs(3, (1, 2), secret=True) < 0.5 < backs(3, (2, 4), secret=True)


def test_the_lady_of_the_sea_s_role_is_announced():
    state = quest(quest(new_game("merlin percival assassin morgana servant", lady=OtherLady.SEA)))
    said = choose_claim(view(apply(state, Inspect(4, 3)), 4), Random(0))
    assert (said.side, said.role) == ("evil", "morgana")
