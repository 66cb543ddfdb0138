import asyncio
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand

from avalon_site.serving.server import announce, listen, require_migrated, serve
from telegram_bot.client import identity
from telegram_bot.runtime import Runtime


class Command(BaseCommand):
    help = "Run the bot alone, with /healthz and /metrics on PORT. Several can run at once."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.TELEGRAM_BOT_TOKEN:
            raise ImproperlyConfigured("TELEGRAM_BOT_TOKEN is not set. @BotFather gives you one.")
        listener = listen(settings.HOST, settings.PORT)
        require_migrated()

        def connected() -> None:
            announce(f"@{identity.username}")

        asyncio.run(serve(listener, Runtime(), connected=connected, pages=False))
