"""Sending in the result of a game in person."""

from datetime import timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.leagues import wording
from games.leagues.models import Season, Submission, SubmissionState
from games.leagues.services.people.identity import Identities
from games.wording.lists import labelled
from games.wording.names import readable
from telegram_bot.screens.leagues.seasons import heading, result_button
from telegram_bot.screens.markup import Button, Screen, escape, paragraphs, users_words


def offer_screen(season: Season) -> Screen:
    text = _("Played at a real table? I will give you the form for its result in private.")
    return Screen(text, [[result_button(season)]])


def link_screen(season: Season, link: str, lifetime: timedelta) -> Screen:
    text = _("Send in a result here. The link is yours alone, and works for %(hours)d hours.")
    hours = lifetime // timedelta(hours=1)
    rows = [[Button("📝 " + _("Send in a result"), url=link)]]
    return Screen(paragraphs([heading(season)], [text % {"hours": hours}]), rows)


def waiting_screen(season: Season, count: int) -> Screen:
    text = _("Results waiting for your approval: %(count)d. Send /organise to log in.")
    return Screen(paragraphs([heading(season)], [text % {"count": count}]))


def verdict_screen(submission: Submission) -> Screen:
    season, result = submission.season, submission.result
    about = {"day": date_format(submission.day), "reason": users_words(readable(submission.reason))}
    if submission.state == SubmissionState.DECLINED:
        lines = [_("An organiser declined your result of %(day)s: %(reason)s") % about]
    elif submission.state == SubmissionState.AMENDED:
        lines = [_("An organiser amended your result of %(day)s, and approved it.") % about]
    else:
        lines = [_("An organiser approved your result of %(day)s.") % about]
    if result and result.why_not:
        lines.append(
            escape(labelled(_("Does not count"), wording.why_not_text(season, result.why_not)))
        )
    elif result:
        theirs = result.credits.filter(
            player=Identities.of(season.league_id).head(submission.sender_id)
        )
        lines += [
            _("Your points: %(points)s") % {"points": wording.figure(c.points)} for c in theirs
        ]
    return Screen(paragraphs([heading(season)], lines))
