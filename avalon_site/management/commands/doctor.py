import logging
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from avalon_site.doctor.checks.trial import try_chat
from avalon_site.doctor.examination import examine
from avalon_site.doctor.findings import Finding, Verdict, unchecked, unexpected


class Command(BaseCommand):
    help = "Check the set-up, and say how to fix it. Changes nothing. Exits with 1 on a failure."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--chat",
            type=int,
            metavar="ID",
            help="Also send one of every kind of message to this test chat of your own.",
        )

    def handle(self, *args: Any, chat: int | None, **options: Any) -> None:
        # The findings say it all, and libraries would add tracebacks.
        logging.disable()
        self._found: list[tuple[str, Verdict]] = []
        for subject, finding in examine():
            self._show(subject, finding)
        if chat is not None:
            self._try_chat(chat)
        if any(verdict is Verdict.FAILURE for _subject, verdict in self._found):
            sys.exit(1)

    def _try_chat(self, chat_id: int) -> None:
        def report(finding: Finding) -> None:
            self._show("Test chat", finding)

        if ("Token", Verdict.OK) not in self._found:
            report(unchecked("It needs a token that works."))
            return
        try:
            try_chat(chat_id, report)
        except Exception as error:
            report(unexpected(error))

    def _show(self, subject: str, finding: Finding) -> None:
        self._found.append((subject, finding.verdict))
        self.stdout.write(finding.lines(subject))
        self.stdout.flush()
