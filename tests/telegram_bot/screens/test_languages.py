"""The stand-in refuses whatever Telegram would, so playing in a language checks its limits."""

import re

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from games.models import Group
from games.models.setup import Setup
from games.rules.deal import Options
from games.wording.durations import duration_text
from telegram_bot.handlers.menu import publish_menus
from telegram_bot.handlers.registry import COMMANDS
from telegram_bot.screens.languages import spoken
from tests.support.games.stored import play_on

OTHER_LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
ENGLISH = re.compile(r"\b(the|and|your|you|is|with)\b", re.IGNORECASE)


def said(language, text):
    with translation.override(language):
        return gettext(text)


def test_a_group_chooses_its_language_and_each_player_follows_their_own(bot):
    party = bot.party()
    ann, bob = party.users[:2]
    bob.language_code = "es-MX"
    party.start().say(ann, "/settings")
    party.press(ann, "Deutsch")
    assert said("de", "Leaders: %(order)s")[:8] in party.say(ann, "/status").text
    assert "Your role" in ann.chat.bot_messages[0].text
    assert said("es", "Your role: %(role)s")[:6] in bob.chat.bot_messages[0].text
    bot.press(bob, bot.say(bob, bob.chat, "/settings"), "Русский")
    assert re.search("[а-я]", party.press(bob, said("de", "My role")))


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_a_game_and_every_command_come_in_the_language_and_within_limits(bot, settings, language):
    settings.PUBLIC_URL = "https://avalon.example"
    party = bot.party(names=[letter * 128 for letter in "ABCDEFGHIJ"])
    ann = party.users[0]
    for user in party.users:
        user.language_code = language
    Group.objects.create(chat_id=party.group.id, title="Friends", language=language)
    bot.call(publish_menus(bot.runtime.bot))
    for text in ("/rules", "/league new Knights", "/newgame"):
        party.say(ann, text)
    party.game_id = Group.objects.get().games.get().pk
    party.press_all((user, said(language, "Join")) for user in party.users[1:])
    setup = Setup(("merlin", "lover", "lover", "cleric"), Options(True, True, True))
    Group.objects.get().games.update(setup=setup.to_stored())
    party.say(ann, "/begin")
    for seed in range(100):
        if not play_on(party.loaded, moves=7, seed=seed, timeouts=0.05).is_playing:
            break
        bot.settle()
    bot.settle()
    for name in COMMANDS:
        party.say(ann, f"/{name}")
        bot.say(ann, ann.chat, f"/{name}")
    assert not [call.error for call in bot.tg.calls if call.error]
    messages = [*party.group.bot_messages, *ann.chat.bot_messages]
    texts = [*bot.tg.menu(ann, party.group).values()]
    texts += [text for message in messages for text in (message.text, *message.labels)]
    assert len(texts) > 200
    assert not [text for text in texts if ENGLISH.search(text)]


@pytest.mark.parametrize(
    ("language", "tags"),
    [
        ("pt-br", "pt pt-br pt-BR pt-PT"),
        ("zh-hans", "zh zh-hans zh-CN zh-SG zh-Hans-HK zh-hans-raw"),
        ("zh-hant", "zh-hant zh-TW zh-hk zh-MO zh-Hant-TW zh-hant-raw"),
    ],
)
def test_telegrams_tags_and_browsers_mean_the_same_language(client, language, tags):
    for tag in tags.split():
        assert spoken(tag) == language
        assert f'<html lang="{language}"' in client.get("/kit/", HTTP_ACCEPT_LANGUAGE=tag).text


@pytest.mark.parametrize("tag", [None, "", "it", "../de", "-"])
def test_other_tags_mean_no_language(tag):
    assert spoken(tag) == ""


def test_russian_plurals():
    with translation.override("ru"):
        assert [duration_text(hours * 3600) for hours in (1, 2, 5, 21)] == [
            "1 час",
            "2 часа",
            "5 часов",
            "21 час",
        ]


def test_latin_names_do_not_turn_a_persian_line_around(bot):
    party = bot.party().start()
    party.say(party.users[0], "/settings language fa")
    assert "\u2068Ann\u2069" in party.say(party.users[0], "/status").text


def test_a_reminder_lists_its_names_in_the_groups_language(bot):
    party = bot.party(started=False).start()
    party.propose()
    party.say(party.users[0], "/settings language fa")
    bot.wait(hours=7)
    assert party.group.last.text.count("\u2069، \u2068") == 4
