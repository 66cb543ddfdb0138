import gzip
import io
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from tests.released.chats import rebuild_chats

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
# Shorter than the life of any queued message.
DOWNTIME = timedelta(seconds=5)


def load_database(folder):
    script = gzip.decompress((folder / "database.sql.gz").read_bytes()).decode()
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for table in connection.introspection.table_names():
                cursor.execute(f'DROP TABLE "{table}"')
            cursor.executescript(script)
        else:
            cursor.execute(f"DROP SCHEMA public CASCADE; CREATE SCHEMA public; {script}; RESET ALL")
    call_command("migrate", verbosity=0)


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(params=["database", "sqlite backup", "postgresql backup"])
def frozen(request, release, bot):
    """Brings back a released site and its chats, and returns what chats.json.gz says."""
    is_backup = request.param != "database"
    folder = release / (request.param.split()[0] if is_backup else connection.vendor)
    described = json.loads(gzip.decompress((folder / "chats.json.gz").read_bytes()))
    bot.clock.move_to(datetime.fromisoformat(described["at"]) + DOWNTIME)
    rebuild_chats(bot.tg, described)
    if is_backup:
        call_command("restore", str(folder / "site.backup"), stdout=io.StringIO())
    else:
        load_database(folder)
    ContentType.objects.clear_cache()
    bot.be_down()
    return {**described, "backup": folder / "site.backup"}
