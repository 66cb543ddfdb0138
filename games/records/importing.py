"""Importing a file of records, a short transaction at a time."""

import io
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import IO

from django.db import IntegrityError
from msgspec.structs import replace

from games.jobs.long_writes import turn
from games.models import Game
from games.records.exporting import stored_games
from games.records.format import Played, Refusal, Scored
from games.records.format.values import LONGEST_SOURCE
from games.records.reading import SITE_LIMITS, Bookmark, FileLimits, read_on
from games.records.sizes import rows_of, stored_rows
from games.records.storing import in_batches, store_games
from games.refused import Refused

_Checked = Played | Scored


@dataclass(frozen=True)
class Progress:
    stored: int = 0
    known: int = 0
    refused: int = 0
    # How much of the file has been read, from 0 to 1.
    share: float = 0
    # Those since the last report, by line.
    refusals: list[Refusal] = field(default_factory=list)
    # The source and id of each game since the last report that is stored or was already here.
    games: list[tuple[str, str]] = field(default_factory=list)
    bookmark: Bookmark = field(default_factory=Bookmark)

    def __str__(self) -> str:
        return f"{self.stored:,} stored, {self.known:,} already here, {self.refused:,} refused"


def clean_source(source: str) -> str:
    """So that `Club` and `club ` do not store one community's games twice."""
    source = " ".join(source.split()).casefold()
    if not re.fullmatch(r"[\w .@/-]{0,40}", source):
        raise Refused("A source is up to 40 letters, digits, spaces, dots or dashes.")
    return source


def import_games(
    file: IO[bytes],
    *,
    source: str = "",
    limits: FileLimits = SITE_LIMITS,
    after: Progress | None = None,
    step: Callable[[Progress], AbstractContextManager[None]] = lambda _progress: turn(),
) -> Iterator[Progress]:
    """Store what the rules allow, and report after each batch. Raises Refused for a bad source.

    Stopping early loses nothing: importing the file again carries on. A job gives `step`, the
    transaction in which a batch is stored, to save its progress too, and carries on `after` that.
    """
    source, size = clean_source(source), file.seek(0, io.SEEK_END)
    file.seek(0)

    def store(outcomes: list[_Checked | Refusal], bookmark: Bookmark, before: Progress) -> Progress:
        games, new, refusals = sort_out(outcomes)
        progress = Progress(
            stored=before.stored + len(new),
            known=before.known + len(games) - len(new),
            refused=before.refused + len(refusals),
            share=file.tell() / size,
            refusals=refusals,
            games=[(g.record.source, g.record.id) for g in games],
            bookmark=bookmark,
        )
        with step(progress):
            if new:
                store_games(new)
        return progress

    progress = after or Progress()
    read = read_on(file, limits, progress.bookmark)
    for batch in in_batches(read, lambda each: _rows_written(each[0])):
        outcomes = [from_source(outcome, source) for outcome, _bookmark in batch]
        try:
            progress = store(outcomes, batch[-1][1], progress)
        except IntegrityError:
            # Another import stored one of these games or players in the meantime.
            progress = store(outcomes, batch[-1][1], progress)
        yield progress


def sort_out(
    outcomes: list[_Checked | Refusal],
) -> tuple[list[_Checked], list[_Checked], list[Refusal]]:
    """The games that are sound, those of them that are new, and what is refused."""
    games = [outcome for outcome in outcomes if not isinstance(outcome, Refusal)]
    new, clashes = _new_and_clashing(games)
    refusals = sorted([*clashes, *(each for each in outcomes if isinstance(each, Refusal))])
    clashing = {clash.line for clash in clashes}
    return [game for game in games if game.line not in clashing], new, refusals


def _rows_written(outcome: _Checked | Refusal) -> int:
    if isinstance(outcome, Refusal):
        return 0
    rows = rows_of(outcome.record)
    proposals = sum(len(quest.proposals) for quest in outcome.record.quests or ())
    # These go in by bulk_insert, which costs far less a row.
    votes = proposals * (len(outcome.record.seats) + 1)
    # Each holder's name is also compared with the others'.
    return sum(rows) + votes // 4 + rows.seats**2 // 10


def from_source(outcome: _Checked | Refusal, source: str) -> _Checked | Refusal:
    if not isinstance(outcome, Refusal):
        record = outcome.record
        # Another site's export may itself hold several sources, which must stay apart.
        record.source = "/".join(filter(None, (source, record.source)))
        if len(record.source) > LONGEST_SOURCE:
            return Refusal(outcome.line, f"Its source is longer than {LONGEST_SOURCE} characters.")
    return outcome


def find_games(keys: Collection[tuple[str, str]]) -> dict[int, tuple[str, str]]:
    """Those sources and ids that are stored, by their games' primary keys."""
    here = Game.objects.filter(
        source__in={source for source, _id in keys},
        record_id__in={record_id for _source, record_id in keys},
    )
    found = here.values_list("pk", "source", "record_id")
    return {pk: (source, id) for pk, source, id in found if (source, id) in keys}


def _known(games: list[_Checked]) -> dict[tuple[str, str], object]:
    """The gist of each that is stored already, or None where it cannot be the same game."""
    records = {(game.record.source, game.record.id): game.record for game in games}
    keys = find_games(records)
    # A live game has no content to compare with, or an import could test guesses at its roles.
    known: dict[tuple[str, str], object] = dict.fromkeys(keys.values())
    if not keys:
        return known
    # A short line must not cost the reading of a long game.
    alike = [pk for pk, rows in stored_rows(keys).items() if rows == rows_of(records[keys[pk]])]
    for each in stored_games(Game.objects.filter(pk__in=alike)).values():
        known[each.record.source, each.record.id] = _gist(each)
    return known


def _new_and_clashing(games: list[_Checked]) -> tuple[list[_Checked], list[Refusal]]:
    known = _known(games) if games else {}
    new, clashes = [], []
    for game in games:
        key, gist = (game.record.source, game.record.id), _gist(game)
        if key not in known:
            known[key] = gist
            new.append(game)
        elif known[key] != gist:
            reason = f"The id {game.record.id!r} belongs to a game with other content."
            advice = "If this is another community's game, import it with a source."
            clashes.append(Refusal(game.line, f"{reason} {advice}"))
    return new, clashes


def _gist(played: _Checked) -> object:
    """What makes two records one game: all but names and titles, which change after it."""
    if isinstance(played, Scored):
        told = played.record
        return played.card, told.started, told.finished, [seat.player for seat in told.seats]
    record, state = played.record, played.state
    return (
        (state.deal, state.board.options, state.board.history, state.cards),
        state.board.claims,
        (record.opened or record.started, record.started, record.finished),
        (record.called_off, record.turn_seconds, record.host and record.host.player),
        record.computer_level,
        [[(each.player, each.misses, each.vacancy) for each in s.holders] for s in record.seats],
        [[former.until_step for former in seat.replaced] for seat in record.seats],
        record.moves,
        [
            (replace(notice, by=None, vacancy=None), notice.by and notice.by.player)
            for notice in record.notices
        ],
    )
