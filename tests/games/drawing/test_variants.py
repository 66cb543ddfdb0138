import pytest
from django.template.loader import render_to_string

from games.drawing.grid import Kind
from games.drawing.grid_html import grid_sheet
from games.drawing.marks import Cell, Mark, plot_letter
from games.drawing.scene import present_scene
from games.rules.engine.play import apply
from games.rules.moves import CastVote, Inspect, PlayCard
from games.rules.variants.ladies import OtherLady
from games.rules.view import view
from tests.games.drawing.test_grid import grid, labels, marks, newest, revealed
from tests.support.games.finished import seats_for
from tests.support.games.rules import give, keep_plot, new_game, play_plot, propose, quest, vote


def html(seen, state):
    return render_to_string("replay/grid.html", {"grid": grid_sheet(seen, seats_for(state))})


def test_an_overturned_team_keeps_its_votes_and_the_legend_names_only_that_card():
    state = play_plot(vote(propose(give(new_game(plots="king_returns"), 2))))
    team, card = grid(state).columns
    assert (team.foot, team.is_overturned) == ("5–0", True)
    assert marks(card) == {2: Mark.OVERTURN}
    assert grid(state).plot_names == {card.head: "The King Returns"}


def test_a_kept_card_takes_no_column_and_stays_on_the_ring():
    state = keep_plot(give(new_game(plots="lead_to_victory"), 2))
    scene = present_scene(grid(state))
    assert grid(state).columns == []
    held = {chair.number: chair.plots[0].it for chair in scene.chairs if chair.plots}
    assert held == {3: [scene.plots[0].it]}
    assert [key.it.letter for key in scene.plots] == [plot_letter("lead_to_victory")]


def test_a_taken_lead_opens_the_next_quest_and_the_card_leaves_the_ring():
    state = play_plot(quest(keep_plot(give(new_game(plots="lead_to_victory"), 3))))
    (column,) = grid(state).sections[1].columns
    assert column.cells[3] == Cell(Mark.PLOT, leader=True)
    assert present_scene(grid(state)).plots == []


def test_only_a_first_vote_shows_while_the_vote_is_open():
    state = propose(give(new_game(plots="charge"), 2))
    state = apply(apply(state, CastVote(4, True)), CastVote(2, False))
    assert marks(newest(grid(state))) == {2: Mark.REJECT}
    assert newest(grid(state)).cells[2].votes_first


def test_an_ambushed_card_is_seen_by_the_ambusher_alone():
    state = play_plot(quest(give(new_game(plots="ambush"), 2), fails=[3]), 3)
    _team, ambush, cards = grid(state, 1).columns
    assert (marks(ambush), marks(cards)[3]) == ({2: Mark.PLOT, 3: Mark.INSPECTED}, Mark.SECRET)
    assert [marks(column)[3] for column in grid(state, 2).columns[1:]] == [Mark.FAIL] * 2


def test_an_exposed_card_is_seen_by_all_once_the_cards_are_in():
    state = play_plot(vote(propose(give(new_game(plots="we_found_you"), 2), (0, 3))), 3)
    state = apply(state, PlayCard(3, False))
    assert marks(newest(grid(state))) == {2: Mark.PLOT, 3: Mark.PICKED}
    state = apply(state, PlayCard(0, True))
    assert marks(newest(grid(state))) == {0: Mark.SECRET, 3: Mark.FAIL}


@pytest.mark.parametrize(
    ("card", "learner", "about"), [("are_you_the_one", 4, 3), ("true_nature", 3, 4)]
)
def test_a_side_that_a_plot_card_shows_is_drawn_for_whoever_learned_it(card, learner, about):
    state = play_plot(give(new_game(plots=card), 4), 3)
    seen = {seat: marks(newest(grid(state, seat)))[about] for seat in (None, *range(5))}
    assert seen.pop(learner) is Mark.SEEN_EVIL
    assert set(seen.values()) == {Mark.INSPECTED}


def test_the_sire_has_his_own_name_and_tells_the_one_picked():
    state = apply(quest(quest(new_game(lady=OtherLady.SIRE))), Inspect(4, 2))
    assert marks(newest(grid(state, 2))) == {2: Mark.LADY, 4: Mark.SEEN_EVIL}
    assert marks(newest(grid(state, 4))) == {2: Mark.LADY, 4: Mark.INSPECTED}
    page = html(view(state), state)
    assert "Sire of the Sea" in page
    assert "Lake" not in page


@pytest.mark.parametrize(
    ("roles", "label"),
    [
        ("morgana servant servant assassin merlin", "Morgana"),
        ("troublemaker servant minion assassin merlin", "Minion, it seems"),
    ],
)
def test_the_lady_of_the_sea_shows_a_role(roles, label):
    state = apply(quest(quest(new_game(roles, lady=OtherLady.SEA))), Inspect(4, 0))
    assert labels(grid(state, 4))[0] == label
    assert labels(grid(state, 1))[0] == ""


def test_merlin_sees_the_roles_but_not_the_wraith():
    state = new_game("merlin percival servant wraith morgana", merlin_sees_roles=True)
    assert labels(grid(state, 0)) == ["Merlin", "", "", "", "Morgana"]


def test_secret_votes_show_the_count_the_first_vote_and_ones_own_until_the_end():
    def after(approving):
        state = propose(give(new_game(plots="charge", secret_votes=True), 2))
        return vote(apply(state, CastVote(2, True)), approving, absent=[2])

    state, twin = after([0]), after([4])
    assert (newest(grid(state)).kind, newest(grid(state)).foot) == (Kind.PROPOSAL, "2–3")
    assert marks(newest(grid(state))) == {2: Mark.APPROVE}
    assert marks(newest(grid(state, 4))) == {2: Mark.APPROVE, 4: Mark.REJECT}
    assert html(view(state, 1), state) == html(view(twin, 1), twin)
    assert "only counted" in html(view(state), state)
    assert len(marks(newest(revealed(state)))) == 5
    assert revealed(state).note is None
