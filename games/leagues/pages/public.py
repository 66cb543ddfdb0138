"""A league's views: for everyone with the link if it is public, else for its organisers."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.downloads.spreadsheets import spreadsheet_response
from games.leagues import wording
from games.leagues.links import standings_path
from games.leagues.models import Credit, League, Season
from games.leagues.pages.game_rows import GameRow, game_rows, with_details
from games.leagues.pages.race import race_of
from games.leagues.pages.redrawing import redrawn_if_scored
from games.leagues.pages.table_cards import byes_of, table_cards
from games.leagues.scoring.standing import RankBy
from games.leagues.services.ledger import ledger_with_every_game
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.organising import current_season
from games.leagues.services.scope import visible_leagues
from games.leagues.services.standings import is_being_scored, name_all, standings_of

ROWS = 100


def _organises(request: HttpRequest, league: League) -> bool:
    return visible_leagues(request).filter(pk=league.pk).exists()


def _readable(request: HttpRequest, token: str) -> League:
    league = get_object_or_404(League, token=token)
    if not (league.is_public or _organises(request, league)):
        raise Http404
    return league


def _season_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, token: str, season_id: int, **more: Any) -> HttpResponse:
        league = _readable(request, token)
        season = get_object_or_404(league.seasons, pk=season_id)
        language = translation.get_language_from_request(request)
        with translation.override(language), timezone.override(league.zone):
            response = redrawn_if_scored(request, league, lambda: view(request, season, **more))
        response["X-Robots-Tag"] = "noindex"
        return response

    return never_cache(require_safe(page))


def _render(request: HttpRequest, season: Season, page: str, **context: Any) -> HttpResponse:
    context |= {
        "season": season,
        "league": season.league,
        "page": page,
        "home": standings_path(season),
        "rounds": season.rounds.exclude(published_at=None),
        "organises": _organises(request, season.league),
        "scoring_notice": wording.being_scored_text() if is_being_scored(season) else "",
        "is_average": season.rank_by == RankBy.AVERAGE,
    }
    return render(request, f"leagues/{page}.html", context)


@require_safe
def latest(request: HttpRequest, token: str) -> HttpResponse:
    if (season := current_season(_readable(request, token))) is None:
        raise Http404
    return redirect(standings_path(season))


@_season_page
def standings(request: HttpRequest, season: Season) -> HttpResponse:
    everyone = standings_of(season)
    shown = Paginator(everyone, ROWS).get_page(request.GET.get("page"))
    return _render(
        request,
        season,
        "standings",
        shown=shown,
        rows=name_all(season, shown),
        race=race_of(season, everyone) if shown.number == 1 else None,
        ranking=wording.ranking_lines(season),
        scoring=wording.scoring_lines(season),
        counting=[wording.entry_text(season), *wording.counting_lines(season)],
    )


@_season_page
def player(request: HttpRequest, season: Season, player_id: int) -> HttpResponse:
    # A link to a row that has since been merged still leads to that person.
    player_id = Identities.in_season(season).head(player_id)
    if (standing := standings_of(season).of(player_id)) is None:
        raise Http404
    lines = ledger_with_every_game(season, player_id)[::-1]
    shown = Paginator(lines, ROWS).get_page(request.GET.get("page"))
    results = with_details(season.results.filter(pk__in=[line.result for line in shown]))
    rows = game_rows(season, results, organiser=_organises(request, season.league))
    games: dict[int | None, GameRow] = {row.result.pk: row for row in rows}
    own = season.credits.filter(player=player_id, result__in=games)
    credits: dict[int | None, Credit] = {credit.result_id: credit for credit in own}
    return _render(
        request,
        season,
        "player",
        standing=name_all(season, [standing])[0],
        shown=shown,
        rows=[(line, games.get(line.result), credits.get(line.result)) for line in shown],
        ranking=wording.ranking_lines(season),
    )


@_season_page
def games(request: HttpRequest, season: Season) -> HttpResponse:
    results = with_details(season.results.reverse())
    shown = Paginator(results, ROWS).get_page(request.GET.get("page"))
    rows = game_rows(season, shown, organiser=_organises(request, season.league))
    return _render(request, season, "games", shown=shown, rows=rows)


@_season_page
def round_page(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds.exclude(published_at=None), number=number)
    tables = table_cards(round)
    return _render(request, season, "round", round=round, tables=tables, byes=byes_of(round))


_COLUMNS = (
    *("Rank", "Player", "Score", "Tiebreak", "Games", "Wins", "Average", "Penalties"),
    *("Adjustments", "Rating", "Provisional", "Finalist", "Withdrawn", "Opening points"),
)


@_season_page
def download(request: HttpRequest, season: Season, kind: str) -> HttpResponse:
    if is_being_scored(season):
        # A file could not say that its points are not final. The page does.
        return redirect(standings_path(season))
    rows = (
        (
            *(row.rank, row.name, row.score, row.tiebreak and wording.tiebreak_text(row.tiebreak)),
            *(row.games, row.wins, row.average, row.penalties, row.adjusted, round(row.rating)),
            *("yes" if flag else "no" for flag in (row.provisional, row.finalist, row.withdrawn)),
            row.opening,
        )
        for row in name_all(season, standings_of(season))
    )
    return spreadsheet_response(f"{season.league} {season.name}", kind, _COLUMNS, rows)
