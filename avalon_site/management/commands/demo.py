import asyncio
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from avalon_site.demo.sample_club import stage_demo
from avalon_site.serving.server import cannot_listen, listen, migrate, serve
from telegram_bot.runtime import Runtime
from telegram_standin import Limits, StandIn


class Command(BaseCommand):
    help = "Play in a browser: the real bot against a stand-in for Telegram, on throwaway data."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.IS_DEMO:
            raise CommandError("The demo needs its own settings. Unset DJANGO_SETTINGS_MODULE.")
        limits = Limits(
            group_per_minute=settings.TELEGRAM_GROUP_CALLS_PER_MINUTE,
            chat_per_second=settings.TELEGRAM_CHAT_CALLS_PER_SECOND,
            per_second=int(settings.TELEGRAM_CALLS_PER_SECOND),
        )
        telegram = StandIn(
            port=settings.PORT, limits=limits, bot_name="Avalon", bot_username="avalon_demo_bot"
        )
        try:
            telegram.start()
        except OSError as error:
            raise cannot_listen(settings.HOST, settings.PORT, error) from None
        # The chat page has the port that people know; the site takes any.
        listener = listen(settings.HOST, 0)
        settings.PUBLIC_URL = f"http://{settings.HOST}:{listener.getsockname()[1]}"
        settings.TELEGRAM_API_URL, settings.TELEGRAM_BOT_TOKEN = telegram.url, telegram.token
        settings.TABLE_FRAMED_BY = [telegram.url, f"http://localhost:{telegram.port}"]
        migrate()
        admin_link = stage_demo(telegram)

        def ready() -> None:
            self.stdout.write(f"Play here: {telegram.url}/\nAdmin: {admin_link}")
            self.stdout.write("New to Avalon? Press Learn to play there: it takes five minutes.")
            self.stdout.write("Nothing is kept. Press Ctrl-C to stop.")
            self.stdout.flush()

        try:
            asyncio.run(serve(listener, Runtime(), connected=ready))
        finally:
            telegram.stop()
