import cProfile
import re
from pathlib import Path

from avalon_site.doctor.samples import draw_samples
from games.models import Game, Player
from telegram_bot import screens
from tests.support.bot.tdlib import faults_in


def test_every_screen_has_a_sample_and_none_is_stored(transactional_db, settings):
    settings.PUBLIC_URL = "https://avalon.example"
    with cProfile.Profile() as profile:
        samples = draw_samples(mentioned=5)
    called = {getattr(each.code, "co_name", "") for each in profile.getstats()}
    sources = "".join(path.read_text() for path in Path(screens.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"^def ([a-z]\w*_screen)\(", sources, re.MULTILINE)) - called == set()
    assert [fault for each in samples for fault in faults_in(each.screen.text, "")] == []
    assert (Game.objects.count(), Player.objects.count()) == (0, 0)
