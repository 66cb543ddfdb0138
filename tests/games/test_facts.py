from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from msgspec import Struct, structs

from games.facts.gathering import game_facts, lobby_facts, step_facts
from games.facts.public import NoticeFacts
from games.models import NoticeKind
from games.models.loaded_game import LoadedGame
from games.rules.moves import Pick, PlayCard
from games.services import play
from games.services.actions import seats
from games.services.actions.checks import Seen
from games.services.seating import lobby
from tests.support.games import rules
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db


def is_plain(value):
    if isinstance(value, Struct):
        return value.__struct_config__.frozen and is_plain(structs.astuple(value))
    if isinstance(value, tuple):
        return all(map(is_plain, value))
    return value is None or isinstance(value, int | str | datetime)


def test_a_steps_facts_tell_of_substitutes_in_plain_frozen_values():
    loaded = dealt_game()
    first, second, staying = loaded.seats[:3]
    for seat, name in ((first, "Kim"), (second, "Lou")):
        seats.leave(loaded, seat.player)
        seats.volunteer(loaded, make_player(name), Seen.now(loaded), seat.pk)
    seats.accept(
        loaded, staying.player, Seen.now(loaded), first.pk, volunteer_id=first.volunteer_id
    )
    step = step_facts(loaded, loaded.game.notices.order_by("pk"))
    assert step.notices[-1] == NoticeFacts(NoticeKind.SUBSTITUTED, "Kim", first.name)
    assert step.volunteer_for(step.game.seats[1]).name == "Lou"
    assert [seat.name for seat in step.game.stints if seat.is_replaced] == [first.name]
    assert is_plain(step)


def test_a_lobbys_facts_name_those_whose_seats_are_kept_in_plain_frozen_values():
    guests, until = [make_player("Kim"), make_player("Kim")], timezone.now() + timedelta(days=1)
    loaded = lobby.open_lobby(
        group=make_group(), host=guests[0], reserved_for=guests, reserved_until=until
    )
    facts = lobby_facts(loaded)
    assert (facts.kept_for, facts.kept_until) == (("Kim #2",), until)
    assert is_plain(facts)


def test_no_fact_changes_with_a_pick_or_a_card():
    loaded = dealt_game()
    before = step_facts(loaded)
    loaded.edit_draft(loaded.board.leader, Pick(0))
    assert step_facts(loaded) == before
    loaded.set_state(rules.propose(loaded.state))
    before = step_facts(loaded)
    play.make_move(loaded, PlayCard(loaded.board.team[0], False))
    assert step_facts(loaded) == before


def test_a_games_facts_take_no_query(django_assert_num_queries):
    loaded = LoadedGame.read(dealt_game().game.pk)
    with django_assert_num_queries(0):
        assert len(game_facts(loaded).names) == 5
