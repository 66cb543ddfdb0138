"""What just happened, and which seats are on offer."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.facts.public import GameFacts, NoticeFacts, StepFacts
from games.models import NoticeKind, Vacancy
from games.rules.board import Board, Event, Phase, PlotEvent, Voted
from games.rules.timeline import proposed_in, step_of, turn_of
from games.rules.view import View
from games.wording.names import Naming
from games.wording.outcomes import event_lines, event_sign, is_news
from games.wording.talk.reasons import talk_lines
from telegram_bot.screens.markup import name_markup, naming

# Moves made ahead can bring several at once. After a long silence, /history has the rest.
MOST_EVENTS = 6
MOST_NOTICES = 4


class StepTalk(NamedTuple):
    """The computers' reasons that a step shows: for the newest vote, and for the present team."""

    vote: Voted | None = None
    on_vote: Sequence[str] = ()
    on_proposal: Sequence[str] = ()


def step_talk(events: Sequence[Event], board: Board, game: GameFacts) -> StepTalk:
    if not game.has_computers:
        return StepTalk()
    vote = next((event for event in reversed(events) if isinstance(event, Voted)), None)
    # For a fifth team that went without a vote, this is its leader's step. No step is 0.
    voted_in = step_of(vote, turn_of(vote, View(board, None, None))) if vote else 0
    proposed = proposed_in(board) if board.phase is Phase.VOTE else 0
    lines = talk_lines(board, game.stints, naming(game.names), (voted_in, proposed))
    return StepTalk(vote, lines[voted_in], lines[proposed])


def latest_news(events: Sequence[Event]) -> list[Event]:
    """Plot cards make many short lines, which must not crowd out a vote or a quest."""
    news = list(filter(is_news, events))
    has_plots = any(isinstance(event, PlotEvent) for event in news[-MOST_EVENTS:])
    return news[-MOST_EVENTS * (1 + has_plots) :]


def event_news(
    events: Sequence[Event], board: Board, names: Naming, talk: StepTalk | None = None
) -> list[str]:
    lines = []
    for event in latest_news(events):
        headline, *details = event_lines(event, board, names)
        if isinstance(event, Voted):
            headline += " " + _proposer(event, board, names)
        lines += [f"{event_sign(event)} {headline}", *details]
        if talk and event is talk.vote:
            lines += talk.on_vote
    return lines


def notice_news(notices: Sequence[NoticeFacts]) -> list[str]:
    return list(dict.fromkeys(map(_notice_line, notices[-MOST_NOTICES:])))


def vacancy_lines(step: StepFacts) -> list[str]:
    texts = {
        Vacancy.LEFT: _("%(name)s has left. Anyone outside the game may take the seat."),
        Vacancy.KICKED: _("%(name)s was removed. Anyone outside the game may take the seat."),
        Vacancy.ABSENT: _(
            "%(name)s keeps missing turns. Anyone outside the game may take the seat."
        ),
    }
    volunteering = _("%(volunteer)s offers to replace %(name)s. Another player must accept.")
    lines = []
    for seat in () if step.game.is_solo else step.game.seats:
        volunteer = step.volunteer_for(seat)
        names = {
            "name": name_markup(seat.name),
            "volunteer": name_markup(volunteer.name) if volunteer else "",
        }
        if seat.vacancy:
            text = volunteering if volunteer else texts[seat.vacancy]
            lines.append(f"🪑 {text % names}")
        elif seat.is_thrown_out:
            text = (
                _("%(name)s was removed from the group, and must send me /start to play on.")
                if seat.is_cut_off
                else _("%(name)s was removed from the group, and plays on in private with me.")
            )
            lines.append(f"🪑 {text % names}")
    return lines


def _proposer(vote: Voted, board: Board, names: Naming) -> str:
    turn = turn_of(vote, View(board, None, None))
    return _("%(name)s proposed it.") % {"name": names([vote.proposal.leader], at=turn.step)}


def _notice_line(notice: NoticeFacts) -> str:
    texts = {
        NoticeKind.EXTENDED: "⏱ " + _("The deadline was extended."),
        NoticeKind.RESUMED: "▶️ " + _("The game goes on."),
        NoticeKind.RETURNED: "🪑 " + _("%(name)s is back."),
        NoticeKind.SUBSTITUTED: "🪑 " + _("%(name)s takes over from %(former)s."),
    }
    names = {"name": name_markup(notice.name), "former": name_markup(notice.former_name)}
    return texts[notice.kind] % names
