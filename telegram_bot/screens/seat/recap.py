"""The past as one seat is told it: what became of a prompt, and what has happened since."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec import Struct

from games.rules.board import (
    Board,
    CardShown,
    DutyLapsed,
    Event,
    Phase,
    PlotsDrawn,
    QuestPlayed,
    Voted,
)
from games.rules.timeline import (
    AssassinTurn,
    TeamTurn,
    Turn,
    absences,
    proposed_in,
    stepped_events,
    team_turns,
    timeline,
)
from games.rules.view import PlayerView
from games.wording.names import Naming
from games.wording.outcomes import event_lines, event_sign, is_news, on_quest
from telegram_bot.screens.game.news import event_news, latest_news
from telegram_bot.screens.game.phases import quest_at_stake


class Asked(Struct, frozen=True, omit_defaults=True):
    """The step for which a prompt was sent. It is stored."""

    step: int
    phase: Phase
    quest: int | None
    # The prompt catches its reader up on this step and the later ones.
    news_from: int
    is_reminder: bool = False

    @classmethod
    def now(cls, board: Board, *, news_from: int, is_reminder: bool = False) -> "Asked":
        return cls(board.step, board.phase, quest_at_stake(board), news_from, is_reminder)


def vote_text(*, approve: bool) -> str:
    return _("You voted Approve.") if approve else _("You voted Reject.")


def card_text(*, success: bool) -> str:
    return _("You played Success.") if success else _("You played Fail.")


def outcome_line(view: PlayerView, asked: Asked, names: Naming) -> str:
    """What the seat did in a step that is over, and how that came out."""
    turns = timeline(view)
    events = _outcome(turns, asked)
    missed = dict(_misses(view, turns)).get(asked.step)
    own = "⏱ " + _("You ran out of time.") if missed else _own_move(view, turns, asked, names)
    if not events or (missed and not isinstance(events[0], Voted | QuestPlayed)):
        return own
    lines = (f"{event_sign(each)} {event_lines(each, view.board, names)[0]}" for each in events)
    return " ".join([own, *lines]).strip()


def _outcome(turns: list[Turn], asked: Asked) -> Sequence[Event]:
    """A proposal comes out in its vote, unless that is overturned."""
    if (turn := _turn_by(turns, asked)) and asked.step <= turn.vote_step:
        return [turn.vote, *filter(None, [turn.overturned_by])]
    events = (event for step, event in stepped_events(turns) if step == asked.step)
    return [event for event in events if not isinstance(event, PlotsDrawn | CardShown)][:1]


def _turn_by(turns: list[Turn], asked: Asked) -> TeamTurn | None:
    """The last decided team that had been proposed by that step."""
    return next((each for each in reversed(team_turns(turns)) if each.step <= asked.step), None)


def own_result_line(view: PlayerView) -> str:
    if (ending := view.board.ending) is None:
        return ""
    return _("Your side won.") if view.me.side is ending.winner else _("Your side lost.")


def missed_lines(view: PlayerView, from_step: int) -> list[str]:
    misses = (text for step, text in _misses(view, timeline(view)) if step >= from_step)
    return ["⏱ " + text for text in dict.fromkeys(misses)]


def events_since(view: PlayerView, from_step: int) -> list[Event]:
    events = stepped_events(timeline(view))
    return [event for step, event in events if step >= from_step and is_news(event)]


def catch_up_lines(view: PlayerView, from_step: int, names: Naming) -> list[str]:
    events = events_since(view, from_step)
    earlier = _("Earlier moves are in /history.") if len(events) > len(latest_news(events)) else ""
    return [*missed_lines(view, from_step), earlier, *event_news(events, view.board, names)]


def _misses(view: PlayerView, turns: list[Turn]) -> list[tuple[int, str]]:
    """The steps in which the seat let its time run out, in public or in secret."""
    me, late = view.me, _("You missed a deadline.")
    misses = {each.step: late for each in absences(turns) if each.seat == me.seat}
    quests = (turn for turn in team_turns(turns) if turn.went)
    for turn, missed in zip(quests, me.missed_cards, strict=False):
        if missed:
            good = _("You played no card, so it counted as Success.")
            bad = _("You played no card, so it counted as Fail.")
            misses[turn.quest_step] = on_quest(turn, bad if turn.own_fail else good)
    for number, attempt in enumerate(each for each in turns if isinstance(each, AssassinTurn)):
        if number == me.duty_turn and isinstance(attempt.event, DutyLapsed):
            misses[attempt.step] = late
    return sorted(misses.items())


def _own_move(view: PlayerView, turns: list[Turn], asked: Asked, names: Naming) -> str:
    """Empty where the event that follows says it all."""
    board, seat = view.board, view.me.seat
    turn = _turn_by(turns, asked)
    if asked.phase is Phase.PROPOSE:
        proposal = turn.proposal if turn and turn.step == asked.step else None
        if board.phase is Phase.VOTE and proposed_in(board) == asked.step:
            proposal = board.proposal
        if proposal and proposal.leader == seat:
            return _("You proposed: %(names)s.") % {"names": names(proposal.team, at=asked.step)}
    elif turn and asked.phase is Phase.VOTE and asked.step <= turn.vote_step:
        if turn.own_approval is not None and seat not in turn.vote.absent:
            return vote_text(approve=turn.own_approval)
        if seat in turn.vote.approved_by + turn.vote.rejected_by:
            return vote_text(approve=seat in turn.vote.approved_by)
    elif turn and asked.phase is Phase.QUEST and seat in turn.proposal.team:
        are_cards_in = turn.result or board.are_cards_in
        return card_text(success=not turn.own_fail) if are_cards_in else ""
    return ""
