"""The longest names, in every language, still fit Telegram's limits."""

import pytest
from django.conf import settings
from django.utils import translation

from games.facts.gathering import lobby_facts
from games.models import Group
from games.waiting.requests import MOST_OF_A_PLAYER
from telegram_bot.screens.filling import calls
from telegram_bot.screens.filling.requests import own_requests_screen
from telegram_bot.screens.lobby import lobby_screen
from telegram_bot.screens.markup import fits_message
from tests.support.bot.filling import members


def test_the_fullest_lobby_and_every_answer_to_join(bot):
    names = [f"{letter}{'🦊' * 60}" for letter in "ABCDEFGHIJ"]
    party = bot.party(names=names, forum=True, bot_is_admin=True)
    party.say(party.users[0], "/settings zone Tokyo")
    shown = party.open("22:00").message
    # The stand-in refuses an answer that is too long. From the fifth, they go to a second table.
    languages = [code for code, _name in settings.LANGUAGES]
    answers = []
    latecomers = members(party, len(languages), started=False)
    for late, language in zip(latecomers, languages, strict=True):
        late.language_code = language
        answers.append(bot.press(late, shown, "Join"))
    assert all(answers)
    assert "five are waiting: 1 so far. Start @" in answers[0]
    bot.wait(hours=1, seconds=1)
    lobby = lobby_facts(party.loaded)
    assert len(lobby.unready) == 10
    for language in languages:
        with translation.override(language):
            assert fits_message(lobby_screen(lobby, "", []).text)
            assert fits_message(calls.mentions_screen(lobby.game, lobby.unready[:5]).text)


@pytest.mark.parametrize("count", [1, MOST_OF_A_PLAYER])
def test_a_players_groups_fit_one_keyboard(count):
    rows = own_requests_screen([Group(pk=10**14, title="x" * 255)] * count).rows
    assert len(rows) == count <= 100
    assert len(rows[0][0].data) <= 64
