"""The ledger, the race and the standings tell one story, whatever happened in a season."""

from datetime import timedelta
from decimal import Decimal

import msgspec
import pytest
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues.models import Attendance, CorrectionKind, Result, RoundState, Season
from games.leagues.models.result import read_outcome
from games.leagues.pages.race import running_scores
from games.leagues.scoring.standing import RankBy
from games.leagues.services.ledger import LineKind, ledger, ledger_with_every_game
from games.leagues.services.results.rescoring import recompute
from games.leagues.services.standings import standings_of
from tests.support.games.leagues import Club

pytestmark = pytest.mark.django_db
GAMES, PEOPLE = 4, 7

person = st.integers(0, PEOPLE - 1)
conduct = st.fixed_dictionaries(
    {
        "share": st.sampled_from([1, 1, 0.5, 0.2, 0.333, 0.071]),
        "timeouts": st.integers(0, 2),
        "walked_out": st.booleans(),
        "entered": st.booleans(),
    }
)
games = st.lists(
    st.tuples(st.sampled_from([False, False, True]), st.dictionaries(person, conduct, max_size=3)),
    min_size=GAMES,
    max_size=GAMES,
)
rounds = st.lists(st.dictionaries(person, st.sampled_from(Attendance)), max_size=3)
adjustments = st.lists(st.tuples(person, st.integers(-99, 99)), max_size=4)
rules = st.fixed_dictionaries(
    {
        "rank_by": st.sampled_from([each.value for each in RankBy]),
        "rank_games": st.integers(1, 4),
        "bye_points": st.integers(0, 12),
        "no_show_penalty": st.integers(0, 12),
    }
)


def rewrite_games(club, games):
    numbers = {player.pk: number for number, player in enumerate(club.people)}
    for result, (voided, conducts) in zip(club.season.results.all(), games, strict=True):
        outcome = read_outcome(result.outcome)
        participants = [
            msgspec.structs.replace(each, **conducts.get(numbers[each.player], {}))
            for each in outcome.participants
        ]
        stored = msgspec.json.encode([outcome.deck, outcome.winner, participants]).decode()
        Result.objects.filter(pk=result.pk).update(voided=voided, outcome=stored)
    recompute(club.league)


def add_the_rest(club, rounds, adjustments):
    for number, attendances in enumerate(rounds, 1):
        at = timezone.now() - timedelta(hours=number)
        round = club.season.rounds.create(
            number=number, state=RoundState.CLOSED, published_at=at, closes_at=at
        )
        for who, attendance in attendances.items():
            round.check_ins.create(player=club.people[who], attendance=attendance)
    for who, tenths in adjustments:
        club.season.corrections.create(
            kind=CorrectionKind.ADJUST, player=club.people[who], points=Decimal(tenths) / 10
        )


def test_the_ledger_the_race_and_the_standings_agree():
    club = Club(PEOPLE)
    for seed in range(GAMES):
        club.game(club.people[seed % 3 :], seed=seed, hit=seed % 2)

    @settings(max_examples=60)
    @given(games, rounds, adjustments, rules)
    @transaction.atomic
    def agree(games, rounds, adjustments, rules):
        Season.objects.update(**rules)
        season = Season.objects.get()
        rewrite_games(club, games)
        add_the_rest(club, rounds, adjustments)
        standings = standings_of(season)
        everyone = ledger(season, [player.pk for player in club.people])
        race = running_scores(season, standings.players, everyone)
        for standing in standings:
            who = [player.pk for player in club.people].index(standing.player)
            attended = [round.get(who) for round in rounds]
            from_games = season.credits.filter(player=standing.player).aggregate(
                total=Sum("points", default=0)
            )
            total = pytest.approx(
                from_games["total"]
                + attended.count(Attendance.BYE) * season.bye_points
                - attended.count(Attendance.NO_SHOW) * season.no_show_penalty
                + sum(tenths for whose, tenths in adjustments if whose == who) / 10
            )
            lines = ledger_with_every_game(season, standing.player)
            assert sum(line.points for line in lines) == total
            assert sum(standing.earned) - standing.penalties + standing.adjusted == total
            assert sum(line.kind is LineKind.GAME for line in lines) == standing.games
            assert race[standing.player][-1] == standing.score
        transaction.set_rollback(True)

    agree()
