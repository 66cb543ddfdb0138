from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

import games

NOT_SOURCE = [".*", "data", "dist", "tests", "benchmarks"]


class _MakeMessages(makemessages.Command):
    # A guess at a changed string is worse than none: it hides that the string needs work.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "In a checkout: add new strings to the catalogues in games/locale, and compile them."

    def handle(self, *args: Any, **options: Any) -> None:
        settings.LOCALE_PATHS = [str(Path(games.__file__).parent / "locale")]
        locales = [to_locale(code) for code, _ in settings.LANGUAGES if code != "en"]
        shared = {"locale": locales, "ignore_patterns": NOT_SOURCE, "verbosity": 0}
        call_command(_MakeMessages(), add_location="file", no_obsolete=True, no_wrap=True, **shared)
        call_command("compilemessages", **shared)
