"""Results that players send in: their link, the organisers' notice, and the answer."""

from games.leagues.models import Season, Submission, SubmissionState
from games.leagues.services.in_person.sending_in import KEY_LIFETIME, link_for
from games.models import Player
from games.refused import Refused
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.messages.leagues.audience import in_language_of
from telegram_bot.outbox.messages.leagues.seasons import AboutSeason
from telegram_bot.outbox.queuing import Outgoing
from telegram_bot.screens.leagues.results import link_screen, verdict_screen, waiting_screen
from telegram_bot.screens.markup import Screen, escape


class ResultLink(AboutSeason, frozen=True):
    """The link is made as it is sent, so it never lies in the outbox."""

    tag = "league_result_link"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        if (player := Player.objects.filter(telegram_id=chat_id).first()) is None:
            return None
        try:
            return link_screen(season, link_for(season, player), KEY_LIFETIME)
        except Refused as refusal:
            return Screen(escape(refusal))


class ResultsWaiting(AboutSeason, frozen=True):
    tag = "league_results_waiting"

    def screen(self, season: Season, chat_id: int) -> Screen | None:
        count = season.submissions.games_waiting()
        return waiting_screen(season, count) if count else None


class ResultDecided(Outgoing, frozen=True):
    tag = "league_result_decided"

    submission_id: int

    def subject(self) -> int:
        return self.submission_id

    def prepare(self, chat_id: int) -> SendScreen | None:
        decided = Submission.objects.exclude(state=SubmissionState.WAITING)
        if (submission := decided.filter(pk=self.submission_id).first()) is None:
            return None
        with in_language_of(chat_id):
            return SendScreen(chat_id, verdict_screen(submission))
