"""Telling the groups that an organiser has taken something back."""

from msgspec import field

from games.leagues.models import Result, Season
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.leagues.audience import in_language_of
from telegram_bot.outbox.messages.leagues.seasons import AboutSeason
from telegram_bot.outbox.queuing import Outgoing
from telegram_bot.screens.leagues.corrections import reopened_screen, voided_screen
from telegram_bot.screens.markup import Screen


class SeasonReopened(AboutSeason, frozen=True):
    tag = "league_reopened"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        return None if season.is_closed else reopened_screen(season)


class GameVoided(Outgoing, frozen=True):
    """Or restored, if that is how it stands when this is sent."""

    tag = "league_void"
    result_id: int = field(name="of")

    def subject(self) -> int:
        return self.result_id

    def prepare(self, chat_id: int) -> SendScreen | None:
        if (result := Result.objects.filter(pk=self.result_id).first()) is None:
            return None
        with in_language_of(chat_id):
            return SendScreen(chat_id, voided_screen(result))
