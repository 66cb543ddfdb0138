"""Entering results, and working out what they are worth."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from itertools import islice

import msgspec
from django.db.models import F
from django.utils import timezone

from games.leagues.models import Membership, RatingBook, Result, Season
from games.leagues.scoring.outcome import Outcome
from games.leagues.scoring.points import PointRules, score
from games.leagues.scoring.rating import Ratings
from games.leagues.services.locks import lock_league
from games.leagues.services.people import entries
from games.leagues.services.people.merging.merges import part_tablemates
from games.leagues.services.people.merging.outcomes import MergedOutcomes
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
    result.at = max(result.at, book.latest + _TICK) if book.latest else result.at
    _score_last(result, book)


def score_at_once(result: Result, *, is_new: bool) -> bool:
    """Save it with its points. False if ratings must be learned again, since it is not the last."""
    book, _created = RatingBook.objects.get_or_create(league_id=result.season.league_id)
    if is_last := is_new and (book.latest is None or book.latest <= result.at):
        _score_last(result, book)
    else:
        _score(result, book, stored_credits([result])[result.pk])
    return is_last


def _score_last(result: Result, book: RatingBook) -> None:
    book.latest, book.ratings = result.at, _json(_score(result, book))
    book.save()


def _score(result: Result, book: RatingBook, stored: Sequence[CreditRow] = ()) -> Ratings:
    ratings, season = msgspec.json.decode(book.ratings, type=Ratings), result.season
    outcome = MergedOutcomes(season.league_id).of(result)
    result.why_not, credits = work_out(result, outcome, season, season.point_rules, ratings)
    result.save()
    store_credits([NewCredits(result, credits, stored)])
    return ratings


def enter_games(season: Season, games: Iterable[int]) -> None:
    """Enter games that the league's groups ended earlier. The caller holds the lock."""
    waiting = iter(not_entered(season, games))
    while batch := list(islice(waiting, 500)):
        loaded_games = LoadedGame.read_all(Game.objects.filter(pk__in=batch))
        Result.objects.bulk_create(unscored(season, loaded) for loaded in loaded_games)


def games_to_take_in(league_id: int) -> dict[Season, list[int]]:
    """Those that ended in the league's groups before an open season's dates covered them."""
    ended = Game.objects.filter(
        group__membership__league=league_id, finished_at__gte=F("group__membership__since")
    )
    waiting = {}
    for season in Season.objects.filter(league=league_id, closed_at=None):
        within_dates = ended.filter(
            started_at__gte=season.starts_at, started_at__lt=season.ends_at or timezone.now()
        )
        if games := not_entered(season, within_dates.values_list("pk", flat=True)):
            waiting[season] = games
    return waiting


def not_entered(season: Season, games: Iterable[int]) -> list[int]:
    known = Result.objects.filter(season__league=season.league_id).order_by()
    return sorted(set(games) - set(known.values_list("game", flat=True)))


def unscored(season: Season, loaded: LoadedGame, *, is_imported: bool = False) -> Result:
    game, players = loaded.game, [stint.player for stint in loaded.stints]
    assert game.started_at
    part_tablemates(season, [player.pk for player in players])
    if is_imported:
        entered = {player.pk for player in players}
    else:
        entered = entries.entered_among(season, players, game.started_at)
    return Result(
        season=season,
        game=game,
        started_at=None if is_imported else game.started_at,
        at=min(game.finished_at or game.started_at, timezone.now()),
        outcome=outcome_json(loaded, entered),
    )


def outcome_json(loaded: LoadedGame, entered: Collection[int]) -> str:
    return _json(outcome_of(loaded, entered))


def work_out(
    result: Result, outcome: Outcome, season: Season, rules: PointRules, ratings: Ratings
) -> tuple[str, list[CreditRow]]:
    """Why it does not count, if so, and its credits. `ratings` learn from it."""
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
        is_easy=outcome.easy_computers,
        in_round=result.round_table_id is not None,
        at=result.started_at,
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
