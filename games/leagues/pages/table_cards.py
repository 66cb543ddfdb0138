"""A card for each table of a round. Of a live game it shows only what a spectator sees."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from games.leagues.models import CheckIn, Result, Round, RoundTable
from games.leagues.models.result import read_outcome
from games.leagues.services.ledger import byes_and_no_shows
from games.leagues.services.people.directory import public_names
from games.leagues.services.people.identity import Identities
from games.leagues.wording import called_off_text
from games.models import Game, Seat, Status
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.services.seating.lobby import is_reserved
from games.wording.lists import listed
from games.wording.names import isolated
from games.wording.outcomes import WINNERS


@dataclass
class TableCard:
    table: RoundTable
    # The round's check-ins whose bye or no-show stands.
    absent: set[int]
    # Those who were drawn for it, with their names.
    people: list[tuple[CheckIn, str]] = field(default_factory=list)
    seated: set[int] = field(default_factory=set)
    # For a table in person.
    result: Result | None = None
    state: str = ""
    # One of the stylesheet's tones.
    tone: str = ""
    detail: str = ""
    until: datetime | None = None
    quests: tuple[bool | None, ...] = ()
    is_waiting_for_players: bool = False
    # Those who play without having been drawn for this table.
    stand_ins: list[str] = field(default_factory=list)

    @property
    def check_ins(self) -> list[CheckIn]:
        return [check_in for check_in, _name in self.people]


def table_cards(round: Round) -> list[TableCard]:
    tables = list(round.tables.select_related("group", "game", "round"))
    games = LoadedGame.read_all(Game.objects.filter(round_table__in=tables))
    played = {loaded.game.pk: loaded for loaded in games}
    results = round.season.results.filter(round_table__in=tables)
    counting = {result.round_table_id: result for result in results.decisive()}
    voided = set(results.filter(voided=True).values_list("game", flat=True))
    cards = _with_people(round, tables)
    for card in cards:
        if card.table.in_person and round.is_published:
            _describe_meeting(card, counting.get(card.table.pk))
        elif game := played.get(card.table.game_id or 0):
            _describe(card, game)
        elif round.is_published:
            _describe_unopened(card)
        if card.table.game_id in voided:
            card.state, card.tone = _("Void"), ""
    return cards


def byes_of(round: Round) -> list[str]:
    """Before a draw, everyone who has checked in."""
    if round.is_published:
        check_ins = byes_and_no_shows(round.season).filter(round=round, table=None)
    else:
        check_ins = round.check_ins.filter(table=None)
    players = check_ins.values_list("player", flat=True)
    return sorted(public_names(round.season.league_id, players).values())


def _with_people(round: Round, tables: list[RoundTable]) -> list[TableCard]:
    season, identities = round.season, Identities.in_season(round.season)
    check_ins = list(round.check_ins.select_related("player").order_by("player__name", "pk"))
    online = Seat.objects.filter(game__round_table__in=tables).values_list(
        "game__round_table", "player"
    )
    met = season.results.decisive().filter(round_table__in=tables, round_table__in_person=True)
    in_person = met.order_by().values_list("round_table", "game__seats__player")
    seats = [(table, identities.head(player)) for table, player in (*online, *in_person)]
    everyone = [*(each.player_id for each in check_ins), *(player for _table, player in seats)]
    names = public_names(season.league_id, everyone)
    standing = set(byes_and_no_shows(season).filter(round=round).values_list("pk", flat=True))
    cards = {table.pk: TableCard(table, absent=standing) for table in tables}
    for check_in in check_ins:
        if check_in.table_id in cards:
            cards[check_in.table_id].people.append((check_in, names[check_in.player_id]))
    for table, player in dict.fromkeys(seats):
        cards[table].seated.add(player)
        if all(check_in.player_id != player for check_in in cards[table].check_ins):
            cards[table].stand_ins.append(names[player])
    return list(cards.values())


def _describe_meeting(card: TableCard, result: Result | None) -> None:
    if result and (winner := read_outcome(result.outcome).winner):
        card.result, card.state, card.tone = result, str(WINNERS[winner]), winner
    elif card.table.settled:
        card.state = _("Called off")
    else:
        card.state, card.tone = _("No result yet"), "plain"


def _describe_unopened(card: TableCard) -> None:
    if card.table.settled:
        card.state = _("Called off")
    elif card.table.topic is None:
        card.state = _("Opening")
    else:
        card.state, card.detail = _("Queued"), _("It opens when the group has no other game on.")


def _describe(card: TableCard, game: LoadedGame) -> None:
    if game.game.status == Status.LOBBY:
        missing = [name for check_in, name in card.people if check_in.player_id not in card.seated]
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
