"""Facts that were hidden in a chat's id, a topic's sign or a name go to their columns."""

from typing import Any

from django.db import migrations

FORGOTTEN_CHATS_FROM = 2**62
IMPORTED_CHATS_FROM = -(2**62)


def fill(apps: Any, schema_editor: Any) -> None:
    groups, games, players = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Group", "Game", "Player")
    )
    groups.filter(chat_id__gt=0).update(is_private=True)
    groups.filter(chat_id__gte=FORGOTTEN_CHATS_FROM).update(chat_id=None)
    imported = list(groups.filter(chat_id__lte=IMPORTED_CHATS_FROM))
    for group in imported:
        group.record_key, group.chat_id = f"{IMPORTED_CHATS_FROM - group.chat_id:014x}", None
    groups.bulk_update(imported, ["record_key", "chat_id"], batch_size=200)

    # Only a basic group is upgraded, and it has no topics.
    games.filter(topic__lt=0).update(topic=0, shares_topic=True, displaced=False)

    for player in list(players.filter(telegram_id=None, name__startswith="Former player #")):
        if player.name == f"Former player #{player.pk}":
            players.filter(pk=player.pk).update(is_forgotten=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_chatless_groups_and_forgotten_players")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
