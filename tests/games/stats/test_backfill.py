from datetime import timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from games.jobs.queuing import queue_needed
from games.jobs.running import run_jobs
from games.models import Game, Job, JobState, UnwrittenHistory
from games.simulation.sample_games import simulate_games
from games.stats import aftermath, backfill
from games.stats.models import GameSummary, SeatSummary
from tests.support.games.histories import history_rows, unwrite_history
from tests.support.games.stored import dealt_game, play_on

pytestmark = pytest.mark.django_db


def histories():
    return {game.pk: history_rows(game) for game in Game.objects.order_by("pk")}


@pytest.fixture
def expected(monkeypatch):
    """The rows of ten games, which have been taken from them."""
    monkeypatch.setattr(backfill, "GAMES_A_STEP", 3)
    simulate_games(10)
    rows = histories()
    unwrite_history(Game.objects.all())
    return rows


def run_what_is_needed():
    queue_needed()
    run_jobs()


def test_it_starts_by_itself_and_writes_only_what_is_missing(expected):
    summaries = [list(model.objects.values()) for model in (GameSummary, SeatSummary)]
    run_what_is_needed()
    assert histories() == expected
    assert [list(model.objects.values()) for model in (GameSummary, SeatSummary)] == summaries
    assert not UnwrittenHistory.objects.exists()
    run_what_is_needed()
    assert list(Job.objects.values_list("state", "share")) == [(JobState.DONE, 1)]


def test_games_that_are_live_or_end_meanwhile_are_left_alone(expected):
    live, fresh = play_on(dealt_game(), moves=30).game, play_on(dealt_game()).game
    expected |= {live.pk: [], fresh.pk: history_rows(fresh)}
    run_what_is_needed()
    assert histories() == expected


def test_it_carries_on_after_losing_the_database_within_a_step(expected, monkeypatch):
    write, sixth = aftermath.write_quest_history, list(expected)[5]

    def cut_off(loaded_games):
        write(loaded_games)
        if sixth in [loaded.game.pk for loaded in loaded_games]:
            raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(aftermath, "write_quest_history", cut_off)
        with pytest.raises(OperationalError):
            run_what_is_needed()
    assert UnwrittenHistory.objects.count() == 7
    run_jobs()
    assert histories() == expected


@pytest.mark.parametrize("damage", ["state", "seats"])
def test_a_broken_game_stops_no_other_and_is_tried_again_later(expected, caplog, damage):
    broken = Game.objects.order_by("pk")[4]
    game, seat = Game.objects.filter(pk=broken.pk), broken.seats.get(position=0, until_step=None)
    game.update(state="{") if damage == "state" else broken.seats.filter(position=0).delete()
    run_what_is_needed()
    assert histories() == expected | {broken.pk: []}
    assert f"game {broken.pk} cannot be written" in caplog.text
    run_what_is_needed()
    assert Job.objects.get().failure.startswith("1 of the games cannot be read")

    game.update(state=broken.state)
    seat.save()
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        run_what_is_needed()
    assert histories() == expected
