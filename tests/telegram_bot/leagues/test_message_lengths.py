"""The longest names, in characters that Telegram counts twice, in every language."""

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.html import strip_tags

from games.leagues.models import Attendance, Credit, League, Membership, Season, Venue
from games.leagues.services.rounds import lifecycle
from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from telegram_bot.outbox.messages.game.drawing import draw_step
from telegram_bot.screens.leagues.rounds import (
    check_in_screen,
    draw_screen,
    round_over_screen,
    seat_screen,
)
from telegram_bot.screens.leagues.seasons import (
    heading,
    league_screen,
    standings_screen,
    winners_screen,
)
from telegram_bot.screens.markup import fits_message
from tests.support.games.leagues import Club
from tests.support.games.stored import make_group, make_player
from tests.support.league_rounds import at_the_pub

pytestmark = pytest.mark.django_db
WIDE = "😀" * 60


def too_long(draw):
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            yield from (screen.text for screen in draw() if not fits_message(screen.text))


def test_a_large_leagues_messages_fit():
    club = Club(49, fewest_players=10)
    Membership.objects.create(league=club.league, group=make_group())
    Player.objects.update(name=WIDE)
    Group.objects.update(title="😀" * 255)
    League.objects.update(name=WIDE)
    Season.objects.update(name=WIDE)
    club.season = season = Season.objects.get()
    lifecycle.draw(round := club.round(table_size=10))
    assert round.check_ins.filter(table=None).count() == 9

    def screens():
        yield from (league_screen(season), check_in_screen(round), draw_screen(round, 0))
        yield from (standings_screen(season, Player.objects.last()), winners_screen(season))
        yield seat_screen(round.check_ins.exclude(table=None).first(), kept_until=round.closes_at)

    assert list(too_long(screens)) == []


def test_a_large_mixed_rounds_messages_fit():
    club = Club(90)
    for number, player in enumerate(club.people):
        Player.objects.filter(pk=player.pk).update(name=WIDE + "x" * (number % 2))
    League.objects.update(name=WIDE)
    Season.objects.update(name=WIDE)
    club.season = Season.objects.get()
    round = club.round(**at_the_pub(Venue.MIXED) | {"place": WIDE * 2})
    for first, venue in ((0, Venue.ONLINE), (30, Venue.IN_PERSON)):
        round.check_ins.filter(player__in=club.people[first : first + 30]).update(venue=venue)
    assert list(too_long(lambda: [check_in_screen(round), league_screen(club.season)])) == []
    lifecycle.draw(round)
    lifecycle.publish(round)
    lifecycle.close_round(round)
    round.check_ins.filter(player__in=club.people[45:]).update(attendance=Attendance.NO_SHOW)
    assert list(too_long(lambda: [draw_screen(round, 14), round_over_screen(round)])) == []


def test_a_games_last_message_fits_however_many_played_in_it():
    game = Club(10).game().game
    game.seats.update(name=WIDE[:22])
    Credit.objects.update(weight=0.5, timeout_penalty=3, walk_out_penalty=5)
    for credit in list(Credit.objects.all()) * 3:
        seat = game.seats.first()
        credit.pk = seat.pk = None
        credit.player = seat.player = make_player()
        seat.until_step = 1
        seat.save()
        credit.save()
    loaded = LoadedGame.read(game.pk)
    assert list(too_long(lambda: [draw_step(loaded, loaded.board.history[-1:], (), None)])) == []
    assert "…\n/standings" in draw_step(loaded, (), (), None).text


def test_a_seasons_name_cannot_add_lines_or_turn_the_text_around():
    season = Season(league=League(name="<b>Cup"), name="One\n\u202e1. Ann")
    assert strip_tags(heading(season)) == "🛡 &lt;b&gt;Cup · One 1. Ann"
