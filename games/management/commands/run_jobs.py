from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import InterfaceError, OperationalError

from games.jobs.child import run_as_child


class Command(BaseCommand):
    help = "Do the jobs that are waiting. The site starts this by itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with suppress(KeyboardInterrupt):
                run_as_child()
        except (OperationalError, InterfaceError) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Jobs wait for the database: {cause}") from None
