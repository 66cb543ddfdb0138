import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.stats.models import GameSummary
from tests.support.games.records import FROZEN, imported
from tests.support.schema import migrate_to_the_end


@pytest.mark.django_db(transaction=True)
def test_earlier_summaries_get_their_winners():
    imported(FROZEN.read_bytes())
    winners = dict(GameSummary.objects.values_list("game", "winner"))
    try:
        MigrationExecutor(connection).migrate([("stats", "0001_initial")])
    finally:
        migrate_to_the_end()
    assert dict(GameSummary.objects.values_list("game", "winner")) == winners
    assert {"good", "evil"} <= set(winners.values())
