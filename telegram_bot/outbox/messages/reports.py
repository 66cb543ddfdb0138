"""A report for an admin. It is drawn as it is sent, so that no words wait in the outbox."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone, translation
from msgspec import field

from games.conduct.models import Report, ReportCopy
from games.conduct.services.reports import take_held
from games.models import Group, Player
from games.services.hooks import Hooks
from games.services.people.nights import night_of
from telegram_bot.client.errors import Failure
from telegram_bot.models import Priority
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.queuing import Outgoing, queue
from telegram_bot.screens.conduct.reports import report_screen
from telegram_bot.screens.languages import player_language


class ReportToAdmin(Outgoing, frozen=True):
    tag = "report"
    report_id: int = field(name="of")

    def subject(self) -> int:
        return self.report_id

    def prepare(self, chat_id: int) -> SendScreen | None:
        report = Report.objects.filter(pk=self.report_id).first()
        admin = Player.objects.filter(telegram_id=chat_id).first()
        if report is None or admin is None:
            return None
        with translation.override(player_language(admin)):
            screen = report_screen(report)
        night = night_of(admin, report.group)
        is_asleep = night is not None and night.covers(timezone.now())
        return SendReport(
            chat_id, screen, report.pk, secret=report.may_hold_a_secret, silent=is_asleep
        )


@dataclass(frozen=True)
class SendReport(SendScreen):
    report_id: int

    def failed(self, failure: Failure) -> None:
        """They have read nothing, so they may still sit in."""
        ReportCopy.objects.filter(report=self.report_id, admin__telegram_id=self.chat_id).delete()


def send_copies(copies: Iterable[ReportCopy]) -> None:
    queue(
        ReportToAdmin(copy.report_id).to(chat_id, Priority.UNASKED)
        for copy in copies
        if (chat_id := copy.admin.telegram_id)
    )


class HeldReportHooks(Hooks):
    def admins_listed(self, group: Group, telegram_ids: frozenset[int]) -> None:
        send_copies(take_held(group, telegram_ids))
