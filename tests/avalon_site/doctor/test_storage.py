import time

import pytest
from django.db.utils import ConnectionHandler

from avalon_site.doctor.checks import storage
from avalon_site.doctor.findings import Verdict


@pytest.fixture
def file(db, tmp_path, monkeypatch):
    """A SQLite file, whichever database the other tests use."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "file"}
    database = ConnectionHandler({"default": config})["default"]
    monkeypatch.setattr(storage, "connection", database)
    database.ensure_connection()
    yield database.connection
    database.close()


def test_a_sound_file_that_is_slow_to_search_passes(file, monkeypatch):
    file.create_function("pause", 0, lambda: 1)
    file.execute("CREATE TABLE slow (n CHECK (pause()))")
    file.execute("INSERT INTO slow VALUES " + ", ".join(["(1)"] * 5000))
    file.create_function("pause", 0, lambda: time.sleep(0.01) or 1)
    monkeypatch.setattr(storage, "_LONGEST_SEARCH", 0.5)

    found = storage.inspect_database().finding

    assert found.verdict is Verdict.OK
    assert "not of all of it" in found.text
