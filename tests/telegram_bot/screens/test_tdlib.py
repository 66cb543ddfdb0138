"""Play in every language, with names that beg to be links. The `bot` fixture has TDLib read it."""

import re
from datetime import timedelta
from html import escape

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone

from games.leagues.models import League, Round, Season
from games.leagues.services import closing
from games.leagues.services.rounds import lifecycle
from games.models import Game, Group
from games.models.setup import Setup
from games.rules.deal import Options
from telegram_bot.handlers.registry import COMMANDS
from telegram_bot.screens.setup import PAGES
from telegram_standin.protocol.markup import parse_html
from tests.games.wording.test_translations import COMMAND, LOCALES, PLACEHOLDER, catalogue, forms
from tests.support.bot.tdlib import faults_in, parse, tappable
from tests.support.games.stored import play_on

LANGUAGES = [code for code, _name in settings.LANGUAGES]
NAMES = [
    *("Ann.me", "Ann.me", "@someone", "/cancel", "#tag", "bob@mail.com", "$TON", "10.0.0.1"),
    # No font has the first character, so this name goes into the picture's caption.
    *("\ue000t.me", "4111 1111 1111 1111"),
]
TITLE = "t.me/x /cancel @someone #tag a@b.com <&>"


@pytest.fixture(params=LANGUAGES)
def party(request, bot, settings):
    settings.PUBLIC_URL = "https://avalon.example"
    party = bot.party(names=NAMES, forum=True, bot_is_admin=True)
    party.group.title = TITLE
    for user in party.users:
        user.language_code = request.param
    Group.objects.create(chat_id=party.group.id, title=TITLE, language=request.param)
    party.say(party.users[0], f"/league new {TITLE}")
    League.objects.update(is_public=True)
    Season.objects.update(name=TITLE)
    return party


def press(party, users, action, value=""):
    """By a button's data, since its label differs with the language."""
    message = party.message
    data = next(
        each.callback_data
        for each in message.buttons
        if re.fullmatch(f"{action}:.*:{value}.*", each.callback_data or "")
    )
    for user in users:
        user.press_data(message, data)
    party.bot.wait(4)


def send_every_command(party):
    for number, name in enumerate(sorted(set(COMMANDS) - {"leave", "forgetme", "newgame"})):
        user = party.users[1 + number % 9]
        party.say(user, f"/{name}")
        party.bot.say(user, user.chat, f"/{name}")


def play_to_the_end(party, moves):
    for seed in range(200):
        if not play_on(party.loaded, moves=moves, seed=seed, timeouts=0.05).is_playing:
            break
        party.bot.settle()
    party.bot.wait(10)
    assert party.loaded.board.ending


def test_setup_and_a_whole_game(party):
    ann = party.users[0]
    party.say(ann, "/newgame")
    party.game_id = Game.objects.get().pk
    press(party, party.users[1:], "join")
    press(party, [ann], "page", "decks")
    for page in (*PAGES[1:], ""):
        ann.press_data(ann.chat.last, f"page:{party.game_id}:0:{page}")
        party.bot.settle()
    ann.block()
    for page in PAGES[1:]:
        press(party, [ann], "page", page)
        if page != "decks":
            press(party, [ann], "page", "decks")
    ann.unblock()
    setup = Setup(("merlin", "lover", "lover", "cleric"), Options(True, True, True))
    Game.objects.update(setup=setup.to_stored())
    party.say(ann, "/begin")
    party.time_out()
    send_every_command(party)
    play_to_the_end(party, moves=9)
    for text in ("/stats", "/top", "/standings", "/history"):
        party.say(ann, text)
    *_live, final, history = [each for each in party.group.bot_messages if each.photo]
    assert "t.\u2060me" in final.text
    assert "📜" in history.text


@pytest.mark.parametrize(
    "command", ["/newgame", "/settings zone", "/settings night", "/league new"]
)
def test_a_refusal_quotes_nothing_that_can_be_tapped(bot, command):
    party, words = bot.party(), "/cancel a.me @someone #tag"
    party.say(party.users[0], f"/league new {words}")
    refusal = party.say(party.users[0], f"{command} {words}").text
    assert words in refusal.replace("\u2060", "")
    assert {each.text for each in tappable(refusal)} <= {"/league"}


def test_a_name_copied_from_a_message_still_names_its_player(bot):
    party = bot.party(names=["Ann", "Bob.me", "Bob.de"]).open()
    assert not tappable(party.say(party.users[0], "/kick Bob").text)
    party.say(party.users[0], "/kick Bob.\u2060me")
    assert [seat.name for seat in party.loaded.seats] == ["Ann", "Bob.de"]


def test_a_leagues_round_and_its_winners(party):
    season, bot = Season.objects.get(), party.bot
    round = Round(season=season, closes_at=timezone.now() + timedelta(days=7), table_size=10)
    lifecycle.open_round(round)
    bot.settle()
    press(party, party.users, "league_in")
    lifecycle.draw(round)
    lifecycle.publish(round)
    bot.wait(2)
    bot.wait(2)
    (party.topic,) = party.group.topics.values()
    party.game_id = Game.objects.get().pk
    press(party, party.users, "join")
    press(party, party.users[:1], "start")
    play_to_the_end(party, moves=100)
    closing.close_season(season, by=User.objects.create_user("admin"))
    bot.settle()
    assert "🥇" in party.group.last.text


@pytest.mark.parametrize("locale", LOCALES)
def test_every_translated_string_parses_and_its_commands_can_be_tapped(locale):
    entries = [
        entry
        for entry in catalogue(locale)
        if not any(path.startswith("templates") for path, _line in entry.occurrences)
    ]
    assert len(entries) > 300
    for entry in entries:
        for form in (entry.msgid, *forms(entry)):
            text, marked = parse(PLACEHOLDER.sub("7", form))
            assert len(marked) == form.count("</"), form
            found = {each.text for each in tappable(text)}
            assert found >= set(COMMAND.findall(text)), form
            assert all(each.startswith("/") for each in found), form


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("1 < 2", "Can't parse entities"),
        ("<i>Ann.me</i>", "becomes a Url"),
        ("<i>/cancel</i>", "becomes a BotCommand"),
        ("Game in @someone", "becomes a Mention"),
        ('<a href="http://avalon/">Watch</a>', "link is dropped"),
        ("<b>x</b> " * 101, "101 entities"),
    ],
)
def test_the_check_finds_each_kind_of_fault(html, fault):
    (found,) = faults_in(html, "sandbox_bot")
    assert fault in found


@pytest.mark.parametrize("text", [*NAMES[1:-2], TITLE, "See https://a.example/x?y=1, /go@a_bot."])
def test_the_stand_in_finds_what_tdlib_finds(text):
    found = parse_html(escape(text)).entities
    spans = [(each["offset"], each["offset"] + each["length"]) for each in found]
    assert spans == [(each.start, each.end) for each in tappable(text)]
