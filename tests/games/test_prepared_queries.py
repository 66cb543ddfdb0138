"""Each gives what the ORM would."""

from datetime import UTC, datetime, timedelta

import pytest

from games.models import Game, Group, Player, Seat
from games.models.prepared.looks import finds_any
from games.models.prepared.rows import RowReader

pytestmark = pytest.mark.django_db
NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
TICK = timedelta(microseconds=1)


def columns(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return [(type(value), value) for value in values]


def test_rows_come_with_the_orms_values_and_their_related_row(django_assert_num_queries):
    club = Group.objects.create(title="Club", chat_id=-100)
    odd = {"deadline": NOON + TICK, "time_left": TICK, "paused": True, "reserved_for": [1, 2]}
    Game.objects.create(record_id="a", group=club, **odd)
    Game.objects.create(record_id="b")
    expected = list(Game.objects.select_related("group").order_by("pk"))
    with django_assert_num_queries(1):
        grouped, alone = RowReader(Game, "id", "group").all(game.pk for game in expected[::-1])
        assert [columns(grouped), columns(alone)] == [columns(game) for game in expected]
        assert (columns(grouped.group), alone.group) == (columns(expected[0].group), None)


def test_rows_are_found_by_a_foreign_key_and_can_be_saved():
    ours, other = (Game.objects.create(record_id=name) for name in "ab")
    ann = Player.objects.create(name="Ann", record_key="ann")
    for game in (other, ours):
        Seat.objects.create(game=game, player=ann, name="Ann")
    seat = RowReader(Seat, "game").one(ours.pk)
    seat.name = "Anna"
    seat.save()
    assert set(Seat.objects.values_list("game", "name")) == {(ours.pk, "Anna"), (other.pk, "Ann")}


@pytest.mark.parametrize("id", [0, -1, 2**63 - 1, 2**63, -(10**30)])
def test_an_id_that_nothing_has_finds_nothing(id):
    assert RowReader(Game, "id").one(id) is None


def due_between(after, column, until):
    return Game.objects.filter(**{f"{column}__lte": until, f"{column}__gt": after})


def test_each_look_uses_its_own_times_and_column():
    Game.objects.create(record_id="a", deadline=NOON)
    assert finds_any(due_between, NOON - TICK, "deadline", NOON)
    assert not finds_any(due_between, NOON, "deadline", NOON)
    assert not finds_any(due_between, NOON - 2 * TICK, "deadline", NOON - TICK)
    assert not finds_any(due_between, NOON - TICK, "closes_at", NOON)
