import asyncio
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from avalon_site.serving.server import announce, listen, require_migrated, serve
from telegram_bot.runtime import WebhookRuntime


class Command(BaseCommand):
    help = "Run the web site alone. With TELEGRAM_WEBHOOK it also takes Telegram's updates."

    def handle(self, *args: Any, **options: Any) -> None:
        listener = listen(settings.HOST, settings.PORT)
        require_migrated()
        bot = WebhookRuntime() if settings.TELEGRAM_WEBHOOK else None
        asyncio.run(serve(listener, bot, listening=lambda: announce("The web site")))
