from datetime import timedelta

import pytest
from msgspec.structs import replace

from games.inference.milestones import Appearance, Milestone, nearest, progress_after
from games.jobs.queuing import queue_needed
from games.jobs.running import run_jobs
from games.models import Game, Job, JobState
from games.models.loaded_game import LoadedGame
from games.services.seating import lobby
from games.simulation.sample_games import simulate_games
from games.stats import collection
from games.stats.careers import Career
from games.stats.collection import reached_in_group
from games.stats.models import SeatSummary
from tests.support.games.histories import (
    assassin_names,
    end_as,
    ended,
    good_quests,
    seated,
    substitute,
    three_fails,
)
from tests.support.games.stored import make_group, make_player


def by_seat(field):
    return list(SeatSummary.objects.order_by("pk").values_list(field, flat=True))


def test_the_endings_awards_are_kept(db):
    ended(assassin_names(1))
    assert by_seat("award")[:2] == ["hidden_hand", "decoy"]


def test_a_cancelled_game_and_a_lesson_give_none(db):
    ended(good_quests())
    lesson = seated()
    lesson.game.setup = replace(lesson.setup, is_lesson=True).to_stored()
    end_as(lesson, assassin_names(1))
    assert by_seat("award") == [""] * 10


@pytest.mark.parametrize(
    ("final", "position", "step", "leaver", "newcomer"),
    [
        (assassin_names(1), 0, 2, "", "hidden_hand"),
        (assassin_names(1), 0, 10, "hidden_hand", ""),
        (assassin_names(0), 3, 10, "", "sharp_blade"),
        (three_fails(), 3, 4, "", "saboteur"),
        (three_fails(), 3, 7, "saboteur", ""),
    ],
)
def test_in_a_shared_seat_it_is_for_whoever_did_most(db, final, position, step, leaver, newcomer):
    loaded, player = seated(), make_player()
    former = substitute(loaded, position, player, step)
    end_as(loaded, final)
    assert (former.summaries.get().award, player.summaries.get().award) == (leaver, newcomer)


def test_earlier_games_get_theirs_unasked(admin_client):
    simulate_games(25)
    expected = by_seat("award")
    page = f"/admin/games/player/{by_seat('player')[0]}/change/"
    SeatSummary.objects.update(award=None)
    assert "Incomplete" in admin_client.get(page).text
    queue_needed()
    run_jobs()
    assert by_seat("award") == expected
    assert len(set(expected)) > 3
    assert list(Job.objects.values_list("state", "share")) == [(JobState.DONE, 1)]
    assert "Incomplete" not in admin_client.get(page).text


def test_the_game_that_completes_one_is_known_for_good_and_computers_do_not_help(db):
    players, group = [make_player() for _ in range(5)], make_group()
    ended(assassin_names(1), [*players[:4], lobby.spare_computer(seated())], group)
    games = [ended(assassin_names(1), players, group) for _ in range(6)]
    good = [player.pk for player in players[:3]]
    reached = [{key: sorted(ids) for key, ids in reached_in_group(g).items()} for g in games]
    assert reached == [*[{}] * 4, {Milestone.UNSTOPPABLE: good, Milestone.PHANTOM: good[:1]}, {}]


@pytest.mark.parametrize("recent", [2, 12])
def test_an_award_is_announced_by_its_game_however_few_are_looked_at_first(db, monkeypatch, recent):
    monkeypatch.setattr(collection, "RECENT_GAMES", recent)
    simulate_games(40, groups=1, players=11)
    earned = {
        (each.earned_in, each.milestone, player)
        for player, milestones in collection.progress_by_player(SeatSummary.objects.all()).items()
        for each in milestones
        if each.earned_in
    }
    announced = {
        (loaded.game.pk, milestone, player)
        for loaded in LoadedGame.read_all(Game.objects.all())
        for milestone, players in reached_in_group(loaded).items()
        for player in players
    }
    assert announced == earned != set()


def test_a_run_goes_by_when_games_ended_and_not_when_they_were_stored(db):
    players = [make_player() for _ in range(5)]
    win = ended(assassin_names(1), players).game
    loss = ended(three_fails(), players, win.group).game
    Game.objects.filter(pk=loss.pk).update(finished_at=win.finished_at - timedelta(days=1))
    career = Career(players[0], SeatSummary.objects.all())
    so_far = {each.milestone: each.so_far for each in career.milestones()}
    assert so_far[Milestone.UNSTOPPABLE] == 1


def progress(*games):
    plain = Appearance(0, 1, "servant", None, None, None)
    played = [plain._replace(game=number, **game) for number, game in enumerate(games, start=1)]
    return {each.milestone: each for each in progress_after(played)}


WIN, LOSS, CANCELLED = {"won": True}, {"won": False}, {}
ESCAPE = {"role": "merlin", "found_as_merlin": False}


@pytest.mark.parametrize(
    ("milestone", "games", "so_far", "earned_in"),
    [
        (Milestone.VETERAN, [LOSS] * 49 + [CANCELLED], 49, None),
        (Milestone.VETERAN, [LOSS] * 60, 50, 50),
        (Milestone.UNSTOPPABLE, [WIN] * 4 + [LOSS, WIN], 1, None),
        (Milestone.UNSTOPPABLE, [WIN] * 4 + [CANCELLED, LOSS | {"group": 2}, WIN, LOSS], 5, 7),
        (Milestone.MANY_FACES, [WIN, WIN, WIN | {"role": ""}, LOSS | {"role": "merlin"}], 1, None),
        (Milestone.PHANTOM, [WIN | ESCAPE, LOSS | ESCAPE, WIN], 1, None),
        (Milestone.MASTER_HUNTER, [{"hit_as_assassin": hit} for hit in (True, False)] * 5, 5, 9),
    ],
)
def test_what_counts_towards_a_long_term_award(milestone, games, so_far, earned_in):
    found = progress(*games)[milestone]
    assert (found.so_far, found.earned_in) == (so_far, earned_in)


def test_the_nearest_is_one_that_is_not_earned_yet():
    assert nearest(progress(*[WIN] * 20).values()).milestone is Milestone.VETERAN
