import re
from html import unescape

import pytest
from django.conf import settings
from django.utils import translation

from games.inference.decisions import GameIsLive
from games.inference.level import Level
from games.inference.talk.holders import Occupant
from games.inference.talk.thoughts import Idea, thoughts_of
from games.replay.pages import replay_response
from games.replay.rebuilding import steps_of
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, CastVote, Inspect, PlayCard, Propose, TimeOut
from games.wording.talk.thoughts import move_label, thought_words
from tests.support.games.finished import NAMES, loaded_from
from tests.support.games.rules import new_game, propose, quest, random_game, reject, vote

# Seats 0 to 4 are Merlin, Percival, a servant, the Assassin and Morgana.
ROBOTS = [f"🤖 {name}" for name in NAMES]


def thoughts(state, holders=None, seat=None):
    final = state if state.board.ending else flow.end(state, None)
    holders = holders or [Occupant(each, 0, True) for each in state.board.seats]
    return thoughts_of(steps_of(final), holders, Level.STRONG, seat)


def last(state, seat, kind):
    """The seat's last thought about a move of that kind, as {idea: musing}."""
    thought = [each for each in thoughts(state, seat=seat) if isinstance(each.move, kind)][-1]
    return {musing.idea: musing for musing in thought.musings}


def test_merlin_knows_better_and_goes_along():
    thought = last(vote(propose(reject(new_game()), (3, 4))), 0, CastVote)
    assert list(thought) == [Idea.SURE_OF_EVIL, Idea.TEAM_ODDS, Idea.BACKS_TO_HIDE]
    assert thought[Idea.SURE_OF_EVIL].seats == (3, 4)
    assert thought[Idea.TEAM_ODDS][2:] == pytest.approx((0, 1))
    assert 0 < thought[Idea.BACKS_TO_HIDE].chance < thought[Idea.BACKS_TO_HIDE].best < 1


def test_backing_a_team_that_everyone_knows_is_bad_is_not_called_hiding():
    state = vote(propose(quest(new_game(), [3, 4]), (0, 3, 4)))
    assert list(last(state, 0, CastVote))[-1] is Idea.AGAINST_ODDS


def test_a_servant_has_odds_and_nothing_to_hide():
    state = vote(propose(new_game(), (1, 2)))
    assert list(last(state, 2, CastVote)) == [Idea.SAFEST_TEAM]
    assert last(state, 2, CastVote)[Idea.SAFEST_TEAM].chance == pytest.approx(1 / 2)
    state = vote(propose(new_game(), (1, 2)), approve=())
    assert list(last(state, 2, CastVote)) == [Idea.SAFEST_TEAM, Idea.AGAINST_ODDS]


def test_evil_votes_for_its_side_or_for_its_cover():
    state = vote(propose(new_game(), (0, 4)), approve=[4])
    assert list(last(state, 4, CastVote)) == [Idea.CAN_SINK]
    assert list(last(state, 3, CastVote)) == [Idea.CAN_SINK, Idea.REJECTS_TO_HIDE]


def test_the_fifth_team_explains_itself():
    state = vote(propose(reject(new_game(), 4), (0, 1)), approve=(0, 1, 4))
    assert list(last(state, 4, CastVote)) == [Idea.CANNOT_SINK, Idea.FIFTH_TEAM]
    assert list(last(state, 3, CastVote)) == [Idea.CANNOT_SINK, Idea.FIFTH_REJECTION]


def test_why_evil_passed_or_failed():
    assert last(quest(new_game(), [3], team=(3, 4)), 4, PlayCard)[Idea.LEAVES_FAIL].seats == (3,)
    assert Idea.WINS_TRUST in last(quest(new_game(), team=(0, 4)), 4, PlayCard)
    two_won, two_lost = quest(quest(new_game())), quest(quest(new_game(), [3]), [3])
    assert Idea.AGAINST_ODDS in last(quest(two_won, team=(0, 4)), 4, PlayCard)
    assert Idea.LAST_CHANCE in last(quest(two_won, [4]), 4, PlayCard)
    assert Idea.FAIL_WINS in last(quest(two_lost, [4]), 4, PlayCard)


