"""What an organiser has taken back, and why."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import Correction, CorrectionKind, Result, Season
from games.wording.names import readable
from telegram_bot.screens.leagues.seasons import date_markup, heading, link_rows
from telegram_bot.screens.markup import Screen, bold, escape, paragraphs, users_words


def reopened_screen(season: Season) -> Screen:
    news = bold(_("The season is open again, so its winners are not final."))
    why = _reason(season.corrections.filter(kind=CorrectionKind.REOPEN))
    return Screen(paragraphs([heading(season)], [news, why]), link_rows(season))


def voided_screen(result: Result) -> Screen:
    season = result.season
    which = bold(escape(result.round_table)) if result.round_table else ""
    news = _("An organiser has restored this game. It counts again.")
    if result.voided:
        news = _("An organiser has voided this game. It does not count.")
    why = result.corrections.filter(kind__in=(CorrectionKind.VOID, CorrectionKind.RESTORE))
    text = paragraphs(
        [heading(season)],
        [which or date_markup(result.at, season.league), news, _reason(why)],
        [_("/standings shows the table.")],
    )
    return Screen(text, link_rows(season))


def _reason(corrections: QuerySet[Correction]) -> str:
    latest = corrections.first()
    return f"💬 {users_words(readable(latest.reason))}" if latest else ""
