"""What is said about each step."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.drawing.knowledge import insights_of
from games.models import Status
from games.replay.frames import Frame
from games.rules.board import Board, Phase, QuestPlayed
from games.rules.roles import Side
from games.rules.state import Source
from games.wording.names import isolated
from games.wording.outcomes import ENDINGS, WINNERS, event_lines
from games.wording.roles import ROLE_TEXTS, role_name


class Telling(NamedTuple):
    headline: str
    details: tuple[str, ...] = ()
    # What the table as a whole did not know.
    secrets: tuple[str, ...] = ()
    # The side that the step went to, if any.
    side: Side | None = None


def tell(frames: Sequence[Frame], status: str) -> list[Telling]:
    pairs = pairwise(frames)
    return [_opening(frames[0]), *(_step(before, now, status) for before, now in pairs)]


def verdict(board: Board, status: str) -> tuple[str, str]:
    """Who won and how, or that nobody did."""
    if board.ending:
        return str(WINNERS[board.ending.winner]), str(ENDINGS[board.ending])
    if status == Status.ABANDONED:
        return _("Nobody wins"), _("The game was abandoned.")
    return _("Nobody wins"), _("The game was cancelled.")


def _opening(frame: Frame) -> Telling:
    board, me, reveal = frame.view.board, frame.view.me, frame.view.reveal
    details = [_("%(name)s leads first.") % {"name": frame.names([board.leader])}]
    if board.lady is not None:
        text = _("%(name)s holds the Lady of the Lake.")
        details.append(text % {"name": frame.names([board.lady])})
    secrets = []
    if me:
        card = {"role": role_name(me.role), "power": ROLE_TEXTS[me.role].power}
        text = _("The role of %(name)s: %(role)s. %(power)s")
        secrets.append(text % {"name": frame.names([me.seat]), **card})
    duty = reveal.duty_holders if reveal else (me.seat,) if me and me.is_assassin else ()
    if duty:
        secrets.append(_("%(name)s has the assassin's duty.") % {"name": frame.names(duty)})
    return Telling(_("The roles are dealt."), tuple(details), tuple(secrets))


def _step(before: Frame, now: Frame, status: str) -> Telling:
    board = now.view.board
    # A quest's result outranks Excalibur, which comes just before it.
    events = sorted(now.news, key=lambda event: not isinstance(event, QuestPlayed))
    lines = [line for event in events for line in event_lines(event, now.names)]
    side, secrets = None, list(_insights(before, now))
    if events and isinstance(events[0], QuestPlayed):
        side = Side.GOOD if events[0].succeeded else Side.EVIL
        secrets[:0] = _cards(now)
    if board.phase is Phase.OVER:
        lines[:0] = verdict(board, status)
        side = board.ending.winner if board.ending else None
    lines += [*_awaited(now), *_substitutions(before, now)]
    return Telling(lines[0], tuple(lines[1:]), tuple(secrets), side)


def _awaited(frame: Frame) -> Iterator[str]:
    board = frame.view.board
    holder = frame.names(board.publicly_awaited)
    match board.phase:
        case Phase.VOTE if proposal := board.proposal:
            yield _("%(name)s proposes for quest %(quest)d: %(team)s.") % {
                "name": frame.names([proposal.leader]),
                "quest": proposal.quest + 1,
                "team": frame.names(proposal.team),
            }
            if proposal.excalibur is not None:
                yield _("Excalibur goes to %(name)s.") % {"name": frame.names([proposal.excalibur])}
            if board.is_last_proposal:
                yield _("If this team is rejected, Evil wins.")
        case Phase.EXCALIBUR:
            yield _("The cards are in, and %(name)s may use Excalibur.") % {"name": holder}
        case Phase.LADY:
            yield _("%(name)s holds the Lady of the Lake.") % {"name": holder}
        case Phase.ASSASSIN:
            yield _("The assassin is choosing.")


def _cards(frame: Frame) -> Iterator[str]:
    me, reveal = frame.view.me, frame.view.reveal
    failed_by: tuple[int, ...] = (me.seat,) if me and me.own_fails[-1] else ()
    absent: tuple[int, ...] = ()
    if reveal:
        failed_by, absent = reveal.cards[-1].failed_by, reveal.cards[-1].absent
    if failed_by:
        yield _("Played Fail: %(names)s") % {"names": frame.names(failed_by)}
    if absent:
        yield _("Out of time: %(names)s") % {"names": frame.names(absent)}


def _insights(before: Frame, now: Frame) -> Iterator[str]:
    # The last step reveals every insight at once; those of earlier steps are in the grid.
    if now.view.reveal and not before.view.reveal:
        return
    for insight in insights_of(now.view)[len(insights_of(before.view)) :]:
        if insight.source is not Source.EXCALIBUR:
            good = _("To %(name)s, %(target)s appeared Good.")
            evil = _("To %(name)s, %(target)s appeared Evil.")
        else:
            good = _("%(name)s saw that %(target)s had played Success.")
            evil = _("%(name)s saw that %(target)s had played Fail.")
        text = good if insight.side is Side.GOOD else evil
        yield text % {"name": now.names([insight.seat]), "target": now.names([insight.about])}


def _substitutions(before: Frame, now: Frame) -> Iterator[str]:
    for was, sitter in zip(before.grid.sitters, now.grid.sitters, strict=True):
        held = [*sitter.replaced, sitter.name][len(was.replaced) :]
        for old, new in pairwise(held):
            text = _("%(name)s took over the seat of %(former)s.")
            yield text % {"name": isolated(new), "former": isolated(old)}
