"""Django on throwaway data. Call `set_up()` before importing anything that needs models."""

import atexit
import os
import shutil
import tempfile

import django


def set_up(**environment: str) -> None:
    """A migrated SQLite file, or a new database on the server at BENCHMARK_DATABASE_URL.

    Both are removed at exit. The settings go into os.environ, so child processes share them.
    """
    data = tempfile.mkdtemp(prefix="avalon-benchmark-")
    atexit.register(shutil.rmtree, data, ignore_errors=True)
    server = os.environ.get("BENCHMARK_DATABASE_URL", "")
    os.environ.update(
        {
            "DJANGO_SETTINGS_MODULE": "avalon_site.settings",
            "PYTHON_DOTENV_DISABLED": "1",
            "AVALON_DATA_DIR": data,
            "DATABASE_URL": _new_database(server) if server else "",
            "REDIS_URL": "",
            "PUBLIC_URL": "",
            "TELEGRAM_BOT_TOKEN": "",
            "TELEGRAM_PROXY": "",
            "TELEGRAM_API_URL": "http://127.0.0.1:9",
            **environment,
        }
    )
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)


def _new_database(server: str) -> str:
    from urllib.parse import urlsplit

    import psycopg

    def run(statement: str) -> None:
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(statement)

    name = f"avalon_benchmark_{os.getpid()}"
    run(f"CREATE DATABASE {name}")
    atexit.register(run, f"DROP DATABASE {name} WITH (FORCE)")
    return urlsplit(server)._replace(path=f"/{name}").geturl()
