"""What is said about each step."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Status
from games.replay.claims import MarkedClaim
from games.replay.frames import Frame
from games.rules.board import Phase, QuestPlayed
from games.rules.roles import Side
from games.rules.timeline import team_turns, timeline
from games.wording.names import isolated
from games.wording.outcomes import awaited_lines, event_lines, insight_line, opening_lines, verdict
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
    return Narration(
        _("The roles are dealt."), tuple(opening_lines(board, frame.names)), tuple(secrets)
    )


def _step(before: Frame, now: Frame, status: str) -> Narration:
    board = now.view.board
    # A quest's result is the headline, whatever came just before it.
    events = sorted(now.news, key=lambda event: not isinstance(event, QuestPlayed))
    lines = [line for event in events for line in event_lines(event, board, now.names)]
    side, secrets = None, list(_insights(before, now))
    if events and isinstance(events[0], QuestPlayed):
        side = Side.GOOD if events[0].succeeded else Side.EVIL
        secrets[:0] = _cards(now)
    if board.phase is Phase.OVER:
        lines[:0] = verdict(board, abandoned=status == Status.ABANDONED)
        side = board.ending.winner if board.ending else None
    lines += [*awaited_lines(board, now.names), *_substitutions(before, now)]
    return Narration(lines[0], tuple(lines[1:]), tuple(secrets), side, tuple(now.claims))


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
