"""A card for each table of a round. Of a live game it shows only what a spectator sees."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from games.leagues.models import Attendance, CheckIn, Round, RoundTable
from games.leagues.wording import called_off_text
from games.models import Game, Status
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.services.seating.lobby import is_reserved
from games.wording.lists import listed
from games.wording.names import isolated
from games.wording.outcomes import WINNERS


@dataclass
class TableCard:
    table: RoundTable
    check_ins: list[CheckIn]
    state: str = ""
    # One of the stylesheet's tones.
    tone: str = ""
    detail: str = ""
    until: datetime | None = None
    quests: tuple[bool | None, ...] = ()
    is_waiting_for_players: bool = False
    # Those who play without having been drawn for this table.
    stand_ins: list[str] = field(default_factory=list)


def table_cards(round: Round) -> list[TableCard]:
    tables = list(round.tables.select_related("group", "game", "round"))
    games = LoadedGame.read_all(Game.objects.filter(round_table__in=tables))
    played = {loaded.game.pk: loaded for loaded in games}
    voided = set(round.season.results.filter(game__in=played, voided=True).values_list("game"))
    check_ins = defaultdict(list)
    for check_in in round.check_ins.select_related("player").order_by("player__name", "pk"):
        check_ins[check_in.table_id].append(check_in)
    cards = [TableCard(table, check_ins[table.pk]) for table in tables]
    for card in cards:
        if game := played.get(card.table.game_id or 0):
            _describe(card, game)
        elif round.is_published:
            _describe_unopened(card)
        if (card.table.game_id,) in voided:
            card.state, card.tone = _("Void"), ""
    return cards


def byes_of(round: Round) -> list[str]:
    check_ins = round.check_ins.filter(
        table=None, attendance__in=(Attendance.BYE, Attendance.EXPECTED)
    )
    return sorted(check_ins.values_list("player__name", flat=True))


def _describe_unopened(card: TableCard) -> None:
    if card.table.settled:
        card.state = _("Called off")
    elif card.table.topic is None:
        card.state = _("Opening")
    else:
        card.state, card.detail = _("Queued"), _("It opens when the group has no other game on.")


def _describe(card: TableCard, game: LoadedGame) -> None:
    drawn = {check_in.player_id for check_in in card.check_ins}
    card.stand_ins = [stint.name for stint in game.stints if stint.player_id not in drawn]
    if game.game.status == Status.LOBBY:
        joined = {seat.player_id for seat in game.seats}
        missing = [
            check_in.player.name for check_in in card.check_ins if check_in.player_id not in joined
        ]
        card.state, card.tone, card.detail = _("Not started"), "plain", _waiting_for(missing)
        card.is_waiting_for_players = bool(missing) and is_reserved(game)
        card.until = game.game.reserved_until if card.is_waiting_for_players else None
        return
    if not game.is_dealt:
        card.state = _("Called off")
        return
    board = game.view().board
    card.quests = board.results
    if board.ending:
        card.state, card.tone = str(WINNERS[board.ending.winner]), board.ending.winner
    elif not game.is_playing:
        card.state = called_off_text(game.game)
    else:
        card.state, card.tone = _("Paused") if game.is_paused else _("Playing"), "live"
        secret = {
            Phase.QUEST: _("The team is on its quest."),
            Phase.ASSASSIN: _("The assassin is choosing."),
        }
        awaited = [game.seats[position].name for position in board.publicly_awaited]
        card.detail, card.until = secret.get(board.phase, _waiting_for(awaited)), game.game.deadline


def _waiting_for(names: list[str]) -> str:
    return _("Waiting for %(names)s") % {"names": listed(map(isolated, names))} if names else ""
