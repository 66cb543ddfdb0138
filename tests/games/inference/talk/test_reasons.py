"""What is said in clear-cut positions, in words."""

from games.rules.engine.play import apply
from games.rules.moves import Flip, Inspect
from games.rules.roles import Side
from games.wording.names import names_of
from games.wording.talk.reasons import talk_lines
from tests.support.games.finished import NAMES, stint
from tests.support.games.rules import SEVEN, claim, new_game, propose, quest, reject, vote


def said(state, computers, *substitutes):
    """About the last move."""
    board = state.board
    seats = [
        stint(position=seat, name="🤖" * (seat in computers) + NAMES[seat], from_step=0)
        for seat in board.seats
    ]
    stints, step = [*seats, *substitutes], board.step - 1
    lines = talk_lines(board, stints, names_of(stints).naming(str), [step])[step]
    return [line.replace("\xa0", " ").removeprefix("💬 ").replace("🤖", "") for line in lines]


def dee_failed_twice():
    return quest(quest(new_game(), [3], team=(3, 4)), [3], team=(0, 1, 3))


def test_a_leader_says_whom_it_left_out():
    state = propose(dee_failed_twice(), (0, 2))
    assert said(state, [2]) == ["Cy: “I left out Dee: was on both failed quests.”"]
    assert said(state, [0, 1, 3, 4]) == []


def test_those_who_agree_share_a_line_and_nobody_defends_the_indefensible():
    state = vote(propose(dee_failed_twice(), (2, 3)), approve=(2, 4))
    assert said(state, [0, 1, 2]) == ["Ann, Bob 👎: “Not Dee: was on both failed quests.”"]
    state = vote(propose(dee_failed_twice(), (1, 3)), approve=(1, 2))
    assert said(state, [1]) == []


def test_the_outvoted_speak_first():
    state = vote(propose(new_game(), (0, 1)), approve=(0, 1, 2))
    assert said(state, [1, 3, 4]) == ["Dee, Eve 👎: “I'm not on it.”", "Bob 👍: “I'm on it.”"]


def test_nobody_excuses_rejecting_the_fifth_team():
    state = vote(propose(reject(new_game(), 4)), approve=(0, 1, 4))
    assert said(state, [1, 2]) == [
        "Bob 👍: “It's the fifth team. One more rejection ends the game.”"
    ]


def test_a_flipped_quest_is_held_against_nobody():
    state = quest(new_game(excalibur=True), team=(1, 2), excalibur=1)
    state = apply(state, Flip(1, 2))
    assert state.board.results[0] is False
    state = vote(propose(state, (0, 1, 2), excalibur=0), approve=())
    assert said(state, [4]) == ["Eve 👎: “I'm not on it.”"]


def test_the_lady_s_word_is_reported_as_hers_until_it_is_taken_back():
    state = apply(quest(quest(new_game(SEVEN, lady=True))), Inspect(6, 3))
    state = propose(claim(state, 6, check=0, side=Side.EVIL), (1, 2, 3))
    assert said(vote(state, approve=()), [1]) == [
        "Bob 👎: “Not Dee: Gus had the Lady and announced Evil.”"
    ]
    assert "Lady" not in str(said(vote(claim(state, 6, check=0), approve=()), [1]))


def gus_announces_of_dee(side):
    """Dee was on a failed quest, and so was Eve."""
    state = quest(quest(new_game(SEVEN, lady=True), [4], team=(3, 4)))
    return claim(apply(state, Inspect(6, 3)), 6, check=0, side=side)


def test_a_computer_holds_nothing_against_one_whom_it_called_good():
    state = vote(propose(gus_announces_of_dee(Side.GOOD), (1, 2, 3)), approve=())
    assert said(state, [5]) == ["Fay 👎: “Not Dee: was on quest 1, which failed.”"]
    assert "Dee" not in str(said(state, [6]))


def test_a_computer_does_not_quote_one_whom_it_called_evil():
    state = apply(quest(gus_announces_of_dee(Side.EVIL), [5], team=(0, 2, 5)), Inspect(3, 1))
    state = vote(propose(claim(state, 3, check=1, side=Side.EVIL), (0, 1, 2, 6)), approve=())
    assert "Not Bob: Dee had the Lady" in str(said(state, [4]))
    assert "Dee had the Lady" not in str(said(state, [6]))


def test_the_next_leader_has_heard_a_computer_s_announcement_but_maybe_not_a_person_s():
    state = propose(gus_announces_of_dee(Side.EVIL), (0, 1, 2))
    assert said(state, [2, 6]) == ["Cy: “I left out Dee: Gus had the Lady and announced Evil.”"]
    assert "Lady" not in str(said(state, [2]))


def test_one_vote_does_not_blame_a_player_twice():
    state = quest(new_game(), [3], team=(3, 4))
    state = vote(propose(state, (0, 1, 3)), approve=())
    assert str(said(state, [0, 2, 4])).count("Not Dee") == 1


def test_a_substitute_is_not_blamed_for_an_earlier_player_s_quests():
    before = dee_failed_twice()
    state = vote(propose(before, (2, 3)), approve=())
    newcomer = stint(position=3, name="Zed", from_step=before.board.step)
    assert "Zed" not in str(said(state, [0, 1], newcomer))
    newcomer.from_step = state.board.step
    assert said(state, [0], newcomer) == ["Ann 👎: “Not Dee (now Zed): was on both failed quests.”"]


def test_a_computer_does_not_explain_a_vote_that_its_seat_s_player_may_have_cast():
    state = vote(propose(new_game(), (0, 1)), approve=())
    assert said(state, [], stint(position=3, name="🤖Kay", from_step=2)) == []
    assert said(state, [], stint(position=3, name="🤖Kay", from_step=1)) == [
        "Kay 👎: “I'm not on it.”"
    ]
