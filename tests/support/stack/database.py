"""Looking into a running site's database from outside."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
import psycopg

from games.rules.moves import Move
from games.rules.state import State


class Entry(NamedTuple):
    step: int
    move: Move
    at: datetime


def query(url: str, statement: str) -> list[Any]:
    if url.startswith("sqlite:///"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"), timeout=30)) as file, file:
            return file.execute(statement).fetchall()
    with psycopg.connect(url) as server:
        return server.execute(statement).fetchall()


def states(url: str) -> dict[int, State]:
    rows = query(url, "SELECT id, state FROM games_game WHERE state <> ''")
    return {pk: msgspec.json.decode(state, type=State) for pk, state in rows}


def seating(url: str) -> dict[int, list[int]]:
    """Each game's Telegram ids, in seat order."""
    seats = defaultdict(list)
    for game, user in query(
        url,
        "SELECT game_id, telegram_id FROM games_seat JOIN games_player"
        " ON games_player.id = player_id ORDER BY position",
    ):
        seats[game].append(user)
    return seats


def moves(url: str) -> dict[int, list[Entry]]:
    entries = defaultdict(list)
    statement = "SELECT game_id, step, CAST(move AS TEXT), at FROM games_moveentry ORDER BY id"
    for game, step, move, at in query(url, statement):
        when = datetime.fromisoformat(str(at))
        entries[game].append(Entry(step, msgspec.json.decode(move, type=Move), when))
    return entries
