"""A pytest plugin: what keeps a run of the whole suite short."""

import gc

import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection
from django.test import TransactionTestCase

# Without one of these, or the mark `django_db`, pytest-django refuses every query.
REACH_THE_DATABASE = {"db", "transactional_db", "live_server", "django_db_setup"}
MADE_BY_DJANGO = (ContentType, Permission)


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


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """Django's flush makes its own rows again. Here that waits until a test has changed them."""
    full_flush, as_made = TransactionTestCase._fixture_teardown, []

    def own_rows():
        return [list(model.objects.order_by("pk").values_list()) for model in MADE_BY_DJANGO]

    def flush(case):
        if own_rows() != as_made:
            full_flush(case)
            as_made[:] = own_rows()
            return
        tables = set(connection.introspection.django_table_names(True, include_views=False))
        tables -= {model._meta.db_table for model in MADE_BY_DJANGO}
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(tables)))
        ContentType.objects.clear_cache()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield
