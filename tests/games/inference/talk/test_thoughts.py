import re
from functools import partial
from html import unescape

import pytest
from django.conf import settings
from django.utils import translation

from games.inference.computer import choose_move
from games.inference.decisions import GameIsLive, decisions
from games.inference.habits.beliefs import beliefs_of, beliefs_throughout
from games.inference.learning.weights_file import shipped
from games.inference.level import Level
from games.inference.suspicion.scoring import BLUEPRINT
from games.inference.talk.holders import Occupant
from games.inference.talk.ideas import Idea
from games.inference.talk.thoughts import thoughts_of
from games.replay.pages import replay_response
from games.replay.rebuilding import steps_of
from games.rules.deal import Options
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, PlayCard, Propose, TimeOut
from games.simulation.self_play import play_game
from games.wording.talk.thoughts import move_label, thought_words
from tests.support.games.finished import NAMES, loaded_from
from tests.support.games.rules import new_game, propose, quest, random_game, reject, vote

# Seats 0 to 4 are Merlin, Percival, a servant, the Assassin and Morgana.
ROBOTS = [f"🤖 {name}" for name in NAMES]
HIDING = {Idea.BACKS_TO_HIDE, Idea.REJECTS_TO_HIDE, Idea.PLAYS_SERVANT, Idea.FITS_COVER}


def thoughts(state, holders=None, seat=None, level=Level.STRONG):
    final = state if state.board.ending else flow.end(state, None)
    holders = holders or [Occupant(each, 0, True) for each in state.board.seats]
    return thoughts_of(steps_of(final), holders, level, seat)


def last(state, seat, kind, level=Level.STRONG):
    """The seat's last thought about a move of that kind, as {idea: musing}."""
    made = [each for each in thoughts(state, seat=seat, level=level) if isinstance(each.move, kind)]
    return {musing.idea: musing for musing in made[-1].musings}


@pytest.fixture
def drawn(monkeypatch):
    """Sets the chance of Approve and of Fail, so that no test rests on the fitted habits."""

    def set_to(chance):
        for name in ("approval_chance", "fail_chance"):
            monkeypatch.setattr(f"games.inference.talk.thoughts.{name}", lambda _mind: chance)

    return set_to


def test_merlin_knows_better_and_goes_along(drawn):
    drawn(0.8)
    thought = last(vote(propose(reject(new_game()), (0, 3))), 0, CastVote)
    assert list(thought) == [Idea.SURE_OF_EVIL, Idea.TEAM_ODDS, Idea.BACKS_TO_HIDE]
    assert thought[Idea.SURE_OF_EVIL].seats == (3,)
    assert thought[Idea.TEAM_ODDS][2:] == pytest.approx((0, 1))
    assert 0 < thought[Idea.BACKS_TO_HIDE].chance <= thought[Idea.BACKS_TO_HIDE].best < 1


def test_a_lover_hides_too_and_easy_never_does(drawn):
    drawn(0.8)
    state = vote(propose(reject(new_game("servant lover lover assassin minion")), (2, 3)))
    assert list(last(state, 2, CastVote))[-1] is Idea.BACKS_TO_HIDE
    assert list(last(state, 2, CastVote, Level.EASY))[-1] is Idea.HABIT


def test_a_move_that_no_computer_makes_is_not_explained():
    state = vote(propose(quest(new_game(), [3, 4]), (0, 3, 4)))
    assert list(last(state, 0, CastVote))[-1] is Idea.NOT_TODAY
    two_won = quest(quest(new_game()))
    assert list(last(quest(two_won, team=(0, 4)), 4, PlayCard))[-1] is Idea.NOT_TODAY


@pytest.mark.parametrize(
    ("chance", "ideas"),
    [(0.2, [Idea.HABIT]), (0.7, [Idea.IN_TWO_MINDS]), (0.95, [Idea.AGAINST_ODDS])],
)
def test_a_servant_strays_only_if_the_move_was_unlikely(drawn, chance, ideas):
    drawn(chance)
    thought = last(vote(propose(new_game(), (1, 2)), approve=()), 2, CastVote)
    assert list(thought) == [Idea.SAFEST_TEAM, *ideas]
    assert thought[Idea.SAFEST_TEAM].chance == pytest.approx(1 / 2)


def test_evil_votes_for_its_side_or_for_its_cover(drawn):
    drawn(0.5)
    state = vote(propose(new_game(), (0, 4)), approve=[4])
    assert list(last(state, 4, CastVote)) == [Idea.CAN_SINK, Idea.FITS_COVER]
    assert list(last(state, 3, CastVote)) == [Idea.CAN_SINK, Idea.REJECTS_TO_HIDE]
    state = vote(propose(new_game(), (0, 4)), approve=())
    assert list(last(state, 4, CastVote)) == [Idea.CAN_SINK, Idea.PLAYS_SERVANT]


def test_the_fifth_team_explains_itself():
    state = vote(propose(reject(new_game(), 4), (0, 1)), approve=(0, 1, 4))
    assert list(last(state, 4, CastVote)) == [Idea.CANNOT_SINK, Idea.FIFTH_TEAM]
    assert list(last(state, 3, CastVote)) == [Idea.CANNOT_SINK, Idea.NOT_TODAY]


