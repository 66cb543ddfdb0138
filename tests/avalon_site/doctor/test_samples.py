import cProfile
import re
from pathlib import Path

from django.core.management import call_command

from avalon_site.doctor.samples import draw_samples
from games.models import Game, Player
from games.models.loaded_game import LoadedGame
from telegram_bot import screens
from tests.support.bot.tdlib import faults_in
from tests.support.games.stored import dealt_game


def test_every_screen_has_a_sample_and_none_is_stored(transactional_db, settings, monkeypatch):
    def unwatched(*command, **options):
        # Watching it migrate its scratch database would take most of a minute.
        profile.disable()
        call_command(*command, **options)
        profile.enable()

    monkeypatch.setattr("avalon_site.doctor.samples.call_command", unwatched)
    # The site's own database has been read before, and may be of another kind.
    assert LoadedGame.read(dealt_game().game.pk)
    stored = Game.objects.count(), Player.objects.count()
    settings.PUBLIC_URL = "https://avalon.example"
    with cProfile.Profile() as profile:
        samples = draw_samples(mentioned=5)
    called = {getattr(each.code, "co_name", "") for each in profile.getstats()}
    sources = "".join(path.read_text() for path in Path(screens.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"^def ([a-z]\w*_screen)\(", sources, re.MULTILINE)) - called == set()
    assert [fault for each in samples for fault in faults_in(each.screen.text, "")] == []
    assert (Game.objects.count(), Player.objects.count()) == stored
