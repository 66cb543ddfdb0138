"""What is said about each step."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Status
from games.replay.claims import MarkedClaim
from games.replay.frames import Frame
from games.rules.board import Board, Phase, QuestPlayed
from games.rules.roles import Side
from games.rules.timeline import proposed_in, team_turns, timeline
from games.wording.names import isolated
from games.wording.outcomes import (
    awaited_lines,
    event_lines,
    insight_line,
    is_news,
    open_vote_lines,
    opening_lines,
    verdict,
)
from games.wording.roles import role_name
from games.wording.rules.game import GameRules
from games.wording.rules.powers import power_text


class Narration(NamedTuple):
    headline: str
    details: tuple[str, ...] = ()
    # What was not public.
    secrets: tuple[str, ...] = ()
    # The side that the step went to, if any.
    side: Side | None = None
    claims: tuple[MarkedClaim, ...] = ()
    # The reasons that computers gave. Only the table has them.
    talk: tuple[str, ...] = ()
    # A plot card was kept, and nothing else happened. The story and the arrows pass over it.
    is_quiet: bool = False


def narrate(frames: Sequence[Frame], status: str) -> list[Narration]:
    pairs = pairwise(frames)
    return [_opening(frames[0]), *(_step(before, now, status) for before, now in pairs)]


def _opening(frame: Frame) -> Narration:
    board, me, reveal = frame.view.board, frame.view.me, frame.view.reveal
    secrets = []
    if me:
        power = power_text(board.role(me.role), GameRules.of(board))
        card = {"role": role_name(me.role), "power": power}
        text = _("The role of %(name)s: %(role)s. %(power)s")
        secrets.append(text % {"name": frame.names([me.seat]), **card})
    duty = reveal.duty_holders if reveal else (me.seat,) if me and me.is_assassin else ()
    if duty:
        secrets.append(_("%(name)s has the assassin's duty.") % {"name": frame.names(duty)})
    drawn = (line for event in frame.news for line in event_lines(event, board, frame.names))
    details = (*opening_lines(board, frame.names), *drawn)
    return Narration(_("The roles are dealt."), details, tuple(secrets))


def _step(before: Frame, now: Frame, status: str) -> Narration:
    board = now.view.board
    # A quest's result is the headline, whatever came just before it.
    events = sorted(filter(is_news, now.news), key=lambda each: not isinstance(each, QuestPlayed))
    lines = [line for event in events for line in event_lines(event, board, now.names)]
    side, secrets = None, list(_insights(before, now))
    if events and isinstance(events[0], QuestPlayed):
        side = Side.GOOD if events[0].succeeded else Side.EVIL
        secrets[:0] = _cards(now)
    if board.phase is Phase.OVER:
        lines[:0] = verdict(board, abandoned=status == Status.ABANDONED)
        side = board.ending.winner if board.ending else None
    if before.view.board.is_first_vote and board.phase is Phase.VOTE:
        lines += _first_votes(board, now)
    # That a holder is asked is told only in a step that has nothing else.
    if not (board.asked and now.news):
        lines += awaited_lines(board, now.names)
    swaps = list(_substitutions(before, now))
    is_quiet = not (lines or swaps or now.claims)
    kept = (event for event in now.news if not is_news(event))
    lines += [*(line for event in kept for line in event_lines(event, board, now.names)), *swaps]
    told = Narration(lines[0], tuple(lines[1:]), tuple(secrets), side, tuple(now.claims))
    return told._replace(is_quiet=is_quiet)


def _first_votes(board: Board, frame: Frame) -> Iterator[str]:
    names = partial(frame.names, at=proposed_in(board) + 1)
    yield from open_vote_lines(board.first_approvals, board.first_rejections, names)
    if late := [seat for seat in board.first_voters if seat not in board.voted]:
        yield _("Out of time: %(names)s") % {"names": names(late)}


def _cards(frame: Frame) -> Iterator[str]:
    me, reveal = frame.view.me, frame.view.reveal
    failed_by: tuple[int, ...] = (me.seat,) if me and me.own_fails[-1] else ()
    absent: tuple[int, ...] = ()
    if reveal:
        failed_by, absent = reveal.cards[-1].failed_by, reveal.cards[-1].absent
    step = team_turns(timeline(frame.view))[-1].quest_step
    if failed_by:
        yield _("Played Fail: %(names)s") % {"names": frame.names(failed_by, at=step)}
    if absent:
        yield _("Out of time: %(names)s") % {"names": frame.names(absent, at=step)}


def _insights(before: Frame, now: Frame) -> Iterator[str]:
    # The last step reveals every insight at once; those of earlier steps are in the grid.
    if now.view.reveal and not before.view.reveal:
        return
    for insight in now.view.insights[len(before.view.insights) :]:
        yield insight_line(insight, now.view, now.names)


def _substitutions(before: Frame, now: Frame) -> Iterator[str]:
    if before.seated == now.seated:
        return
    for was, sitter in zip(before.grid.sitters, now.grid.sitters, strict=True):
        held = [*sitter.replaced, sitter.name][len(was.replaced) :]
        for old, new in pairwise(held):
            text = _("%(name)s took over the seat of %(former)s.")
            yield text % {"name": isolated(new), "former": isolated(old)}
