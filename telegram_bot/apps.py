from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig


class TelegramBotConfig(AppConfig):
    name = "telegram_bot"

    def ready(self) -> None:
        # A game can end, and so erase someone, in any process.
        import_module("telegram_bot.erasure")


def load_handlers_and_messages() -> None:
    """Their modules register themselves. Only processes that talk to Telegram need them."""
    for package in ("telegram_bot.handlers", "telegram_bot.messages"):
        for module in iter_modules(import_module(package).__path__):
            import_module(f"{package}.{module.name}")
