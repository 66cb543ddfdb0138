import re

from games.replay.frames import Viewpoint, frames_of
from games.replay.rebuilding import steps_of
from games.replay.story import narrate
from games.rules.engine.play import apply
from games.rules.moves import CastVote
from tests.games.replay.test_pages import html, shown_headline
from tests.support.games.finished import loaded_from
from tests.support.games.rules import give, keep_plot, new_game, play_plot, propose, quest, vote


def story(state, viewpoint):
    loaded = loaded_from(state)
    frames = frames_of(list(map(viewpoint.see, steps_of(loaded.state))), loaded.stints)
    return narrate(frames, loaded.game.status)


def test_a_kept_card_has_a_frame_but_no_line_in_the_story(rf):
    state = keep_plot(vote(propose(give(new_game(plots="king_returns"), 2))))
    told = story(state, Viewpoint())
    assert [each.is_quiet for each in told] == [False, False, False, False, True, False]
    assert "Ann drew from the plot cards: “The King Returns”." in told[0].details
    page = html(rf, loaded_from(state), step=5)
    assert shown_headline(page) == "Cy keeps “The King Returns” for later."
    assert re.findall(r'<li class="\w*" value="(\d+)"', page) == ["1", "2", "3", "4", "6"]


def test_a_first_vote_is_told_in_its_own_step():
    state = apply(propose(give(new_game(plots="charge"), 2)), CastVote(2, False))
    told = story(vote(state, absent=[2]), Viewpoint())
    assert [each.headline for each in told[2:5]] == [
        "Ann proposes for quest 1: Ann, Bob.",
        "Voted first, against: Cy",
        "Team approved 4–1: Ann, Bob.",
    ]


def test_an_ambush_is_a_secret_of_its_holder():
    state = play_plot(quest(give(new_game(plots="ambush"), 2), fails=[3]), 3)
    seen = "Quest 1: Cy saw that Dee had played Fail."
    assert story(state, Viewpoint(2))[-2].secrets == (seen,)
    assert story(state, Viewpoint(1))[-2].secrets == ()


def test_secret_votes_are_named_at_once_only_to_whoever_knows_all():
    state = vote(propose(new_game(secret_votes=True)), approve=[1])
    assert "For: Bob" in story(state, Viewpoint(all_knowing=True))[2].details
    assert story(state, Viewpoint(3))[2].details == ()
