"""One of every screen, drawn from a made-up game and league in a database of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.utils import ConnectionHandler
from django.utils import timezone
from msgspec.structs import replace

from avalon_site.doctor.samples.game import game_samples
from avalon_site.doctor.samples.league import league_samples
from avalon_site.doctor.samples.sample import Sample
from avalon_site.doctor.samples.variants import variant_samples
from games.conduct.models import Ban, Report
from games.leagues.models import League
from games.leagues.services.people import organising
from games.models import Group, Player
from games.services.people.players import new_record_key
from telegram_bot.handlers.registry import Where
from telegram_bot.handlers.sections import sections_for
from telegram_bot.screens import erasure, guides
from telegram_bot.screens.conduct import bans, reports
from telegram_bot.screens.markup import Button, Screen
from telegram_bot.screens.miniapp.buttons import invitation_screen
from telegram_bot.screens.settings import (
    game_settings_screen,
    settings_screen,
    typed_settings_screen,
)

_NAMES = ("Ann.me", "Jürgen", "Борис", "سارا", "小明", "Zoë 🦊", "<Bob & Co>")
# A supergroup that nobody can open, so that links to its messages are drawn too.
_NOWHERE = -(10**12) - 1


def draw_samples(mentioned: int) -> list[Sample]:
    """Only one made-up player has a Telegram id, `mentioned`, so no stranger is notified."""
    with _scratch_database(), transaction.atomic():
        group = Group.objects.create(title="A made-up group", chat_id=_NOWHERE, time_zone="UTC")
        players = [
            Player.objects.create(
                name=name, record_key=new_record_key(), telegram_id=None if place else mentioned
            )
            for place, name in enumerate(_NAMES)
        ]
        organising.found_league(name="A made-up league", group=group, organiser=players[0])
        League.objects.update(is_public=True)
        samples = list(_guides(group, players[0]))
        for draw in (game_samples, variant_samples, league_samples, _conduct):
            samples += draw(group, players)
    return [Sample(**{**vars(each), "screen": _disarmed(each.screen)}) for each in samples]


@contextmanager
def _scratch_database() -> Iterator[None]:
    """For this thread alone. The site's own is neither read nor locked, and need not exist."""
    in_memory = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: in_memory})["default"]
    try:
        call_command("migrate", interactive=False, verbosity=0)
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


def _disarmed(screen: Screen) -> Screen:
    """The made-up game's number is a real game's too. This data is as long, and means nothing."""

    def harmless(button: Button) -> Button:
        return replace(button, data="-" * len(button.data.encode())) if button.data else button

    return Screen(screen.text, [[harmless(button) for button in row] for row in screen.rows])


def _guides(group: Group, player: Player) -> Iterator[Sample]:
    yield Sample("the welcome", guides.welcome_screen(private=True, with_lesson=True))
    yield Sample("/start from a lobby", guides.all_set_screen(with_lesson=True))
    yield Sample("/learn in a group", guides.lesson_pointer_screen())
    yield Sample("/help", guides.help_screen(sections_for(Where.GROUP), private=False))
    yield Sample("/rules", guides.plain_rules_screen(private=False))
    yield Sample("/privacy", guides.privacy_screen())
    yield Sample("the way to the table", invitation_screen(None))
    yield Sample("/settings", settings_screen(group))
    yield Sample("/settings for lobbies", game_settings_screen(group, 0))
    yield Sample("/settings without buttons", typed_settings_screen(group))
    yield Sample("/forgetme", erasure.asking_screen(player))
    yield Sample("a standing /forgetme", erasure.standing_screen(player))


def _conduct(group: Group, players: list[Player]) -> Iterator[Sample]:
    until = timezone.now() + timedelta(days=2)
    ban = Ban(group=group, player=players[-1], reason="Links to spam.example", until=until)
    yield Sample("/ban", bans.banned_screen(ban, is_change=False, keeps_seat=True))
    yield Sample("/bans", bans.bans_screen([ban], 1))
    yield Sample("/unban", bans.unbanned_screen(ban.player))
    report = Report(group=group, reporter=players[0], player=ban.player, words=ban.reason)
    yield Sample("a report", reports.report_screen(report))
