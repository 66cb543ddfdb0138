import msgspec
import pytest
from django.utils import timezone

from games.records.describing import describe
from games.records.format import Played, Refusal, SeatRecord
from games.rules.board import Ending
from games.rules.engine.flow import end
from tests.support.games.records import changed, lines, proposal, read, record
from tests.support.games.rules import random_game


def written(state):
    seats = tuple(SeatRecord(f"p{n}", role=role) for n, role in enumerate(state.deal.roles))
    return describe(state, id="x", started=timezone.now(), finished=timezone.now(), seats=seats)


def test_a_record_ends_in_the_state_that_the_rules_give():
    (played,) = read(lines(record()))
    assert played.state.board.ending is Ending.ASSASSIN_MISSED
    assert played.state.board.results == (True, False, True, True, None)
    assert played.state.cards[1].failed_by == (4,)


def test_any_game_of_any_deck_and_options_comes_back_from_its_record():
    for seed in range(250):
        final = random_game(seed, timeouts=0.08, claims=0.1 * (seed % 2))[-1]
        (played,) = read(msgspec.json.encode(written(final)))
        assert isinstance(played, Played), (seed, played)
        assert played.state == final, seed


def test_a_game_called_off_at_any_point_keeps_its_history():
    for seed in range(12):
        for state in random_game(seed, timeouts=0.15, claims=0.1)[:-1:3]:
            cancelled = written(end(state, None))
            cancelled.called_off = "cancelled"
            (played,) = read(msgspec.json.encode(cancelled))
            assert isinstance(played, Played), (seed, played)
            assert played.state.board.history == end(state, None).board.history
            assert played.state.board.claims == state.board.claims
            assert (played.state.cards, played.state.board.ending) == (state.cards, None)


def test_random_leaders_need_no_draws_written_down():
    quests = record()["quests"]
    quests[1]["proposals"][0]["leader"] = 4
    (played,) = read(lines(record(quests=quests, options={"random_leader": True})))
    assert played.state.deal.leader_draws == (1, 3, 4, 1)


FIRST = "quests.0.proposals.0"
NO_FAILS = changed("quests.1.failed_by", [])["quests"]
EARLY_LEAVER = [{"player": "q", "until_step": 99}]
MOVE = {"at": "2024-03-13T20:01:00Z", "step": 1, "move": {"kind": "timeout"}}


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (record(winner="evil"), "says that evil won by assassin_missed, but by the rules good won"),
        (record(named=[0]), "by the rules evil won by assassin_hit"),
        (record(named=[]), "stops while the game is waiting for the assassin"),
        (record(named=[3]), "After the last quest: That player cannot be chosen"),
        (record(assassin=1), "an Evil player other than Lancelot is the assassin"),
        (record(quests=[]), "There is no proposal"),
        (record(quests=record()["quests"][:2], named=[]), "waiting for a proposal"),
        (record(quests=[*record()["quests"], {"proposals": [proposal(0, [0])]}]), "the assassin"),
        (record(seats=record()["seats"][:4]), "5 to 10 players, and there are 4"),
        (record(finished="2024-03-13T19:00:00Z"), "finished before it started"),
        (record(called_off="cancelled"), "was not called off"),
        (record(lancelot_cards=[True]), "needs the Lancelots"),
        (record(leader_draws=[1]), "needs the option random_leader"),
        (record(options={"lady": True}), "Quest 3, proposal 1: The game is waiting for the Lady"),
        (record(duty_lapsed=2), "The game is already over"),
        (record(moves=[MOVE]), "tell different games"),
        (record(moves=[MOVE, MOVE]), "Move 2: It is in step 2, not 1"),
        (changed("seats.2.role", "wizard"), "no role called “wizard”"),
        (changed("seats.2.role", "minion"), "3 Evil roles"),
        (changed("seats.2.player", "p0"), "'p0' has seats 0 and 2"),
        (changed("seats.2.replaced", EARLY_LEAVER), "`until_step` must rise"),
        (changed("seats.4.role", "lunatic", quests=NO_FAILS), "Seat 4 (lunatic) must play Fail"),
        (changed("quests.1.failed_by", [2]), "Quest 2: Seat 2 (servant) cannot play Fail"),
        (changed("quests.1.failed_by", [3]), "seat 3, which is not on the team"),
        (changed("quests.1.failed_by", [4, 4]), "a seat twice"),
        (changed("quests.1.failed_by", None), "waiting for the team's cards"),
        (changed("quests.1.proposals", []), "Quest 2 has no proposals"),
        (changed("quests.1.proposals.0.leader", 3), "The leader is seat 2, not seat 3"),
        (changed("quests.1.proposals.0.approved_by", [0, 1]), "No team went"),
        (changed("quests.1.lady", {"holder": 4, "target": 0}), "waiting for a proposal"),
        (changed(f"{FIRST}.team", [0, 1, 2]), "proposal 1: This quest needs a team of 2, not 3"),
        (changed(f"{FIRST}.team", [0, 7]), "seat 7, which is not at the table"),
        (changed(f"{FIRST}.approved_by", [0, 0, 0]), "a seat twice"),
        (changed(f"{FIRST}.approved_by", [0, 1, 2]), "The proposal before it was approved"),
        (changed(f"{FIRST}.absent", [1, 2, 4]), "half the table or more is absent"),
        (changed(f"{FIRST}.absent", [0]), "not among those who did not approve"),
        (changed(f"{FIRST}.unvoted", True), "must be voted on"),
        (changed(f"{FIRST}.quest", 3), "That quest is not open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_record_that_breaks_the_rules_is_refused_with_the_place_and_the_cause(bad, reason):
    (refusal,) = read(lines(bad))
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason
