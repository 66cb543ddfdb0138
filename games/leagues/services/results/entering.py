"""Entering results, and working out what they are worth."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.jobs.long_writes import turn
from games.leagues.models import League, Membership, RatingBook, Result, Season
from games.leagues.models.id_in import IdIn
from games.leagues.models.league import new_token
from games.leagues.models.result import read_outcome
from games.leagues.scoring.outcome import Outcome
from games.leagues.scoring.points import PointRules, score
from games.leagues.scoring.rating import Ratings
from games.leagues.services.locks import lock_league
from games.leagues.services.people import entries
from games.leagues.services.results.credits import (
    CreditRow,
    NewCredits,
    credit_row,
    store_credits,
    stored_credits,
)
from games.leagues.services.results.outcomes import outcome_of
from games.leagues.services.results.which_games_count import (
    GameAsDealt,
    WhyNot,
    round_table_of,
    season_for,
    why_not,
)
from games.models import Game
from games.models.loaded_game import LoadedGame

_TICK = timedelta(microseconds=1)
_SCORES_A_TURN = 300


def enter_result(loaded: LoadedGame) -> None:
    """Enter a dealt game that has just ended, however it ended, in the season that it is for."""
    game = loaded.game
    round_table = round_table_of(game)
    in_league = Membership.objects.filter(group=game.group_id or 0).values_list("league", flat=True)
    league_id = round_table.round.season.league_id if round_table else in_league.first()
    if league_id is None:
        return
    assert game.started_at
    assert game.finished_at
    lock_league(league_id)
    if round_table:
        season = Season.objects.filter(pk=round_table.round.season_id, closed_at=None).first()
    else:
        season = season_for(league_id, game.started_at)
    if season is None or not (round_table or season.covers(game.started_at)):
        return
    result = unscored(season, loaded)
    result.round_table = round_table
    book, _created = RatingBook.objects.get_or_create(league_id=league_id)
    # Two games can end at once. The order in which they are rated must be the order stored.
    book.latest = result.at = max(result.at, book.latest + _TICK) if book.latest else result.at
    ratings = msgspec.json.decode(book.ratings, type=Ratings)
    result.why_not, credits = _work_out(result, season, season.point_rules, ratings)
    result.save()
    store_credits([NewCredits(result, credits)])
    book.ratings = _json(ratings)
    book.save()


def enter_games(season: Season, games: Iterable[int]) -> None:
    """Enter games that the league's groups ended earlier. The caller holds the lock."""
    waiting = iter(not_entered(season, games))
    while batch := list(islice(waiting, 500)):
        loaded_games = LoadedGame.read_all(Game.objects.filter(pk__in=batch))
        Result.objects.bulk_create(unscored(season, loaded) for loaded in loaded_games)


def not_entered(season: Season, games: Iterable[int]) -> list[int]:
    known = Result.objects.filter(season__league=season.league_id).order_by()
    return sorted(set(games) - set(known.values_list("game", flat=True)))


def note_change(league_id: int) -> None:
    """Call it in the transaction that changes what results are worth, and `rescore` after that."""
    lock_league(league_id)
    book, _created = RatingBook.objects.get_or_create(league_id=league_id)
    # A game that ends meanwhile must come after all that are being scored.
    book.latest = max(filter(None, (book.latest, timezone.now())))
    book.unscored_change = new_token()
    book.save(update_fields=["latest", "unscored_change"])


def awaits_scoring(league_id: int) -> QuerySet[RatingBook]:
    return RatingBook.objects.filter(league=league_id).exclude(unscored_change="")


def recompute(league: League) -> None:
    with turn():
        note_change(league.pk)
    rescore(league.pk)


