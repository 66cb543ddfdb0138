"""Five play at the table and two in the chat, against a real server that is killed on the way."""

import signal

from games.rules.board import Phase
from games.rules.moves import PlayCard
from tests.support.miniapp.phone import Phone
from tests.support.stack.compose import settings_for
from tests.support.stack.database import moves
from tests.support.stack.players import Party, play_until


class MixedParty(Party):
    """Those with a phone tap what their table shows. All wait until the chat shows a step."""

    def __init__(self, telegram):
        super().__init__(telegram, 7, turn=900)
        self.phones, self._phase = {}, None

    def _choose(self, state, seat):
        """No change of mind, since the last vote ends a live game's step. Good gets to three."""
        self._phase = state.board.phase
        if self._phase is Phase.QUEST:
            return [PlayCard(seat, state.forced_card(seat) or state.board.quests_played > 0)]
        return super()._choose(state, seat)[-1:]

    def _press(self, user, message, action, step, value=""):
        if (phone := self.phones.get(user)) is None:
            return super()._press(user, message, action, step, value)
        if self._phase is Phase.ASSASSIN and action == "pick":
            phone.tap("Look at my role")
        phone.page.locator(f'[data-tap^="{action}:"][data-tap$=":{step}:{value}"]').tap()
        return None


def test_five_phones_play_a_game_with_two_in_the_chat_through_a_restart(
    browser, start, telegram, migrated
):
    database = migrated
    site = start("avalon serve", DATABASE_URL=database, **settings_for(telegram))
    site.wait_for(site.answers)
    party = MixedParty(telegram)

    def play_until_step(step):
        party.holds_at_step = step
        play_until(lambda: party.shown_step == step, [party], database)

    play_until_step(1)
    party.phones = {user: Phone(browser, site.url, user, party.game_id) for user in party.users[2:]}
    phones = list(party.phones.values())
    play_until_step(2)
    for phone in phones:
        phone.reaches(2)

    # Everyone votes while the server is down.
    site.stop(signal.SIGKILL)
    party.holds_at_step, before = None, len(party.pressed)
    play_until(lambda: len(party.pressed) > before, [party], database)
    for phone in phones:
        phone.sees("Sending it again")
        phone.sees("No connection")
    site.start()
    play_until(lambda: party.is_over, [party], database)

    for phone in phones:
        phone.sees("Three quests succeeded", within=".verdict")
        phone.sees("Merlin", within=".stage")
        phone.close()
    stored = [(entry.step, entry.move) for entry in moves(database)[party.game_id]]
    assert all(stored.count((each.step, each.move)) == 1 for each in party.pressed)
    assert site.stop(signal.SIGTERM) == 0
    assert "Traceback" not in site.output
