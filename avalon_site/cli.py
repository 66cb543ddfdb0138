"""The `avalon` command."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import django
from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# Written out, so that it needs no settings.
HELP = """\
Usage: avalon COMMAND [OPTIONS]

Run
  serve          Run the bot and the web site
  demo           Play in a browser, with no token and nothing kept
  doctor         Check the set-up, and say how to fix it
  admin_link     Print a one-time link into the admin

Data
  backup         Save the whole site in one file
  restore        Load a backup
  export_games   Write finished games as records
  import_games   Read records into the site
  stats          Print totals for finished games
  analyze        Review the games in a file of records
  fit_model      Fit the model of who is Evil to records
  self_play      Write records of games between computers

Run in parts
  migrate        Create or upgrade the database
  web            Run the web site alone
  bot            Run the bot alone
  health         Exit with 0 if a part is working

avalon help COMMAND   Its options
avalon help --all     Every command, Django's too
avalon --version      The version"""
_ASKS_FOR_HELP = {"-h", "--help"}
# These are in apps that know nothing of releases. This package's own commands check for themselves.
_USE_THE_DATABASE = {"admin_link", "export_games", "import_games", "stats"}


@contextmanager
def one_clear_line() -> Iterator[None]:
    try:
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"avalon: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["version"] or "--version" in arguments:
        print(f"avalon {version('avalon-bot')}")
    elif set(arguments) <= {"help", *_ASKS_FOR_HELP}:
        print(HELP)
    elif arguments[0] == "help" or _ASKS_FOR_HELP & set(arguments):
        # Describing a command loads it, which no setting of the operator's should prevent.
        os.environ.clear()
        os.environ["PYTHON_DOTENV_DISABLED"] = "1"
        about = [each for each in arguments if each not in ("help", "--all", *_ASKS_FOR_HELP)]
        _run(["help", *about[:1]], "demo.settings")
    else:
        _run(arguments, "demo.settings" if arguments[0] == "demo" else "settings")


def _run(arguments: list[str], settings_module: str) -> None:
    # Looking for garbage as often as Python would takes a third of the time of migrating, and in
    # a server a tenth of a second each time that it looks through the open tables.
    gc.set_threshold(20_000)
    # So that what is half written is cleared away, as after Ctrl-C. A server sets its own.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"avalon_site.{settings_module}")
    with one_clear_line():
        # Django would put off a wrong setting until it could show it as a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        try:
            with _guarding_the_database(arguments[0]):
                execute_from_command_line([sys.argv[0], *arguments])
        except db.Error as error:
            # It needs the settings.
            from avalon_site.serving.server import first_line, require_migrated

            require_migrated()
            raise ImproperlyConfigured(f"The database failed: {first_line(error)}") from None


@contextmanager
def _guarding_the_database(command: str) -> Iterator[None]:
    if command == "migrate":
        django.setup()
        from avalon_site.serving.server import migrating

        with migrating():
            yield
        return
    if command in _USE_THE_DATABASE:
        refuse_a_later_database()
    yield


def refuse_a_later_database() -> None:
    """This release would drop what it does not know from the rows that it saves."""
    django.setup()
    from avalon_site.schema import read_migrations

    try:
        read_migrations()
    finally:
        db.connection.close()
