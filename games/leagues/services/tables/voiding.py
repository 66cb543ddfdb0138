"""A table has one game that counts, however often it is voided, played again and restored."""

from games.leagues.models import News, NewsKind, Result, RoundTable
from games.leagues.services.tables import attendance
from games.models import Game, Status
from games.refused import Refused


def follow_voiding(result: Result) -> None:
    """Call it under the league's lock, once `voided` has changed. A refusal must undo that."""
    result = Result.objects.select_related("game", "round_table").get(pk=result.pk)
    News.objects.create(kind=NewsKind.VOID, season_id=result.season_id, result=result)
    table = result.round_table
    if table is None:
        return
    counts_again = not result.voided and result.game.status == Status.FINISHED
    if counts_again:
        _require_no_other(table, result)
    if table.in_person:
        attendance.follow_result(table)
    elif counts_again and table.game_id != result.game_id:
        attendance.close_lobby(table)
        table.game = result.game
        table.save(update_fields=["game"])
        attendance.settle(table)


def _require_no_other(table: RoundTable, restored: Result) -> None:
    if table.results.decisive().exclude(pk=restored.pk).exists():
        raise Refused(f"{table} was played again, and only one game can count. Void that first.")
    if Game.objects.filter(pk=table.game_id or 0, status=Status.PLAYING).exists():
        raise Refused(
            f"{table} is being played again, and only one game can count. "
            "Void that game once it has ended."
        )
