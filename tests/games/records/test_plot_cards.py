"""Records of the variants, as people write them."""

import json

import pytest

from games.models import Game
from games.records.format import Played, Refusal
from games.rules.board import Ending, PlotDecided
from games.rules.claims import heard_claims
from games.rules.view import view
from tests.support.games.records import (
    FROZEN,
    changed,
    exported,
    imported,
    lines,
    proposal,
    read,
    record,
)

VARIANTS = FROZEN.with_name("format-1-variants.jsonl")


def play(holder, card, **more):
    return {"holder": holder, "card": card, **more}


def quest(card, to, *proposals, failed_by=()):
    drawn = [{"card": card, "to": to}]
    return {"plots_drawn": drawn, "proposals": list(proposals), "failed_by": list(failed_by)}


def evening():
    """Seat 4 stops a team, seat 0 takes the lead, and seat 4 takes seat 2's Ambush to use it."""
    stopped = proposal(1, [0, 1, 2], plots_played=[play(4, "King Returns")])
    taking = [play(4, "ambush", target=0), play(4, "restore_honor", target=2, taken="ambush")]
    quests = [
        quest("ambush", 2, proposal(0, [0, 1])),
        quest("king_returns", 4, stopped, proposal(2, [1, 2, 4]), failed_by=[4]),
        quest("lead-to-victory", 0, proposal(0, [0, 1], plots_played=[play(0, "lead_to_victory")])),
        quest("restore_honor", 4, proposal(1, [0, 1, 2], plots_played=taking)),
    ]
    return {"options": {"plot_cards": True}, "quests": quests}


def refusal_of(game):
    (refusal,) = read(lines(game))
    assert isinstance(refusal, Refusal)
    return refusal.reason


def test_only_the_cards_drawn_and_played_need_writing_down():
    (played,) = read(lines(record(**evening())))
    assert isinstance(played, Played), played
    decided = [each for each in played.state.board.history if isinstance(each, PlotDecided)]
    assert [(each.holder, each.card) for each in decided if each.played] == [
        (4, "king_returns"),
        (0, "lead_to_victory"),
        (4, "restore_honor"),
        (4, "ambush"),
    ]
    assert sum(each.is_kept for each in decided) == 3


FIRST, STOPPED, LAST = (f"quests.{at}.proposals.0.plots_played" for at in (0, 1, 3))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("options", {}, "Plot cards need the option plot_cards."),
        ("options.lady", "pond", "`lady` is true, false or one of: lake, sea, rain, sire"),
        ("quests.0.plots_drawn.0.card", "ambsh", "'ambsh' is not one of the plot cards: lead_to"),
        ("quests.0.plots_drawn.0.card", "we_found_you", "5 players has no we_found_you"),
        ("plots_undrawn", ["ambush"] * 2, "5 players has 2 ambush, but the record has 3."),
        ("plots_undrawn", ["ambush"] * 21, "length <= 20"),
        ("quests.1.plots_drawn", [], "Quest 2: `plots_drawn` has 0, but with 5 players"),
        ("quests.0.plots_drawn.0.to", 0, "Quest 1: The leader, seat 0, cannot give ambush to"),
        ("quests.0.plots_drawn.0.to", None, "ambush needs `to`, or `timed_out`"),
        ("quests.0.plots_drawn.0.timed_out", True, "`to` or `timed_out`, not both"),
        ("quests.0.plots_drawn.0.card", "strength", "The leader keeps strength, so it has no `to`"),
        ("plots_drawn", [{"card": "charge", "to": 1}], "No quest begins"),
        ("called_off_step", 4, "`called_off_step` needs `called_off`."),
        (FIRST, [play(3, "ambush", target=0)], "Quest 1, proposal 1: Seat 3 has no ambush to"),
        (FIRST, [play(2, "ambush", target=3)], "needs as its `target` seat 0 or 1, not seat 3."),
        (FIRST, [play(2, "ambush", taken="charge")], "ambush has no `taken`"),
        (f"{STOPPED}.0.target", 1, "Quest 2, proposal 1: Seat 4's king_returns has no `target`."),
        (STOPPED, [], "Quest 2, proposal 2: The proposal before it was approved."),
        ("quests.1.proposals.0.approved_by", [], "king_returns here. It needs an approved team"),
        ("quests.2.proposals.0.plots_played.0.instead_of", 2, "from seat 3, not seat 2."),
        (f"{LAST}.1.target", 3, "has no choice: it takes ambush from seat 2."),
        ("options.random_leader", True, "takes the lead with random leaders, which needs `inste"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_its_cause_and_place(path, value, reason):
    assert reason in refusal_of(changed(path, value, **evening()))


def test_a_card_for_use_at_once_cannot_be_left_out():
    game = record(options={"plot_cards": True})
    game["seats"] += [{"player": "p5", "role": "servant"}, {"player": "p6", "role": "oberon"}]
    game["quests"][0]["plots_drawn"] = [{"card": "are_you_the_one", "to": to} for to in (2, 3)]
    assert "Quest 1, proposal 1: Seat 2 must play are_you_the_one at once" in refusal_of(game)


def test_an_overturned_fifth_team_ends_the_game():
    teams = [proposal(leader, [0, 1], []) for leader in range(4)]
    fifth = proposal(4, [0, 1], plots_played=[play(3, "king_returns")])
    end = {"named": [], "winner": "evil", "ending": "five_rejections"}
    quests = [quest("king_returns", 3, *teams, fifth)]
    (played,) = read(lines(record(options={"plot_cards": True}, quests=quests, **end)))
    assert played.state.board.ending is Ending.FIVE_REJECTIONS


def test_a_game_may_be_called_off_before_the_next_cards_are_drawn():
    game = record(**evening(), called_off="cancelled", named=[], winner=None, ending=None)
    del game["quests"][1:]
    (played,) = read(lines(game))
    assert played.state.board.quests_played == 1
    assert "`called_off_step` is 9, but" in refusal_of(game | {"called_off_step": 9})


@pytest.mark.parametrize(
    ("written", "lady"),
    [
        ("true", True),
        (1, True),
        ("Lady of the Lake", True),
        (" SEA", "sea"),
        ("Lady of the Sea", "sea"),
        ("Sire of the Sea", "sire"),
    ],
)
def test_a_lady_is_read_by_her_key_or_her_name(written, lady):
    game = record(options={"lady": written})
    game["quests"][1]["lady"] = {"holder": 4, "target": 3}
    game["quests"][2]["lady"] = {"holder": 3, "timed_out": True}
    if lady == "sea":
        game["claims"] = [{"step": 10, "seat": 4, "check": 1, "side": "evil", "role": "assassin"}]
    (played,) = read(lines(game))
    assert played.state.board.options.lady == lady
    assert [heard.is_true for heard in heard_claims(view(played.state))] == [True] * (lady == "sea")


@pytest.mark.django_db
def test_the_frozen_sample_opens_and_is_exported_as_it_was():
    content = VARIANTS.read_bytes()
    count = len(content.splitlines())
    assert imported(content) == (count, 0, [])
    assert imported(content) == (0, count, [])
    assert Game.objects.filter(status="cancelled").exists()
    assert list(map(json.loads, exported().splitlines())) == list(
        map(json.loads, content.splitlines())
    )
