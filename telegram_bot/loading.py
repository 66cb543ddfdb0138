from importlib import import_module
from pkgutil import walk_packages


def load_handlers_and_messages() -> None:
    """Their modules register themselves. Only processes that talk to Telegram need them."""
    for package in ("telegram_bot.handlers", "telegram_bot.outbox.messages"):
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
