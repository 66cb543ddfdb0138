"""The screens of a league."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from avalon_site.doctor.samples.sample import Sample
from games.access.links import site_url
from games.leagues.models import Hitch, Round, Season, Submission, SubmissionState, Venue
from games.leagues.services.in_person.sending_in import KEY_LIFETIME
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.models import Group, Player
from telegram_bot.screens.leagues import corrections, results, rounds, seasons


def league_samples(group: Group, players: list[Player]) -> Iterator[Sample]:
    season = Season.objects.get()
    round = Round(season=season, closes_at=timezone.now() + timedelta(days=7), table_size=7)
    lifecycle.open_round(round)
    for player in players:
        lifecycle.check_in(round, player, coming=True)
    yield Sample("/league", seasons.league_screen(season))
    yield Sample("/standings", seasons.standings_screen(season, players[0]))
    yield Sample("/standings in private", seasons.own_standings_screen(season, players[0], []))
    yield Sample("a round's check-in", rounds.check_in_screen(round))
    lifecycle.draw(round)
    lifecycle.publish(round)
    sweep_rounds()
    yield Sample("a round's draw", rounds.draw_screen(round, 0))
    if screen := rounds.seat_screen(
        round.check_ins.get(player=players[0]), kept_until=round.closes_at
    ):
        yield Sample("a player's table", screen)
    yield Sample("/result in a group", results.offer_screen(season))
    yield Sample(
        "a link for a result", results.link_screen(season, site_url() + "/result/", KEY_LIFETIME)
    )
    yield Sample("results to approve", results.waiting_screen(season, 2))
    declined = Submission(
        season=season,
        day=timezone.localdate(),
        state=SubmissionState.DECLINED,
        reason="A made-up reason",
    )
    yield Sample("a declined result", results.verdict_screen(declined))
    lifecycle.close_round(round)
    if screen := rounds.round_over_screen(round):
        yield Sample("a round's end", screen)
    mixed = Round(season=season, closes_at=round.closes_at, table_size=7, venue=Venue.MIXED)
    mixed.place, mixed.meets_at = "A made-up pub", timezone.now() + timedelta(days=1)
    lifecycle.open_round(mixed)
    yield Sample("a mixed round's check-in", rounds.check_in_screen(mixed))
    yield Sample("a round's new plan", rounds.moved_screen(mixed))
    lifecycle.call_off(mixed, Hitch.TOO_FEW)
    if screen := rounds.hitch_screen(mixed):
        yield Sample("a round that needs its organiser", screen)
    yield Sample("a void game", corrections.voided_screen(season.results.all()[0]))
    yield Sample("a reopened season", corrections.reopened_screen(season))
    yield Sample("a season's winners", seasons.winners_screen(season))
