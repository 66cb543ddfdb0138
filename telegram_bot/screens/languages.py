from django.conf import settings

from games.models import Group, Player


def spoken(code: str | None) -> str:
    """Our language for one of Telegram's tags, or an empty string if we have none."""
    base = (code or "").lower().split("-")[0]
    return next((ours for ours, _name in settings.LANGUAGES if ours.split("-")[0] == base), "")


def player_language(player: Player) -> str:
    return player.language or spoken(player.telegram_language) or settings.LANGUAGE_CODE


def group_language(group: Group) -> str:
    if group.is_private and group.chat_id:
        for player in Player.objects.filter(telegram_id=group.chat_id):
            return player_language(player)
    return group.language or settings.LANGUAGE_CODE
