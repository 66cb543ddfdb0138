import http.client
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from avalon_site.monitoring import health
from avalon_site.serving.server import require_migrated


class Command(BaseCommand):
    help = "Exit with 0 if this part of the site is working."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("part", choices=["web", *health.PARTS])

    def handle(self, *args: Any, part: str, **options: Any) -> None:
        if part == "web":
            state = _ask_the_web_site()
        else:
            require_migrated()
            state = health.pulses()[part].state
        if state != "ok":
            raise CommandError(f"{part} is {state}")
        self.stdout.write(f"{part} is ok")


def _ask_the_web_site() -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.HOST, settings.HOST)
    site = http.client.HTTPConnection(host, settings.PORT, timeout=10)
    try:
        site.request("GET", "/healthz")
        return "ok" if site.getresponse().status == 200 else "without its database"
    except OSError:
        return "not answering"
