"""The chaos run is worth only as much as its audit can find."""

from tests.support.stack import audit
from tests.support.stack.compose import settings_for
from tests.support.stack.database import query
from tests.support.stack.players import Party, play_until


def test_the_audit_finds_a_lost_move_a_doubled_one_and_a_missing_role(
    start, telegram, new_database
):
    url = new_database()
    site = start("avalon serve", DATABASE_URL=url, **settings_for(telegram))
    site.wait_for(site.answers)
    party = Party(telegram)
    play_until(lambda: party.is_over, [party], url)
    site.stop()

    query(url, "DELETE FROM games_moveentry WHERE id = 1")
    query(
        url,
        "INSERT INTO games_moveentry (game_id, step, move, at)"
        " SELECT game_id, step, move, at FROM games_moveentry WHERE id = 2",
    )
    for message in party.users[0].chat.bot_messages:
        message.delete()

    found = "\n".join(audit.broken_promises([party], url))
    for fault in ("lost the answered", "more often than pressed", "rules refuse", "Ann was not"):
        assert fault in found
