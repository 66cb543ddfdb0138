"""Working out every result again after a change: at once in a small league, and else as a job."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Self

import msgspec
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse

from games.access.id_in import IdIn
from games.jobs.long_writes import turn
from games.jobs.queuing import queue_job
from games.jobs.work import JobRun, Pacing, Work, request_by
from games.leagues.models import League, RatingBook, Result, Season
from games.leagues.scoring.rating import Ratings
from games.leagues.services.locks import lock_league
from games.leagues.services.people.merging.outcomes import MergedOutcomes
from games.leagues.services.results.credits import NewCredits, store_credits, stored_credits
from games.leagues.services.results.entering import enter_games, games_to_take_in, work_out
from games.leagues.services.scope import visible_leagues
from games.leagues.services.standings import awaits_scoring
from games.models import Job

# This many results take about a third of a second.
SMALL_LEAGUE = 500
# Taking a game in costs as much as scoring this many results.
_TAKING_IN_COST = 4
_READ_AT_ONCE, _SCORES_A_TURN, _GAMES_A_TURN = 500, 300, 40


def note_change(league_id: int) -> None:
    """Call it in the transaction that changes what results are worth, and `rescore` after that."""
    lock_league(league_id)
    RatingBook.mark_unscored(league_id)


def is_small(league_id: int) -> bool:
    results = Result.objects.filter(season__league=league_id).count()
    if results > SMALL_LEAGUE:
        return False
    waiting = sum(map(len, games_to_take_in(league_id).values()))
    return results + _TAKING_IN_COST * waiting <= SMALL_LEAGUE


def rescore(league_id: int) -> Job | None:
    """Returns the job that will do it, unless it is done."""
    if not awaits_scoring(league_id).exists():
        return None
    if not is_small(league_id):
        return queue_job(Rescore(league_id))
    _rescore_now(league_id)
    return None


def recompute(league: League) -> None:
    """At once, however large the league."""
    with turn():
        note_change(league.pk)
    _rescore_now(league.pk)


class Rescore(Work):
    title = "Work out points and ratings"

    league: int

    @classmethod
    def needed(cls) -> Iterable[Self]:
        """For a league whose request was cut short, and whose standings are wrong until then."""
        changed = RatingBook.objects.exclude(unscored_change="")
        return map(cls, changed.values_list("league", flat=True))

    def steps(self, run: JobRun) -> Iterator[None]:
        return rescoring_steps(self.league, run)

    def leads_to(self) -> str:
        season = Season.objects.filter(league=self.league).first()
        return reverse("admin:leagues_season_overview", args=[season.pk]) if season else ""

    def is_allowed(self, user: User) -> bool:
        return visible_leagues(request_by(user)).filter(pk=self.league).exists()


def _rescore_now(league_id: int) -> None:
    for _step in rescoring_steps(league_id, Pacing()):
        pass


def rescoring_steps(league_id: int, pacing: Pacing, start: float = 0) -> Iterator[None]:
    """Every result from its outcome, but for closed seasons. Its share runs from `start` to 1.

    Games that a season's new dates cover are entered first. The sums are done with no lock held.
    After a later change, or if it is cut short, they are done again, and what is stored already
    is not written twice.
    """
    while change := awaits_scoring(league_id).values_list("unscored_change", flat=True).first():
        book = awaits_scoring(league_id).filter(unscored_change=change)
        if waiting := games_to_take_in(league_id):
            end = 1 - (1 - start) / (1 + _TAKING_IN_COST)
            yield from _take_in(waiting, league_id, book, pacing, start, end)
            start = end
            continue
        half, scorer = (1 - start) / 2, _Scorer(league_id)
        changed: list[NewCredits] = []
        for share, scores in scorer.score_new():
            changed += scores
            pacing.report(start + half * share)
        for first in range(0, len(changed) + 1, _SCORES_A_TURN):
            with pacing.step(start + half + half * first / (len(changed) or 1)):
                if is_current := _lock_if_current(league_id, book):
                    _save_scores(changed[first : first + _SCORES_A_TURN])
                    if first + _SCORES_A_TURN > len(changed):
                        _finish(book, scorer)
            yield
            if not is_current:
                break


def _take_in(
    waiting: dict[Season, list[int]],
    league_id: int,
    book: QuerySet[RatingBook],
    pacing: Pacing,
    start: float,
    end: float,
) -> Iterator[None]:
    """It gives way to a later change, which may have moved the seasons' dates."""
    done = Result.objects.filter(season__league=league_id).count()
    total = done + sum(map(len, waiting.values()))
    for season, games in waiting.items():
        for first in range(0, len(games), _GAMES_A_TURN):
            with pacing.step(start + (end - start) * (done + first) / total):
                if not _lock_if_current(league_id, book):
                    return
                enter_games(season, games[first : first + _GAMES_A_TURN])
            yield
        done += len(games)


def _lock_if_current(league_id: int, book: QuerySet[RatingBook]) -> bool:
    try:
        lock_league(league_id)
    except League.DoesNotExist:
        return False
    return book.exists()


class _Scorer:
    """Goes through a league's results in order, and later through those that have ended since."""

    def __init__(self, league_id: int) -> None:
        seasons = Season.objects.filter(league=league_id)
        self._seasons = {season.pk: (season, season.point_rules) for season in seasons}
        self._outcomes = MergedOutcomes(league_id)
        self._newest = 0
        self.ratings = Ratings()
        self.latest: datetime | None = None

    def score_new(self) -> Iterator[tuple[float, list[NewCredits]]]:
        """For each batch, the share done, and those whose worth has changed."""
        new = Result.objects.filter(season__in=self._seasons, pk__gt=self._newest)
        # By id, since SQLite cannot write a job's progress while a cursor is open.
        ids = list(new.values_list("pk", flat=True))
        for first in range(0, len(ids), _READ_AT_ONCE):
            wanted = ids[first : first + _READ_AT_ONCE]
            found = Result.objects.order_by().in_bulk(wanted)
            batch = [found[pk] for pk in wanted if pk in found]
            yield first / len(ids), self._score([r for r in batch if r.season_id in self._seasons])

    def _score(self, batch: list[Result]) -> list[NewCredits]:
        changed = []
        stored = stored_credits(r for r in batch if not self._seasons[r.season_id][0].is_closed)
        for result in batch:
            season, rules = self._seasons[result.season_id]
            outcome = self._outcomes.of(result)
            reason, credits = work_out(result, outcome, season, rules, self.ratings)
            self._newest, self.latest = max(self._newest, result.pk), result.at
            old = stored[result.pk]
            if not season.is_closed and (reason != result.why_not or credits != old):
                result.why_not = reason
                changed.append(NewCredits(result, credits, old))
        return changed


def _finish(book: QuerySet[RatingBook], scorer: _Scorer) -> None:
    for _share, ended_meanwhile in scorer.score_new():
        _save_scores(ended_meanwhile)
    ratings = msgspec.json.encode(scorer.ratings).decode()
    book.update(ratings=ratings, latest=scorer.latest, unscored_change="")


def _save_scores(scores: list[NewCredits]) -> None:
    by_reason = defaultdict(list)
    for result, *_credits in scores:
        by_reason[result.why_not].append(result.pk)
    for reason, ids in by_reason.items():
        Result.objects.filter(IdIn("pk", ids)).exclude(why_not=reason).update(why_not=reason)
    store_credits(scores)
