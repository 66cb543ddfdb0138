import re

from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.deal import Options
from tests.telegram_bot.miniapp.page.test_drawing import taps_in


def test_a_covered_secret_vote_looks_the_same_whichever_it_is(bot, tables):
    party = bot.party().start(setup=Setup(options=Options(secret_votes=True)))
    party.propose()
    user = party.after_leader(3)
    page = tables.open(user, party.game_id, past=1)

    shown = [(tables.act(user, party.game_id, "vote", vote), page.parts) for vote in (1, 0)]

    assert shown[0] == shown[1]
    assert "Your vote is in." in page.parts["move"]
    assert re.search(r'data-tap="vote:[^>]*"false" data-discreet', page.parts["move"])
    party.vote(absent=[user])
    assert not re.search("is-approve|is-reject", page.html)
    uncovered = tables.open(user, party.game_id, uncovered=1).parts
    assert "is-reject" in uncovered["secret-grid"]
    assert "is-approve" not in uncovered["secret-grid"]


def test_a_first_vote_reaches_every_ring_at_once(bot, tables):
    party = bot.party().start_with_plots("charge")
    holder = party.after_leader(2)
    party.give(holder)
    party.propose()
    page = tables.open(party.leader, party.game_id)
    assert 'aria-label="Charge"' in page.parts["ring"]
    assert "cannot change the vote" in page.parts["plots"]

    tables.act(holder, party.game_id, "vote", 0)

    assert "is-reject" in page.parts["ring"]
    assert "Voted first, against" in page.parts["news"]


def test_an_ambush_decided_with_the_vote_sends_nothing_and_what_it_shows_is_covered(bot, tables):
    party = bot.party().start_with_plots("ambush")
    holder, leader = party.after_leader(2), party.leader
    party.give(holder)
    team = party.propose([leader, party.after_leader(1)])
    own, others = (tables.open(user, party.game_id, past=1) for user in (holder, leader))
    choice, sent = f"ambush-{party.loaded.board.leader}", len(others.chunks)
    assert f"plot_ahead:{choice}" in taps_in(own.parts["move"])

    tables.act(holder, party.game_id, "plot_ahead", choice)

    assert len(others.chunks) == sent
    assert re.search('data-tap="plot_ahead:[^>]*aria-pressed="true"', own.parts["move"])
    party.vote()
    party.press_all((user, "Success") for user in team)
    tables.look()
    assert "is-inspected" in own.parts["grid"]
    assert own.parts["grid"] == others.parts["grid"]
    assert "played Success" in tables.open(holder, party.game_id, uncovered=1).parts["secret-role"]


def test_a_covered_tap_does_not_answer_with_the_side_that_a_card_showed(bot, tables):
    party = bot.party().start_with_plots("are_you_the_one")
    holder = party.after_leader(1)
    party.give(holder)
    assert party.loaded.board.phase is Phase.PLOT
    tables.act(holder, party.game_id, "pick", party.loaded.board.leader)

    receipt = tables.act(holder, party.game_id, "confirm")

    assert receipt["text"] == "Done. What you saw is under “My role”."
