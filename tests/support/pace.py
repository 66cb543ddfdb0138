"""A pytest plugin: what keeps a run of the whole suite short."""

import gc

import pytest

# Without one of these, or the mark `django_db`, pytest-django refuses every query.
REACH_THE_DATABASE = {"db", "transactional_db", "live_server", "django_db_setup"}


def pytest_configure(config):
    config.addinivalue_line("markers", "database: given to every test that may use the database")
    # As the `avalon` command does.
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if REACH_THE_DATABASE & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_collection_finish():
    # What is loaded by now stays, so it need not be searched for garbage again.
    gc.collect()
    gc.freeze()
