"""Real processes in real time. They bring their own databases, whatever TEST_DATABASE_URL says."""

import shutil
import uuid
from contextlib import closing

import pytest

from telegram_standin import StandIn
from tests.support.bot.tdlib import faults_in_calls
from tests.support.stack.processes import Process
from tests.support.stack.servers import Postgres, Redis


@pytest.fixture
def telegram():
    with StandIn(limits=None, answer_within=300) as stand_in:
        yield stand_in
    assert not faults_in_calls(stand_in)


@pytest.fixture
def start(tmp_path):
    """start("avalon serve", PORT="8000") runs a command, which ends with the test at the latest."""
    started = []

    def run(command, **settings):
        started.append(Process(command.split(), tmp_path, settings))
        return started[-1]

    yield run
    for process in started:
        process.stop()


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    Process(["avalon", "migrate"], folder, {}).succeed()
    return folder / "data"


@pytest.fixture
def migrated(migrated_folder, tmp_path):
    """Spares `avalon serve` the seconds of a first start. Returns its database's address."""
    return f"sqlite:///{shutil.copytree(migrated_folder, tmp_path / 'data')}/avalon.sqlite3"


@pytest.fixture(scope="module")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with closing(Redis(tmp_path)) as server:
        yield server


@pytest.fixture
def new_database(request, tmp_path):
    def make(kind="sqlite"):
        name = uuid.uuid4().hex
        if kind == "sqlite":
            return f"sqlite:///{tmp_path}/{name}.sqlite3"
        return request.getfixturevalue("postgres").create_database(name)

    return make
