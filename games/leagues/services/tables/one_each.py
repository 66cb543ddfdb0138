"""Nobody plays at two tables in one round, or they would score twice."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games.leagues.models import Credit, Result, Round, RoundTable
from games.leagues.services.people.directory import public_names
from games.leagues.services.people.identity import Identities
from games.models import Player, Status
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.wording.names import LONGEST, inert, isolated, shortened


def require_no_other_table(loaded: LoadedGame, player: Player) -> None:
    """Once their own table no longer keeps their seat, they may go to another instead."""
    if not loaded.game.reserved_for or loaded.has_sat(player):
        return
    table = RoundTable.objects.select_related("round__season").filter(game=loaded.game).first()
    if table is None:
        return
    rows = Identities.of(table.round.season.league_id).rows(player.pk)
    others = table.round.tables.exclude(pk=table.pk)
    played = Result.objects.decisive().filter(round_table__in=others, game__seats__player__in=rows)
    theirs = (
        others.filter(game__status__in=LIVE, game__seats__player__in=rows).first()
        or others.filter(pk__in=played.values("round_table")).first()
    )
    if theirs is None and not table.check_ins.filter(player__in=rows).exists():
        theirs = others.filter(settled=False, released=False, check_ins__player__in=rows).first()
    if theirs:
        text = _(
            "Nobody plays at two tables in a round, and %(name)s has a seat at table %(number)d."
        )
        name = isolated(inert(shortened(player.name, LONGEST)))
        raise Refused(text % {"name": name, "number": theirs.number})


def plays_elsewhere() -> Q:
    """Of a check-in at an online table, which they therefore cannot join."""
    others = RoundTable.objects.filter(round=OuterRef("round")).exclude(pk=OuterRef("table"))
    playing = others.filter(game__status=Status.PLAYING, game__seats__player=OuterRef("player"))
    played = Result.objects.decisive().filter(
        round_table__round=OuterRef("round"), game__seats__player=OuterRef("player")
    )
    elsewhere = Q(Exists(playing)) | Q(Exists(played.exclude(round_table=OuterRef("table"))))
    return Q(table__in_person=False) & elsewhere


def who_scores_twice(round: Round) -> list[str]:
    """By a result that an organiser entered or restored, or by a merge."""
    twice = [player for player, games in _games_scored(round).items() if games > 1]
    return sorted(public_names(round.season.league_id, twice).values())


def who_has_scored(round: Round, among: Collection[object]) -> list[str]:
    scored = [player for player in _games_scored(round) if player in among]
    return sorted(public_names(round.season.league_id, scored).values())


def _games_scored(round: Round) -> Counter[int]:
    credits = Credit.objects.filter(result__round_table__round=round, result__why_not="")
    return Counter(credits.values_list("player", flat=True))
