import csv
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.models import Proposal, Status, Vote
from games.rules.engine.play import apply
from games.rules.moves import CastVote, GivePlot, KeepPlot, PlayCard, PlayPlot, Propose
from games.services.endings import conclude
from games.stats.models import GameSummary
from games.stats.rates import Rate
from tests.support.games import rules
from tests.support.games.histories import assassin_names, end_as, ended, seated, substitute
from tests.support.games.records import imported, lines, record
from tests.support.games.stored import make_player, move_at_once

pytestmark = pytest.mark.django_db


def page(client, loaded, path="change/"):
    response = client.get(f"/admin/games/game/{loaded.game.pk}/{path}")
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).replace("\u2068", "").replace("\u2069", "").split())


@transaction.atomic
def live(state, *moves):
    loaded = seated([make_player(name) for name in ("Ann", "Ben", "Cy", "Di", "Ed")])
    loaded.set_state(state)
    for move in moves:
        move_at_once(loaded, move)
    loaded.save()
    return loaded


def votes(*approving):
    return [CastVote(seat, seat in approving) for seat in range(5)]


def test_an_overturned_team_was_approved_but_did_not_go(admin_client):
    state = rules.give(rules.new_game(plots="king_returns"), 2)
    loaded = ended(rules.quest(rules.play_plot(rules.vote(rules.propose(state)))))
    rows = Proposal.objects.order_by("step").values_list(
        "step", "attempt", "approved", "overturned"
    )
    assert list(rows) == [(2, 1, True, True), (5, 2, True, False)]
    assert page(admin_client, loaded).count("Approved 5–0, overturned") == 1


def test_each_vote_is_that_of_whoever_held_the_seat_in_its_own_step():
    state = apply(rules.propose(rules.give(rules.new_game(plots="charge"), 2)), CastVote(2, True))
    loaded = seated()
    first, _late = (substitute(loaded, at, make_player("New"), state.board.step) for at in (2, 3))
    end_as(loaded, rules.vote(state, absent=[2]))
    voters = dict(Vote.objects.values_list("seat__position", "seat__player__name"))
    assert (voters[2], voters[3]) == (first.name, "New")


def test_a_live_game_tells_what_is_awaited_and_who_holds_what(admin_client):
    state = rules.new_game(plots="king_returns")
    assert "The leader is giving The King Returns to a player" in page(admin_client, live(state))
    asked = page(admin_client, live(rules.vote(rules.propose(rules.give(state, 2)))))
    assert "The holder of The King Returns is deciding" in asked
    assert "Cy: The King Returns" in asked
    rain = rules.quest(rules.new_game(lady="rain"), fails=[3])
    assert "The Ref of the Rain is being used" in page(admin_client, live(rain))


def test_secret_voters_are_shown_only_once_the_game_is_over(admin_client):
    opening = rules.propose(rules.new_game(secret_votes=True))
    loaded = live(opening, *votes(0, 1))
    address = f"/admin/games/game/{loaded.game.pk}/change/"
    shown = page(admin_client, loaded), admin_client.get(address).context["grid"]
    with transaction.atomic():
        loaded.set_state(rules.vote(opening, approve=(3, 4)))
        loaded.save()
    assert (page(admin_client, loaded), admin_client.get(address).context["grid"]) == shown
    end_as(loaded, replace(loaded.state, ballots=((0, 1),)))
    assert "Approve Ann · Merlin Ben · Percival Reject" in page(admin_client, loaded)
    assert "Ben voted Approve" in page(admin_client, loaded, "replay/")
    assert "Ben voted Approve" not in page(admin_client, loaded, "replay/?view=2")


def test_the_move_log_has_plot_cards_and_a_vote_that_was_called_off(admin_client):
    loaded = live(
        rules.new_game(plots="ambush charge"),
        *(GivePlot(0, "ambush", 2), Propose(0, (0, 1)), *votes(0, 1, 2)),
        *(PlayCard(0, True), PlayCard(1, True), KeepPlot(2, "ambush")),
        *(GivePlot(1, "charge", 3), Propose(1, (0, 1, 2)), CastVote(3, False), *votes(0, 1, 2)),
        *(PlayCard(seat, True) for seat in (0, 1, 2)),
        *(PlayPlot(2, "ambush", 1), Propose(2, (2, 4)), CastVote(3, True), CastVote(4, True)),
    )
    with transaction.atomic():
        conclude(loaded, Status.CANCELLED)
    log = page(admin_client, loaded, "replay/")
    for line in ("Ann gave Ambush to Cy", "Cy kept Ambush", "Cy played Ambush on Ben"):
        assert line in log
    assert "Di voted Approve" in log
    assert "Ed voted Approve" in log


def test_games_are_counted_found_and_downloaded_by_option(admin_client):
    ended(assassin_names(1))
    ended(assassin_names(0, rules.new_game(secret_votes=True, two_fails="never")))
    ended(rules.new_game(secret_votes=True))
    imported(lines(record(options={"secret_votes": True})))
    bars = admin_client.get("/admin/").context["options"]
    assert [bar[:2] for bar in bars] == [
        ("One Fail always sinks", Rate(0, 1)),
        ("Secret votes", Rate(1, 2)),
    ]
    query = {"option": "secret_votes=true", "winner": "good"}
    export = admin_client.get("/admin/games/game/export.csv", query)
    assert [row["Options"] for row in csv.DictReader(export.text.splitlines())] == ["Secret votes"]
    assert not admin_client.get("/admin/games/game/?option=lady=true").context["cl"].result_count


def test_an_upgrade_gives_earlier_games_their_options():
    imported(lines(record(options={"two_fails": "never", "fifth_unvoted": True}), record(id="2")))
    options = GameSummary.objects.order_by("game").values_list("options", flat=True)
    written = list(options.all())
    GameSummary.objects.update(options="")
    migration = import_module("games.stats.migrations.0005_options")
    migration.fill_options(apps, SimpleNamespace(connection=connection))
    assert list(options.all()) == written == ["fifth_unvoted=true two_fails=never", ""]