def test_why_evil_passed_or_failed(drawn):
    drawn(0.5)
    together = quest(new_game(), [3], team=(3, 4))
    assert last(together, 4, PlayCard)[Idea.LEAVES_FAIL].seats == (3,)
    assert Idea.OWES_FAIL in last(together, 3, PlayCard)
    assert list(last(together, 4, PlayCard, Level.EASY)) == [Idea.CAN_SINK, Idea.HABIT]
    assert Idea.WINS_TRUST in last(quest(new_game(), [4], team=(3, 4)), 3, PlayCard)
    two_won, two_lost = quest(quest(new_game())), quest(quest(new_game(), [3]), [3])
    assert Idea.LAST_CHANCE in last(quest(two_won, [4]), 4, PlayCard)
    assert Idea.FAIL_WINS in last(quest(two_lost, [4]), 4, PlayCard)


def test_a_check_is_judged_without_what_it_showed():
    state = apply(
        quest(quest(new_game("merlin percival minion assassin servant", lady=True))), Inspect(4, 3)
    )
    assert 0 < last(state, 4, Inspect)[Idea.SEAT_ODDS].chance < 1
    assert Idea.AT_RANDOM in last(state, 4, Inspect, Level.EASY)


def test_those_who_know_use_the_lady_and_excalibur_as_a_servant_would():
    state = apply(quest(quest(new_game(lady=True))), Inspect(4, 3))
    assert list(last(state, 4, Inspect)) == [Idea.SEAT_ODDS, Idea.SERVANTS_ODDS]
    state = new_game(excalibur=True)
    state = apply(quest(state, team=(0, 3), excalibur=3), Flip(3, None))
    assert list(last(state, 3, Flip)) == [Idea.FLIP_WOULD_SHOW]


@pytest.mark.parametrize("level", Level)
def test_computers_can_explain_every_move_of_their_own(level):
    deck = ("merlin", "lover", "lover", "servant", "assassin", "morgana", "oberon")
    choose, options = partial(choose_move, level=level), Options(lady=True, excalibur=True)
    final = play_game(deck, options, 1, good=choose, evil=choose)
    ideas = {each.idea for thought in thoughts(final, level=level) for each in thought.musings}
    assert Idea.NOT_TODAY not in ideas
    assert bool(ideas & HIDING) == (level is Level.STRONG)


@pytest.mark.parametrize("seed", range(4))
def test_reading_a_game_at_once_gives_the_beliefs_that_each_had_at_the_time(seed):
    views = [each.view for each in decisions(steps_of(random_game(seed, claims=0.1)[-1]))]
    for view, beliefs in zip(views, beliefs_throughout(views), strict=True):
        then = beliefs_of(view.board, view.me, shipped(BLUEPRINT))
        for ours, theirs in zip(beliefs, then, strict=True):
            assert ours.evil == pytest.approx(theirs.evil, abs=1e-4)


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
    taken_over = [(2, CastVote, 3), (3, PlayCard, 3)]
    assert made == [*taken_over, (4, Propose, 1), (5, CastVote, 1), (5, CastVote, 3)]


def test_a_live_game_has_none():
    with pytest.raises(GameIsLive):
        thoughts_of([propose(new_game())], [Occupant(0, 0, True)], Level.STRONG)


@pytest.mark.parametrize("seed", range(12))
def test_any_game_s_thoughts_are_worded_and_only_those_with_a_secret_hide(seed):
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
            if idea in HIDING:
                state, seat = at[thought.step], thought.move.seat
                role = state.role(seat)
                assert state.side(seat) == "evil" or role.hunted or role.key == "percival"


def thinkers(rf, names, computers=None, **query):
    """Whose thoughts are in the page at all, and those on show."""
    shown = loaded_from(quest(new_game(), [3], team=(3, 4)), names)
    for each in shown.stints if computers else ():
        each.player.is_computer = each.position in computers
    page = unescape(replay_response(rf.get("/", query), shown).content.decode())
    card = "".join(re.findall(r'(?s)class="card thoughts".*?</section>', page))
    visible = "".join(re.findall(r'<div data-steps="\d+ \d+">(.*?)</div>', card))
    return set(re.findall(r"<b>🤖 (\w+)</b>", card)), re.sub("<[^>]*>", "", visible)


def test_the_replay_tells_them_with_the_step_that_shows_the_move(rf):
    who, text = thinkers(rf, [ROBOTS[0], *NAMES[1:]], step=3)
    assert who == {"Ann"}
    assert text.startswith("🤖 Ann Merlin · 👍 ApproveI'm sure there is Evil on it: Dee, Eve.")
    assert "Merlin · 👑 ProposeI'm sure there is Evil" in thinkers(rf, ROBOTS, step=2)[1]


def test_a_spectator_hears_no_thoughts_and_a_seat_only_its_own(rf):
    assert thinkers(rf, ROBOTS)[0] == set(NAMES[:5])
    assert thinkers(rf, ROBOTS, view=3)[0] == {"Cy"}
    assert thinkers(rf, ROBOTS, view="spectator", step=3) == (set(), "")
    assert thinkers(rf, [NAMES[0], *ROBOTS[1:]], view=1, step=3) == (set(), "")
    assert thinkers(rf, NAMES, step=3) == (set(), "")


def test_a_computer_is_known_by_its_player_whatever_a_record_calls_it(rf):
    who, text = thinkers(rf, [NAMES[0], *ROBOTS[1:]], computers=[0], step=3)
    assert who == set()
    assert text.startswith("Ann Merlin · 👍 Approve")
