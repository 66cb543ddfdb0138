import asyncio
from dataclasses import replace

import pytest

from games.wording.buttons import translated
from telegram_bot.handlers.menu import publish_menus
from telegram_bot.handlers.registry import COMMANDS

MENUS = 14


def changes(bot):
    return [call.status for call in bot.tg.calls if call.method == "setMyCommands"]


@pytest.mark.flood_limits
def test_restarts_set_only_the_menus_that_have_changed(bot, monkeypatch):
    for _restart in range(4):
        bot.call(publish_menus(bot.runtime.bot))
    assert changes(bot) == [200] * MENUS
    monkeypatch.setitem(COMMANDS, "top", replace(COMMANDS["top"], about="The best"))
    bot.call(publish_menus(bot.runtime.bot))
    assert len(changes(bot)) == MENUS + MENUS // 2
    party = bot.party()
    assert bot.tg.menu(party.users[0], party.group)["top"] == "The best"


@pytest.mark.parametrize(("tag", "language"), [("pt-br", "pt-br"), ("zh-hant", "zh-hans")])
def test_a_menu_goes_by_the_first_two_letters_of_a_language(bot, tag, language):
    bot.call(publish_menus(bot.runtime.bot))
    user = bot.tg.user("Ann", language_code=tag)
    about = translated("Language, time zone and night", language)
    assert bot.tg.menu(user, user.chat)["settings"] == about


@pytest.mark.parametrize("method", ["getMyCommands", "setMyCommands"])
@pytest.mark.parametrize("trouble", [429, 502, "drop"])
def test_a_menu_that_meets_passing_trouble_is_set_in_the_end(bot, method, trouble):
    fault = bot.tg.fail(trouble, method)
    bot.call(publish_menus(bot.runtime.bot))
    assert (fault.hits, changes(bot).count(200)) == (1, MENUS)


def test_a_menu_that_is_refused_does_not_stop_the_others(bot):
    bot.tg.fail(400, "setMyCommands")
    bot.call(publish_menus(bot.runtime.bot))
    assert changes(bot) == [400] + [200] * (MENUS - 1)


def test_the_bot_plays_while_the_menus_wait_as_long_as_they_were_told(bot):
    fault = bot.tg.fail(429, "setMyCommands", retry_after=600)
    publishing = asyncio.run_coroutine_threadsafe(publish_menus(bot.runtime.bot), bot.loop)
    bot.tg.wait_until(lambda: fault.hits)
    assert bot.party().start().loaded.is_playing
    assert changes(bot) == [429]
    assert publishing.cancel()
