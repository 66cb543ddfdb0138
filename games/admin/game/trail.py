"""A game's audit trail, in words."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.html import format_html

from games.models import Kick, Notice, NoticeKind, Player, Seat, Vacancy
from games.models.loaded_game import LoadedGame

# With whoever did it, and without.
_DEEDS = {
    NoticeKind.EXTENDED: ("{by} extended the deadline", "The deadline was extended"),
    NoticeKind.PAUSED: ("{by} paused the game", "The game was paused"),
    NoticeKind.RESUMED: ("{by} resumed the game", "The game was resumed"),
    NoticeKind.CANCELLED: ("{by} cancelled the game", "The game was cancelled"),
    NoticeKind.RETURNED: ("{seat} came back",) * 2,
    NoticeKind.SUBSTITUTED: (
        "{seat} took the seat of {former}, accepted by {by}",
        "{seat} took the seat of {former}",
    ),
}
_OFFERS: dict[str, tuple[str, ...]] = {
    Vacancy.LEFT: ("{seat} left the game",) * 2,
    Vacancy.ABSENT: ("{seat} missed deadlines, so the seat was offered",) * 2,
    Vacancy.KICKED: ("{by} kicked {seat}", "{seat} was removed"),
    "": ("The seat of {seat} was offered",) * 2,
}


class TrailEntry(NamedTuple):
    at: datetime
    # HTML.
    text: str


def trail_of(loaded: LoadedGame, *, with_reasons: bool) -> list[TrailEntry]:
    kicks = list(loaded.game.kicks.select_related("player", "by"))
    trail = [TrailEntry(kick.at, kick_text(kick, with_reason=with_reasons)) for kick in kicks]
    told = {(kick.player_id, kick.step) for kick in kicks}
    notices = list(_with_seats(loaded))
    last_of_seat = {seat: notice for notice, seat, _former in notices}
    for notice, seat, former in notices:
        if notice.kind == NoticeKind.SEAT_OFFERED and seat:
            why = _why_offered(notice, seat, is_last=last_of_seat[seat] is notice)
            if why == Vacancy.KICKED and (seat.player_id, notice.step) in told:
                continue
            wordings = _OFFERS[why]
        else:
            wordings = _wordings(loaded, notice)
        by = _doer(notice.player, notice.staff) if _may_say_who(loaded, notice) else ""
        text = format_html(wordings[not by], by=by, seat=_name(seat), former=_name(former))
        trail.append(TrailEntry(notice.at, text))
    return sorted(trail, key=lambda entry: entry.at)


def kick_text(kick: Kick, *, with_reason: bool) -> str:
    """A reason may be that of a ban, which only the group's admins see."""
    return format_html(
        "{} kicked {}{}{}",
        _doer(kick.by, kick.staff) or "An admin",
        _name(kick.player),
        "" if kick.step else " from the lobby",
        format_html(": <bdi>{}</bdi>", kick.reason) if with_reason and kick.reason else "",
    )


def _with_seats(loaded: LoadedGame) -> Iterator[tuple[Notice, Seat | None, Seat | None]]:
    """Each notice, with who held its seat then and before. One step may have several holders."""
    changes: Counter[int | None] = Counter()
    for notice in loaded.game.notices.select_related("player").order_by("pk"):
        at = notice.position
        holders = [each for each in loaded.stints if at is not None and each.position == at]
        # A record from elsewhere need not have a notice of each substitute.
        changes[at] = max(changes[at], sum(each.from_step < notice.step for each in holders[1:]))
        changes[at] += notice.kind == NoticeKind.SUBSTITUTED
        former, seat = [None, None, *holders[: changes[at] + 1]][-2:]
        yield notice, seat, former


def _why_offered(notice: Notice, seat: Seat, *, is_last: bool) -> str:
    """Old notices do not say. Only a kick had a doer, and a seat keeps its last reason."""
    if notice.vacancy:
        return notice.vacancy
    if notice.player_id:
        return Vacancy.KICKED
    return seat.vacancy if is_last else ""


def _wordings(loaded: LoadedGame, notice: Notice) -> tuple[str, ...]:
    if notice.kind == NoticeKind.CANCELLED and not loaded.is_dealt:
        return "{by} closed the lobby", "The lobby was closed"
    if notice.kind == NoticeKind.CANCELLED and loaded.has_sat(notice.player) and not loaded.is_solo:
        return ("The players voted to cancel the game",) * 2
    return _DEEDS.get(NoticeKind(notice.kind), (str(notice),) * 2)


def _may_say_who(loaded: LoadedGame, notice: Notice) -> bool:
    """Whoever extends the assassin's time is probably the assassin, and admins play too."""
    return not loaded.game.is_live or (bool(notice.staff) and notice.kind != NoticeKind.EXTENDED)


def _doer(player: Player | None, staff: str) -> str:
    if staff:
        return format_html("<bdi>{}</bdi> (admin)", staff)
    return _name(player) if player else ""


def _name(named: Player | Seat | None) -> str:
    return format_html("<bdi>{}</bdi>", named.name) if named else "someone"