def rescore(league_id: int) -> None:
    """After a change, work out every result again from its outcome, but for closed seasons.

    The work is done with no lock held. It gives way to a later change, and if it is cut short,
    the next call starts over.
    """
    change = awaits_scoring(league_id).values_list("unscored_change", flat=True).first()
    if change is None:
        return
    book, scorer = awaits_scoring(league_id).filter(unscored_change=change), _Scorer(league_id)
    changed = scorer.score_new()
    for first in range(0, len(changed), _SCORES_A_TURN):
        with turn():
            lock_league(league_id)
            if not book.exists():
                return
            _save_scores(changed[first : first + _SCORES_A_TURN])
    with turn():
        lock_league(league_id)
        if book.exists():
            _save_scores(scorer.score_new())
            book.update(ratings=_json(scorer.ratings), latest=scorer.latest, unscored_change="")


def finish_rescoring() -> None:
    """For a league whose rescoring was cut short, and whose standings are wrong until then."""
    for league_id in RatingBook.objects.exclude(unscored_change="").values_list(
        "league", flat=True
    ):
        rescore(league_id)


class _Scorer:
    """Goes through a league's results in order, and later through those that have ended since."""

    def __init__(self, league_id: int) -> None:
        seasons = Season.objects.filter(league=league_id)
        self._seasons = {season.pk: (season, season.point_rules) for season in seasons}
        self._newest = 0
        self.ratings = Ratings()
        self.latest: datetime | None = None

    def score_new(self) -> list[NewCredits]:
        """Returns those whose worth has changed, with their new credits."""
        changed = []
        new = Result.objects.filter(season__in=self._seasons, pk__gt=self._newest).iterator()
        while batch := list(islice(new, 500)):
            stored = stored_credits(r for r in batch if not self._seasons[r.season_id][0].is_closed)
            for result in batch:
                season, rules = self._seasons[result.season_id]
                reason, credits = _work_out(result, season, rules, self.ratings)
                self._newest, self.latest = max(self._newest, result.pk), result.at
                old = stored[result.pk]
                if not season.is_closed and (reason != result.why_not or credits != old):
                    result.why_not = reason
                    changed.append(NewCredits(result, credits, old))
        return changed


def _save_scores(scores: list[NewCredits]) -> None:
    by_reason = defaultdict(list)
    for result, *_credits in scores:
        by_reason[result.why_not].append(result.pk)
    for reason, ids in by_reason.items():
        Result.objects.filter(IdIn("pk", ids)).exclude(why_not=reason).update(why_not=reason)
    store_credits(scores)


def unscored(season: Season, loaded: LoadedGame, *, is_imported: bool = False) -> Result:
    game, players = loaded.game, [stint.player for stint in loaded.stints]
    assert game.started_at
    if is_imported:
        entered = {player.pk for player in players}
    else:
        entries.accept_invitations(season, players)
        entered = entries.entered_among(season, players, game.started_at)
    return Result(
        season=season,
        game=game,
        started_at=None if is_imported else game.started_at,
        at=min(game.finished_at or game.started_at, timezone.now()),
        outcome=_json(outcome_of(loaded, entered)),
    )


def _work_out(
    result: Result, season: Season, rules: PointRules, ratings: Ratings
) -> tuple[str, list[CreditRow]]:
    """Why it does not count, if so, and its credits. `ratings` learn from it."""
    outcome = read_outcome(result.outcome)
    reason = WhyNot.VOIDED if result.voided else why_not(season, _as_dealt(result, outcome))
    if reason:
        return reason.value, []
    if outcome.winner is None:
        reason = WhyNot.UNFINISHED
    elif not season.allows_computers and any(part.computer for part in outcome.participants):
        reason, outcome = (
            WhyNot.COMPUTER_STEPPED_IN,
            Outcome(outcome.deck, None, outcome.participants),
        )
    changes = ratings.learn(outcome)
    credits = [credit_row(points, ratings, changes) for points in score(outcome, rules)]
    return reason.value if reason else "", credits


def _as_dealt(result: Result, outcome: Outcome) -> GameAsDealt:
    dealt_in = [part for part in outcome.participants if not part.substitute]
    return GameAsDealt(
        size=len(outcome.deck),
        deck=outcome.deck,
        entered=sum(part.entered for part in dealt_in),
        has_computer=any(part.computer for part in dealt_in),
        in_round=result.round_table_id is not None,
        at=result.started_at,
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
