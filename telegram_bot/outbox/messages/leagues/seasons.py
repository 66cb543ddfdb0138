"""News of seasons and entries, and an organiser's link."""

from abc import abstractmethod

from django.utils.translation import gettext as _
from msgspec import field

from games.leagues.models import EntryState, RoundState, Season
from games.leagues.services.people import organising
from games.models import Player
from games.wording.buttons import quoted
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.dashboard import LinkMessage
from telegram_bot.outbox.messages.leagues.audience import in_language_of
from telegram_bot.outbox.queuing import Outgoing
from telegram_bot.screens.leagues.seasons import heading, league_screen, winners_screen
from telegram_bot.screens.markup import Screen, paragraphs


class AboutSeason(Outgoing, frozen=True):
    season_id: int = field(name="of")

    @abstractmethod
    def screen(self, season: Season, chat_id: int) -> Screen | None: ...

    def subject(self) -> int:
        return self.season_id

    def prepare(self, chat_id: int) -> SendScreen | None:
        season = Season.objects.filter(pk=self.season_id).first()
        with in_language_of(chat_id):
            screen = self.screen(season, chat_id) if season else None
        return SendScreen(chat_id, screen) if screen else None


class SeasonOpened(AboutSeason, frozen=True):
    tag = "league_season"

    def screen(self, season: Season, chat_id: int) -> Screen:
        return league_screen(season)


class SeasonWon(AboutSeason, frozen=True):
    tag = "league_winners"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        return winners_screen(season) if season.is_closed else None


class EntryDecided(AboutSeason, frozen=True):
    tag = "league_entry"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        if (entry := season.entries.filter(player__telegram_id=chat_id).first()) is None:
            return None
        if entry.state != EntryState.ENTERED:
            return _headed(season, _("An organiser has decided that you are not in this season."))
        text = _("An organiser has entered you. Your games score from now on.")
        if season.rounds.filter(state=RoundState.CHECK_IN, is_final=False).exists():
            how = _("To play in the next round, press %(button)s under /league in the group.")
            languages = (group.shared_language for group in season.league.groups.order_by("pk"))
            text += " " + how % {"button": quoted("Check in", *languages)}
        return _headed(season, text)


class EntriesWaiting(AboutSeason, frozen=True):
    tag = "league_pending"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        count = season.entries.filter(state=EntryState.PENDING).count()
        text = _("Entries waiting for your approval: %(count)d. Send /organise to log in.")
        return _headed(season, text % {"count": count}) if count else None


class DoublesWaiting(AboutSeason, frozen=True):
    tag = "league_doubles"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        count = season.league.possible_doubles.filter(rejected=False).count()
        text = _(
            "Someone has come whose name is like a guest’s. Matches to confirm: %(count)d. "
            "Send /organise to log in."
        )
        return _headed(season, text % {"count": count}) if count else None


class MadeOrganiser(AboutSeason, frozen=True):
    tag = "league_organiser"

    def screen(self, season: Season, chat_id: int) -> Screen:
        text = _("You are now an organiser of this league. Send /organise to log in.")
        return _headed(season, text)


class OrganiserLink(LinkMessage, frozen=True):
    tag = "league_link"

    def link_for(self, player: Player) -> str:
        return organising.organiser_link(player)


def _headed(season: Season, text: str) -> Screen:
    return Screen(paragraphs([heading(season)], [text]))
