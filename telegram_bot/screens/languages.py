"""Who reads which language, and the offer of a group's to a player who has not chosen one."""

from django.conf import settings
from django.utils.translation import get_supported_language_variant, gettext_noop

from games.facts.public import GameFacts, SeatFacts
from games.models import Group, Player
from games.wording.buttons import translated
from games.wording.names import isolated, left_to_right
from telegram_bot.screens.markup import Button, button

# In /settings, it takes back a player's choice of language.
AS_TELEGRAM = "telegram"
_IN_LANGUAGE = {
    "en": gettext_noop("In English"),
    "de": gettext_noop("In German"),
    "es": gettext_noop("In Spanish"),
    "fa": gettext_noop("In Persian"),
    "pt-br": gettext_noop("In Portuguese"),
    "ru": gettext_noop("In Russian"),
    "zh-hans": gettext_noop("In Simplified Chinese"),
    "zh-hant": gettext_noop("In Traditional Chinese"),
}


def spoken(code: str | None) -> str:
    """Our language for one of Telegram's tags, or an empty string if we have none."""
    try:
        return get_supported_language_variant((code or "").lower().replace("_", "-"))
    except LookupError:
        return ""


def player_language(player: Player | SeatFacts) -> str:
    return player.language or spoken(player.telegram_language) or settings.LANGUAGE_CODE


def group_language(group: Group) -> str:
    if group.is_private and group.chat_id:
        owner = Player.objects.filter(telegram_id=group.chat_id).first()
        if owner:
            return player_language(owner)
    return group.language or settings.LANGUAGE_CODE


def language_offer(game: GameFacts, *seats: SeatFacts) -> list[Button]:
    """The button that gives the group's language, for whichever of these it is offered to."""
    language = game.group_language
    if not (offered := [seat for seat in seats if _is_offered(game, seat)]):
        return []
    label = in_languages(_IN_LANGUAGE[language], player_language(offered[0]), language)
    return [button(f"🌐 {label}", "speak", game, language)]


def language_hint(game: GameFacts, seat: SeatFacts) -> str:
    """A pop-up has no buttons, so it names the command whose answer has that one."""
    if not _is_offered(game, seat):
        return ""
    label = in_languages(_IN_LANGUAGE[game.group_language], game.group_language)
    return f"🌐 {label}: {left_to_right('/myrole')}"


def in_languages(english: str, *languages: str) -> str:
    """A marked string, for someone who may read only one of these."""
    return " · ".join(isolated(translated(english, each)) for each in dict.fromkeys(languages))


def _is_offered(game: GameFacts, seat: SeatFacts) -> bool:
    has_not_chosen = not (seat.language or seat.is_computer)
    return has_not_chosen and game.group_language not in ("", player_language(seat))
