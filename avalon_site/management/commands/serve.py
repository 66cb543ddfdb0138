import asyncio
import os
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from avalon_site.serving.server import listen, migrate, serve
from games.access.links import first_admin_link, link_lines, site_url
from telegram_bot.client import identity
from telegram_bot.client.transport import route_to
from telegram_bot.runtime import Runtime


class Command(BaseCommand):
    help = "Migrate the database, then run the bot, its timeouts and the web site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--or-demo", action="store_true", help="With no bot token, start the demo instead."
        )

    def handle(self, *args: Any, or_demo: bool, **options: Any) -> None:
        has_token = bool(settings.TELEGRAM_BOT_TOKEN)
        if or_demo and not has_token:
            self._say("TELEGRAM_BOT_TOKEN is not set, so this starts the demo.")
            os.environ.pop("DJANGO_SETTINGS_MODULE")
            os.execv(sys.executable, [sys.executable, sys.argv[0], "demo"])
        listener = listen(settings.HOST, settings.PORT)
        migrate()
        link = first_admin_link()

        def listening() -> None:
            self._say(f"Admin: {site_url()}/admin/", *(link_lines(link) if link else ()))
            if has_token:
                self._say(f"Calling Telegram {route_to(settings.TELEGRAM_API_URL)}.")
            else:
                self._say("TELEGRAM_BOT_TOKEN is not set, so no bot runs. Try `avalon demo`.")

        def connected() -> None:
            self._say(f"@{identity.username} is running. Add it to a group and send /newgame.")

        bot = Runtime() if has_token else None
        asyncio.run(serve(listener, bot, listening=listening, connected=connected))

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
