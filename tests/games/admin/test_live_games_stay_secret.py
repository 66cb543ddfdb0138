"""One property: changing a live game's secrets changes no response."""

import re
from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
import time_machine
from django.contrib import admin
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace
from openpyxl import load_workbook

from games.leagues.links import standings_path
from games.leagues.models import RoundState
from games.leagues.services.people.organising import found_league, organiser_account
from games.models import MoveEntry, Notice
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.rules.deal import assassin_candidates
from games.rules.moves import PlayCard
from games.rules.state import Cards, Draft, Insight, Source
from games.services import clock, moderation, play
from tests.support.games import rules
from tests.support.games.histories import assassin_names, ended, good_quests, seated
from tests.support.games.stored import make_group, make_player

pytestmark = pytest.mark.django_db


def live_states():
    after_a_fail = rules.quest(rules.new_game(lady=True), fails=[3])
    proposed = rules.propose(after_a_fail)
    return {
        Phase.VOTE: rules.vote(proposed, absent=(0, 4)),
        Phase.QUEST: rules.vote(proposed),
        Phase.ASSASSIN: good_quests(),
    }


def with_other_secrets(state, rng):
    """The same board, with all that the group cannot see drawn anew."""
    board = state.board

    def some(seats):
        return tuple(seat for seat in seats if rng.random() < 0.5)

    roles = tuple(rng.sample(state.deal.roles, board.size))
    assassin = next(iter(assassin_candidates(roles)))
    played = some(board.team)
    return replace(
        state,
        deal=replace(state.deal, roles=roles, assassin=assassin, leader_draws=some(board.seats)),
        duty_holders=(assassin,),
        approvals=some(board.voted),
        played=played,
        failing=some(played),
        cards=tuple(Cards(some(board.seats), some(board.seats)) for _ in state.cards),
        insights=(Insight(0, Source.LADY, 1, rng.choice([*map(state.side, board.seats)])),),
        draft=Draft(seats=(rng.choice(board.seats),)),
    )


def store_secrets(loaded, state, rng):
    loaded.set_state(state)
    loaded.save()
    MoveEntry.objects.filter(game=loaded.game).delete()
    MoveEntry.objects.bulk_create(
        MoveEntry(game=loaded.game, step=loaded.step, move={"seat": seat}, at=timezone.now())
        for seat in (*state.played, *state.draft.seats)
    )
    asker = loaded.seats[state.assassin].player
    Notice.objects.update(player=asker, staff=rng.choice(["", asker.name]))


def play_a_card(loaded):
    """Through the services, so that any trace which they leave in other columns counts too."""
    before = loaded.state
    play.make_move(loaded, PlayCard(loaded.board.team[0], True))
    loaded.save()
    assert loaded.state != before


def addresses(loaded, guess):
    game, player = loaded.game, loaded.seats[0].player
    games, players = "/admin/games/game/", "/admin/games/player/"
    by_hand = [
        f"state__contains={guess}",
        "state__regex=failing",
        "moves__isnull=True",
        "moves__move__seat=1",
        f"notices__player={player.pk}",
        "changed_at__isnull=True",
    ]
    queries = [f"q={guess}", "q=merlin", "status=live", "_facets=1", "ending=assassin_hit"]
    queries += [f"player={player.pk}&role=merlin", f"q={player.name}&role=assassin"]
    yield from ("/admin/", f"/admin/?group={game.group_id}", "/admin/search/?s=merlin&extended=1")
    yield from (
        reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist")
        for each in admin.site._registry
    )
    yield from (f"{games}?{query}" for query in [*by_hand, *queries, "o=4", "o=1.-2", "o=state"])
    yield from (f"{players}?seats__game__{query}" for query in by_hand)
    yield from (f"{games}export.{kind}" for kind in ("csv", "xlsx", "jsonl"))
    yield from (f"{games}export.csv?{by_hand[0]}", f"{players}export.csv?o=1")
    yield f"/admin/autocomplete/?app_label=games&model_name=seat&field_name=game&term={game.pk}"
    yield from (f"{games}{game.pk}/{page}/" for page in ("replay", "history", "do/cancel"))
    yield f"{games}{game.pk}/change/?_to_field=state"
    for model, pk in (("game", game.pk), ("player", player.pk), ("group", game.group_id)):
        yield from (f"/admin/games/{model}/{pk}/{page}/" for page in ("change", "delete"))


def league_addresses(season, loaded):
    """With the live game as a table of a round."""
    closes, now = timezone.now() + timedelta(days=1), timezone.now()
    round = season.rounds.create(
        number=1, state=RoundState.PLAYING, published_at=now, closes_at=closes
    )
    drawn = round.tables.create(number=1, group=loaded.game.group, topic=0, game=loaded.game)
    for seat in loaded.seats:
        round.check_ins.create(player=seat.player, table=drawn)
    for page in ("overview", "players", "games", "close", "delete", "rounds/1"):
        yield f"/admin/leagues/season/{season.pk}/{page}/"
    yield f"/admin/leagues/league/{season.league_id}/delete/"
    player = f"players/{loaded.seats[0].player_id}/"
    for page in ("", "games/", "rounds/1/", player, "standings.csv"):
        yield standings_path(season) + page


def seen(response):
    body = response.getvalue()
    if "spreadsheetml" in response["Content-Type"]:
        body = str(list(load_workbook(BytesIO(body)).active.values)).encode()
    # Neither the token's random mask nor the search's stopwatch depends on any game.
    body = re.sub(rb'(csrfmiddlewaretoken" value=|CSRFToken": )"\w+"|[\d.]+ seconds', b"", body)
    return response.status_code, response.get("Location"), body


@pytest.mark.parametrize(
    ("phase", "as_organiser"), [*((phase, False) for phase in live_states()), (Phase.QUEST, True)]
)
@time_machine.travel(timezone.now(), tick=False)
def test_changing_a_live_games_secrets_changes_no_response(admin_client, phase, as_organiser):
    players, group, rng = [make_player() for _ in range(5)], make_group(), Random(phase)
    season = found_league(name="Knights", group=group, organiser=players[0])
    if as_organiser:
        admin_client.force_login(organiser_account(players[0]))
    ended(assassin_names(0), players, group)
    loaded, state = seated(players, group), live_states()[phase]
    with transaction.atomic():
        loaded.set_state(state)
        clock.start(loaded, timezone.now())
        moderation.extend(loaded, by=players[3])
        # The bot has told the group all this.
        loaded.game.changed_at = None
        loaded.save()
    # A search for this would match the first deal, and no other.
    walk = list(addresses(loaded, guess='"roles":["merlin","percival","servant"'))
    walk += league_addresses(season, loaded)
    first = {address: seen(admin_client.get(address)) for address in walk}
    assert b"The game so far" in first[f"/admin/games/game/{loaded.game.pk}/change/"][2]
    assert b"Playing" in first[standings_path(season) + "rounds/1/"][2]
    if state.board.team:
        play_a_card(loaded)
        assert [at for at in walk if seen(admin_client.get(at)) != first[at]] == []
    for _ in range(2):
        store_secrets(loaded, with_other_secrets(state, rng), rng)
        stored = LoadedGame.read(loaded.game.pk).state
        assert stored.board == state.board
        assert stored.deal.roles != state.deal.roles
        assert [at for at in walk if seen(admin_client.get(at)) != first[at]] == []


def test_no_secret_model_has_pages():
    assert not admin.site.is_registered(MoveEntry)
    assert not admin.site.is_registered(Notice)
