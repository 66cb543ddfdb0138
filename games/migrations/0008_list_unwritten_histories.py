"""Games that have already ended are listed for games.stats.backfill, which takes its time."""

from django.db import migrations

LIST_THEM = """
    INSERT INTO games_unwrittenhistory (game_id)
    SELECT id FROM games_game WHERE status IN ('finished', 'cancelled', 'abandoned')
"""
# So that migrating forwards again finds what it found the first time.
EMPTY = tuple(
    f"DELETE FROM games_{name}" for name in ("unwrittenhistory", "vote", "proposal", "quest")
)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_quest_history")]

    operations = [migrations.RunSQL([LIST_THEM], EMPTY)]
