"""The one place where a page is put together: gathered from what is stored, then sketched.

Both run in the reader's language. A page is drawn only when what was gathered for it has changed,
so that must hold all that it shows, and nothing that its reader may not know.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.facts.gathering import game_facts, lobby_facts
from games.facts.public import GameFacts, LobbyFacts
from games.models import Game, Seat
from games.models.loaded_game import LoadedGame
from games.models.notebook import Notes
from games.replay.links import public_link
from games.rules.view import PlayerView, SpectatorView, View
from games.services.people.notebooks import read_notes
from telegram_bot.miniapp.access import seat_held
from telegram_bot.miniapp.drawing.compare import compare_parts
from telegram_bot.miniapp.drawing.game.parts import (
    covered_parts,
    ending_part,
    layout_part,
    secret_move_parts,
    secret_parts,
)
from telegram_bot.miniapp.drawing.game.public import past_parts, settled_parts, status_parts
from telegram_bot.miniapp.drawing.home import EndedGame, LiveGame, home_parts
from telegram_bot.miniapp.drawing.lobby import lobby_parts
from telegram_bot.miniapp.drawing.notebook import notebook_parts
from telegram_bot.miniapp.drawing.sketches import Sketch, sketch
from telegram_bot.miniapp.identity import Visitor
from telegram_bot.outbox.chats import is_allowed
from telegram_bot.outbox.messages.leagues import lines_for_lobby
from telegram_bot.screens.seat.prompts import awaits_reading

V = TypeVar("V", bound=View)
RECENT_GAMES = 5


class Wish(Struct, frozen=True):
    """What the stream's address asks for. Anyone can write it."""

    # None for the home page.
    game: int | None = None
    uncovered: bool = False
    # The earlier steps too, while they step back.
    past: bool = False


@dataclass
class Snapshot:
    """One reading of a game, which serves all who have it open."""

    loaded: LoadedGame

    @cached_property
    def facts(self) -> GameFacts:
        return game_facts(self.loaded)

    @cached_property
    def public(self) -> SpectatorView | None:
        """None until the deal."""
        return self.loaded.view() if self.loaded.is_dealt else None

    def view_of(self, user_id: int) -> PlayerView | None:
        seat = seat_held(self.loaded, user_id)
        return self.loaded.view(seat) if seat and self.loaded.is_dealt else None


class GamePage(Struct, frozen=True):
    facts: GameFacts
    public: SpectatorView
    # None for a spectator.
    own: PlayerView | None
    wish: Wish
    replay_link: str | None
    # None while they are covered.
    notes: Notes | None


class LobbyPage(Struct, frozen=True):
    lobby: LobbyFacts
    league_lines: list[str]
    reader_id: int


class HomePage(Struct, frozen=True):
    live: tuple[LiveGame, ...]
    ended: tuple[EndedGame, ...]
    may_play_computers: bool


def gather_game(game: Snapshot, visitor: Visitor, wish: Wish) -> GamePage | LobbyPage:
    """The caller has checked that they may see it."""
    if game.public is None:
        lobby = lobby_facts(game.loaded)
        return LobbyPage(lobby, lines_for_lobby(lobby), visitor.id)
    own = game.view_of(visitor.id)
    is_open = wish.uncovered or game.public.reveal is not None
    notes = read_notes(game.facts.seats[own.me.seat].id) if own and is_open else None
    link = None if game.loaded.game.is_live else public_link(game.loaded.game)
    return GamePage(game.facts, game.public, own, wish, link, notes)


def sketch_game(page: GamePage | LobbyPage) -> list[Sketch]:
    if isinstance(page, LobbyPage):
        return [sketch(lobby_parts, page.lobby, page.league_lines, page.reader_id)]
    # Only the status shows the clock and who has voted so far, which change most often.
    public, facts = _settled(page.public), replace(page.facts, deadline=None)
    own, wish = page.own and _for_controls(page.own), page.wish
    is_reading = own is not None and awaits_reading(own, facts.setup)
    sketches = [
        sketch(layout_part, public.board, facts, is_player=own is not None),
        sketch(status_parts, page.public, page.facts, is_reading=is_reading),
        sketch(settled_parts, public, facts),
        sketch(compare_parts, public, facts),
        *([sketch(past_parts, public, facts)] if wish.past else []),
        *([sketch(notebook_parts, _unmoved(own), facts, page.notes)] if own else []),
    ]
    if public.reveal:
        ending = sketch(ending_part, public.board, facts, page.replay_link, is_player=bool(own))
        return [*sketches, ending]
    if own:
        sketches.append(sketch(covered_parts, own, facts))
    if own and wish.uncovered:
        sketches.append(sketch(secret_move_parts, own, facts))
        sketches.append(sketch(secret_parts, _unmoved(own), facts, with_past=wish.past))
    return sketches


def _settled(view: V) -> V:
    """As if nobody had voted yet but those who vote first, in the open."""
    board = view.board
    voted = tuple(seat for seat in board.voted if seat in board.first_voters)
    return replace(view, board=replace(board, voted=voted))


def _for_controls(view: PlayerView) -> PlayerView:
    """The last vote counts, since it closes what can be done ahead."""
    return view if len(view.board.voted) == view.board.size else _settled(view)


def _unmoved(view: PlayerView) -> PlayerView:
    return replace(_settled(view), me=view.me.without_choices())


def gather_home(games: Mapping[int, Snapshot], visitor: Visitor, wish: Wish) -> HomePage:
    """`games` are the lobbies and live games in which they hold a seat."""
    sat_in = Seat.objects.filter(player__telegram_id=visitor.id).values("game")
    ended = Game.objects.filter(pk__in=sat_in, finished_at__isnull=False).exclude(state="")
    return HomePage(
        tuple(LiveGame(game.facts, game.view_of(visitor.id)) for game in games.values()),
        tuple(map(_ended, LoadedGame.read_all(ended.order_by("-finished_at")[:RECENT_GAMES]))),
        may_play_computers=is_allowed(visitor.id),
    )


def _ended(loaded: LoadedGame) -> EndedGame:
    ending = loaded.board.ending
    return EndedGame(game_facts(loaded), ending.winner if ending else None, loaded.game.finished_at)


def sketch_home(page: HomePage) -> list[Sketch]:
    return [sketch(home_parts, page.live, page.ended, may_play_computers=page.may_play_computers)]
