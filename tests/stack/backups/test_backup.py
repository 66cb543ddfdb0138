import stat

from tests.support.stack import audit
from tests.support.stack.compose import settings_for
from tests.support.stack.database import query
from tests.support.stack.players import Party, play_until


def test_a_live_game_moves_from_sqlite_to_postgresql_and_back(
    start, telegram, new_database, tmp_path
):
    def serve(url):
        site = start("avalon serve", DATABASE_URL=url, **settings_for(telegram))
        site.wait_for(site.answers)
        return site

    url = new_database("sqlite")
    site, party = serve(url), Party(telegram)

    for kind in ("postgresql", "sqlite"):
        party.holds_at_step = party.shown_step + 2
        play_until(lambda: party.shown_step == party.holds_at_step, [party], url)
        start(f"avalon backup to-{kind}", DATABASE_URL=url).succeed()
        assert stat.S_IMODE((tmp_path / f"to-{kind}").stat().st_mode) == 0o600
        site.stop()
        url = new_database(kind)
        assert "live: 1" in start(f"avalon restore to-{kind}", DATABASE_URL=url).succeed()
        site = serve(url)
    party.holds_at_step = None
    play_until(lambda: party.is_over, [party], url)

    assert audit.broken_promises([party], url) == []


def test_restoring_under_a_running_bot_takes_it_back_to_the_backup(start, telegram, new_database):
    url = new_database("postgresql")
    site = start("avalon serve", DATABASE_URL=url, **settings_for(telegram))
    site.wait_for(site.answers)
    party = Party(telegram)
    party.holds_at_step = 2
    play_until(lambda: party.shown_step == 2, [party], url)
    start("avalon backup saved", DATABASE_URL=url).succeed()
    party.holds_at_step = 3
    play_until(lambda: party.shown_step == 3, [party], url)

    start("avalon restore saved --replace", DATABASE_URL=url).succeed()

    site.wait_for(lambda: party.shown_step == 2)
    assert query(url, "SELECT count(*) FROM games_moveentry") == [(1,)]
    assert party.users[0].press(party.group.last, "Approve").wait(60).text.startswith("You voted")
