"""Computer players do what a sensible person would."""

from random import Random

import pytest

from games.inference.computer import choose_move
from games.inference.computer.cards import fail_chance
from games.inference.computer.mind import Mind
from games.inference.computer.teams import approval_chance, team_chances
from games.inference.habits.features import possible_teams
from games.inference.level import Level
from games.inference.suspicion.seating import mask_of
from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect, PlayCard
from games.rules.view import view
from tests.support.games.rules import SEVEN, new_game, propose, quest, reject, vote


def choices(state, seat):
    return [choose_move(view(state, seat), Random(seed)) for seed in range(20)]


def approvals(state, seat):
    return {move.approve for move in choices(state, seat)}


def cards(state, seat):
    return {move.success for move in choices(state, seat)}


def mind(state, seat, level=Level.STRONG):
    return Mind(view(state, seat), Random(0), level)


def convicted_to_seat_2(**options):
    return quest(new_game(**options), fails=[3], team=[2, 3])


@pytest.mark.parametrize("seat", range(3))
def test_nobody_good_throws_the_fifth_vote(seat):
    state = propose(reject(convicted_to_seat_2(), 4), [2, 3, 4])
    assert approvals(state, seat) == {True}


def test_good_rejects_and_never_proposes_someone_it_knows_to_be_evil():
    state = convicted_to_seat_2()
    assert approvals(propose(state, [1, 2, 3]), 2) == {False}
    assert all(2 in move.team and 3 not in move.team for move in choices(reject(state), 2))


def test_merlin_does_not_show_all_he_knows_at_the_start():
    assert True in approvals(propose(reject(new_game()), [0, 3]), 0)


def at_the_brink(roles="merlin percival servant assassin morgana"):
    """Two quests have failed, and seat 2 leads."""
    return quest(quest(new_game(roles), fails=[3], team=[2, 3]), fails=[3], team=[1, 2, 3])


def test_merlin_often_resists_a_losing_team_that_any_servant_would_back():
    deals = ("merlin percival servant assassin morgana", "servant percival merlin assassin morgana")
    merlin, servant = (approval_chance(mind(propose(at_the_brink(d), [0, 4]), 0)) for d in deals)
    assert merlin < servant - 0.25


@pytest.mark.parametrize("level", Level)
def test_merlin_never_sends_a_fifth_team_that_he_knows_will_lose(level):
    merlin = mind(reject(at_the_brink("servant merlin percival assassin morgana"), 4), 1, level)
    teams = possible_teams(merlin.board, 2)
    assert team_chances(merlin, 2)[teams & mask_of([3, 4]) > 0].sum() == 0


def test_evil_never_sends_a_clean_fifth_team_with_the_game_at_stake():
    assassin = mind(reject(at_the_brink("servant assassin percival morgana merlin"), 4), 1)
    teams = possible_teams(assassin.board, 2)
    assert team_chances(assassin, 2)[teams & mask_of([1, 3]) == 0].sum() == 0


def test_evil_mostly_backs_a_good_leaders_team_that_would_win_it_the_game():
    assert approval_chance(mind(propose(at_the_brink(), [0, 4]), 4)) > 0.9


def test_good_takes_a_fair_team_sooner_than_leave_the_fifth_to_a_traitor():
    def chance(traitor):
        roles = ["servant"] * 4
        roles.insert(traitor, "minion")
        roles[0] = "minion"
        state = quest(new_game(" ".join(roles)), fails=[traitor], team=[2, traitor])
        # Seat 3 leads the fourth team, so seat 4 would lead the fifth.
        state = reject(state, 2).with_board(rejections=3)
        return approval_chance(mind(propose(state, [0, 2, 3]), 2))

    assert chance(traitor=4) > chance(traitor=1)


def test_of_two_fellows_on_a_team_the_first_from_the_leader_fails():
    state = vote(propose(quest(new_game(), fails=[3]), [1, 3, 4]))
    assert fail_chance(mind(state, 3)) > 0.7 > 0.1 > fail_chance(mind(state, 4))