def test_a_check_is_judged_without_what_it_showed():
    state = apply(
        quest(quest(new_game("merlin percival minion assassin servant", lady=True))), Inspect(4, 3)
    )
    assert 0 < last(state, 4, Inspect)[Idea.SEAT_ODDS].chance < 1


def test_the_assassin_gives_its_odds():
    state = apply(quest(quest(quest(new_game()))), Assassinate(3, (1,)))
    named, other = last(state, 3, Assassinate).values()
    assert named.seats == (1,)
    assert other.seats in ((0,), (2,))
    assert 0 < named.chance < named.chance + other.chance < 1


def test_only_a_computer_s_own_moves_have_thoughts():
    state = apply(vote(propose(new_game(), (3, 4)), absent=[1]), TimeOut(patient=False))
    state = reject(apply(apply(state, PlayCard(3, True)), PlayCard(4, True)))
    holders = [Occupant(seat, 0, seat == 1) for seat in range(5)] + [Occupant(3, 2, True)]
    made = [(each.step, type(each.move), each.move.seat) for each in thoughts(state, holders)]
    assert made == [(4, Propose, 1), (5, CastVote, 1), (5, CastVote, 3)]


def test_a_live_game_has_none():
    with pytest.raises(GameIsLive):
        thoughts_of([propose(new_game())], [Occupant(0, 0, True)], Level.STRONG)


@pytest.mark.parametrize("seed", range(12))
def test_any_game_s_thoughts_are_worded_and_only_merlin_and_evil_hide(seed):
    states = random_game(seed)
    at = {state.board.step: state for state in steps_of(states[-1])}
    language, _name = settings.LANGUAGES[seed % len(settings.LANGUAGES)]
    for thought in thoughts(states[-1]):
        with translation.override(language):
            assert thought_words(thought, lambda seats: "Ann")
            assert move_label(thought.move)
        for idea, seats, chance, _best in thought.musings:
            assert 0 <= round(chance, 4) <= 1
            if idea is Idea.LEAVES_FAIL:
                assert {*seats} < {*at[thought.step].board.team}
            if idea in (Idea.BACKS_TO_HIDE, Idea.REJECTS_TO_HIDE):
                state, seat = at[thought.step], thought.move.seat
                assert state.side(seat) == "evil" or state.deal.roles[seat] == "merlin"


def thinkers(rf, names, **query):
    """Whose thoughts are in the page at all, and those on show."""
    shown = loaded_from(quest(new_game(), [3], team=(3, 4)), names)
    page = unescape(replay_response(rf.get("/", query), shown).content.decode())
    card = "".join(re.findall(r'(?s)class="card thoughts".*?</section>', page))
    visible = "".join(re.findall(r'<div data-steps="\d+ \d+">(.*?)</div>', card))
    return set(re.findall(r"<b>🤖 (\w+)</b>", card)), re.sub("<[^>]*>", "", visible)


def test_the_replay_tells_them_with_the_step_that_shows_the_move(rf):
    who, text = thinkers(rf, [ROBOTS[0], *NAMES[1:]], step=3)
    assert who == {"Ann"}
    assert text.startswith("🤖 Ann Merlin · 👍 ApproveI'm sure there is Evil on it: Dee, Eve.")
    assert "I back it to stay hidden" in thinkers(rf, ROBOTS, step=2)[1]


def test_a_spectator_hears_no_thoughts_and_a_seat_only_its_own(rf):
    assert thinkers(rf, ROBOTS)[0] == set(NAMES[:5])
    assert thinkers(rf, ROBOTS, view=3)[0] == {"Cy"}
    assert thinkers(rf, ROBOTS, view="spectator", step=3) == (set(), "")
    assert thinkers(rf, [NAMES[0], *ROBOTS[1:]], view=1, step=3) == (set(), "")
    assert thinkers(rf, NAMES, step=3) == (set(), "")
