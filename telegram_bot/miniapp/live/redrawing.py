"""Working out what open pages must be sent. All of this runs on the thread that draws."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from time import thread_time
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import translation

from games.models import Game, Player
from games.models.loaded_game import LoadedGame
from games.services.people.players import live_games_of
from telegram_bot.database_thread import DATABASE_TROUBLE
from telegram_bot.miniapp import access, pages
from telegram_bot.miniapp.access import Denial
from telegram_bot.miniapp.drawing.sketches import Parts, Sketch
from telegram_bot.miniapp.live.streams import Stream, event
from telegram_bot.miniapp.pages import Snapshot

logger = logging.getLogger(__name__)

_public_columns = attrgetter(
    "status", "setup", "host_id", "edition", "deadline", "paused", "reserved_for", "reserved_until"
)
_seat_columns = attrgetter(
    *("pk", "name", "position", "until_step", "vacancy", "volunteer_id", "kept_until"),
    *("thrown_out", "misses", "misses_running", "wants_cancel"),
)


class Redrawn(NamedTuple):
    stream: Stream
    # The games that it shows, each with the revision that was read.
    revisions: dict[int, int]
    message: bytes = b""
    refusal: Denial | None = None
    # What it cost. Nothing for another's secret move, which must have no effect on its reader.
    seconds: float = 0


class _Easel:
    """Readers of one language share the drawing of sketches that are equal."""

    def __init__(self) -> None:
        self._drawn: list[tuple[str, Sketch, Parts]] = []

    def draw(self, sketch: Sketch, language: str) -> Parts:
        for its_language, known, parts in self._drawn:
            if (its_language, known) == (language, sketch):
                return parts
        self._drawn.append((language, sketch, parts := sketch.draw()))
        return parts


def redraw(streams: Sequence[Stream], *, after_a_save: bool) -> list[Redrawn]:
    games = _read(Game.objects.filter(pk__in={each.wish.game for each in streams} - {None}))
    results, easel = [], _Easel()
    for stream in streams:
        began_at = thread_time()
        try:
            if stream.wish.game is None:
                result = _home(stream, easel, after_a_save)
            else:
                result = _game(stream, games.get(stream.wish.game), easel, after_a_save)
            if result.message or not after_a_save:
                result = result._replace(seconds=thread_time() - began_at)
            results.append(result)
        except DATABASE_TROUBLE:
            # The others' messages are already counted as sent.
            if not results:
                raise
            results.append(Redrawn(stream, {}, refusal=Denial.BUSY))
        except Exception:
            logger.exception("Could not draw a table")
            results.append(Redrawn(stream, {}, refusal=Denial.BUSY))
    return results


def known_of(games: Iterable[Snapshot], user_id: int) -> object:
    """What a save can change that this person may know.

    A page also shows what changes with no save, such as who is asleep. If any save brought that
    up to date, the moment of the update would tell that someone had made a secret move.
    """
    return [
        (
            game.view_of(user_id) or game.public,
            _public_columns(game.loaded.game),
            [_seat_columns(seat) for seat in game.loaded.stints],
            # Until the deal there is no secret, and a lobby shows more than its own rows hold.
            0 if game.loaded.is_dealt else game.loaded.game.revision,
        )
        for game in games
    ]


def _read(games: QuerySet[Game]) -> dict[int, Snapshot]:
    return {loaded.game.pk: Snapshot(loaded) for loaded in LoadedGame.read_all(games)}


def _game(stream: Stream, game: Snapshot | None, easel: _Easel, after_a_save: bool) -> Redrawn:
    visitor, shown = stream.visitor, stream.on_screen
    if game is None:
        stream.audience = None
        return _refused(stream, Denial.NOT_YOURS)
    loaded = game.loaded
    if access.is_theirs(loaded, visitor.id):
        stream.audience, stream.is_confirmed, shown.had_seat = None, False, True
    else:
        stream.audience = access.audience_of(loaded)
        if not (stream.audience and stream.is_confirmed):
            return _refused(stream, Denial.SEAT_GONE if shown.had_seat else Denial.NOT_YOURS)
    unchanged = Redrawn(stream, {loaded.game.pk: loaded.game.revision})
    if not _is_worth_gathering(stream, [game], after_a_save):
        return unchanged
    seat = loaded.seat_of_user(visitor.id)
    with translation.override(visitor.language(seat.player if seat else visitor.stored_player())):
        page = pages.gather_game(game, visitor, stream.wish)
        if _is_on_screen(stream, page):
            return unchanged
        return unchanged._replace(message=_changes(stream, page, pages.sketch_game(page), easel))


def _refused(stream: Stream, reason: Denial) -> Redrawn:
    stream.on_screen.language = stream.visitor.language(stream.visitor.stored_player())
    return Redrawn(stream, {}, refusal=reason)


def _home(stream: Stream, easel: _Easel, after_a_save: bool) -> Redrawn:
    visitor, player = stream.visitor, stream.visitor.stored_player()
    games = _games_held(player, visitor.id)
    revisions = {pk: game.loaded.game.revision for pk, game in games.items()}
    if after_a_save:
        watched = [game for pk, game in games.items() if pk in stream.games]
        if known_of(watched, visitor.id) == stream.on_screen.known:
            return Redrawn(stream, {pk: revisions[pk] for pk in stream.games})
    stream.on_screen.known = known_of(games.values(), visitor.id)
    with translation.override(visitor.language(player)):
        page = pages.gather_home(games, visitor, stream.wish)
        if _is_on_screen(stream, page):
            return Redrawn(stream, revisions)
        return Redrawn(stream, revisions, _changes(stream, page, pages.sketch_home(page), easel))


def _games_held(player: Player | None, user_id: int) -> Mapping[int, Snapshot]:
    games = _read(live_games_of(player)) if player else {}
    return {pk: game for pk, game in games.items() if access.seat_held(game.loaded, user_id)}


def _is_worth_gathering(stream: Stream, games: list[Snapshot], after_a_save: bool) -> bool:
    before, stream.on_screen.known = stream.on_screen.known, known_of(games, stream.visitor.id)
    return not after_a_save or before != stream.on_screen.known


def _is_on_screen(stream: Stream, page: object) -> bool:
    shown = stream.on_screen
    return (page, translation.get_language()) == (shown.page, shown.language)


def _changes(stream: Stream, page: object, sketches: list[Sketch], easel: _Easel) -> bytes:
    """Every part at first, and then those whose bytes have changed. One that is gone is null."""
    shown, language = stream.on_screen, translation.get_language()
    is_whole = shown.page is None or shown.language != language
    old = [] if is_whole else shown.sketches
    before = {name: digest for _sketch, hashes in old for name, digest in hashes.items()}
    changed: dict[str, str | None] = {}
    new = []
    for each in sketches:
        hashes = next((kept for known, kept in old if known == each), None)
        if hashes is None:
            parts = easel.draw(each, language)
            hashes = {name: hash(html) for name, html in parts.items()}
            # Adding to a SafeString makes it the plain text that the encoder takes.
            changed |= {
                name: parts[name] + "" for name in parts if before.get(name) != hashes[name]
            }
        new.append((each, hashes))
    changed |= {name: None for name in before if all(name not in kept for _sketch, kept in new)}
    shown.page, shown.language, shown.sketches = page, language, new
    if not is_whole:
        return event("parts", {"parts": changed}) if changed else b""
    direction = "rtl" if translation.get_language_bidi() else "ltr"
    return event("page", {"lang": language, "dir": direction, "parts": changed})