def test_evil_does_not_leave_the_winning_fail_to_a_fellow():
    state = vote(propose(quest(quest(new_game(), fails=[3]), fails=[3]), [3, 4]))
    assert cards(state, 3) == cards(state, 4) == {False}


def test_a_quest_that_takes_two_fails_gets_two_or_none():
    state = new_game(SEVEN.replace("oberon", "minion"))
    state = quest(quest(quest(state, fails=[4])), fails=[4])
    assert cards(vote(propose(state, [0, 1, 2, 4])), 4) == {True}
    together = vote(propose(state, [0, 1, 4, 5]))
    assert cards(together, 4) == cards(together, 5) == {False}


def test_evil_mostly_lies_low_on_an_opening_team_of_two():
    assert 0.01 < fail_chance(mind(vote(propose(new_game(), [0, 3])), 3)) < 0.5


def test_evil_mostly_proposes_a_team_that_can_fail():
    proposals = choices(reject(new_game(), 3), 3)
    assert sum(bool({3, 4} & set(move.team)) for move in proposals) >= 17


@pytest.mark.parametrize("level", Level)
def test_what_merlin_sees_sways_him_but_does_not_rule_him(level):
    deals = ("merlin servant servant assassin minion", "merlin servant assassin servant minion")
    states = (propose(reject(new_game(deal)), [0, 3]) for deal in deals)
    with_evil, with_good = (approval_chance(mind(state, 0, level)) for state in states)
    assert 0.2 < with_evil < with_good


def test_a_lover_favours_the_other_but_often_picks_someone_else():
    chances = team_chances(mind(new_game("lover servant lover assassin minion"), 0), 0)
    # The possible teams begin with seats 0 and 1, 0 and 2, 0 and 3.
    assert chances[2] < chances[1] < 0.7


def test_with_targeting_the_quest_chosen_tells_nothing_of_the_leader():
    deals = (SEVEN, " ".join(reversed(SEVEN.split())))
    leaders = (choices(new_game(deal, targeting=True), 0) for deal in deals)
    assert len({move.quest for moves in leaders for move in moves}) == 1


@pytest.mark.parametrize("level", Level)
def test_a_lone_evil_member_never_passes_with_the_game_at_stake(level):
    state = vote(propose(quest(quest(new_game()), team=[0, 1, 2]), [0, 3]))
    assert fail_chance(mind(state, 3, level)) == 1


def test_good_acts_on_what_the_lady_showed():
    state = new_game("merlin percival minion assassin servant", lady=True)
    state = apply(quest(quest(state), team=[0, 1, 4]), Inspect(4, 2))
    assert approvals(propose(state, [2, 4]), 4) == {False}


def test_excalibur_turns_the_card_of_a_known_traitor_and_spares_a_trusted_team():
    state = quest(new_game(excalibur=True), fails=[3], team=[2, 3], excalibur=2)
    state = apply(state, Flip(2, None))
    assert set(choices(quest(state, [3], [1, 2, 3], excalibur=2), 2)) == {Flip(2, 3)}
    assert set(choices(quest(state, [], [0, 1, 2], excalibur=2), 2)) == {Flip(2, None)}


def test_the_assassin_names_the_one_who_kept_rejecting_evil():
    state = quest(new_game("merlin servant servant assassin minion"))
    for team in ([0, 1, 3], [0, 4]):
        state = vote(propose(state, team), approve=[1, 2, 3, 4])
        for seat in team:
            state = apply(state, PlayCard(seat, True))
    assert {move.named for move in choices(state, 3)} == {(0,)}


def test_without_merlin_the_assassin_names_two_who_stood_together():
    state = new_game("servant lover lover assassin minion")
    state = vote(propose(reject(state), [1, 2]), approve=[1, 2])
    state = quest(quest(quest(state, team=[1, 2])), team=[1, 2])
    assert {move.named for move in choices(state, 3)} == {(1, 2)}


def test_two_fellows_stop_goods_third_success_without_showing_both():
    state = vote(propose(quest(quest(new_game()), team=[0, 1, 2]), [3, 4]))
    assert fail_chance(mind(state, 3)) == 1
    assert fail_chance(mind(state, 4)) < 0.1
