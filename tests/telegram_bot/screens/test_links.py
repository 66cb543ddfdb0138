"""No address costs a message, and nobody's words become a link."""

from html import escape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.leagues.models import League
from games.wording.names import inert
from telegram_bot.models import Delivery
from telegram_bot.outbox.messages.replies import say
from telegram_bot.screens.links import is_linkable
from telegram_bot.screens.markup import Button, Screen, fits_message
from tests.support.bot.tdlib import parse, tappable

UNLINKABLE = ["http://avalon:8000", "http://0.0.0.0:8000", "http://[::1]", 'http://a"b.example']


def pieces(*texts):
    return st.lists(st.sampled_from(texts), max_size=8).map("".join)


@pytest.mark.parametrize("site", UNLINKABLE)
def test_an_address_that_telegram_would_refuse_comes_as_text_to_copy(bot, settings, site):
    settings.PUBLIC_URL = site
    party = bot.party()
    ann = party.users[0]
    party.say(ann, "/league new Knights")
    League.objects.update(is_public=True)
    party.start().play_out()
    shown = {
        "replay": party.message,
        "league/": party.say(ann, "/standings"),
        "league": party.say(ann, "/league"),
        "enter": bot.say(ann, ann.chat, "/organise"),
    }
    for path, message in shown.items():
        (address,) = [each.text for each in parse(message.html)[1] if each.kind == "Code"]
        assert address.startswith(f"{site}/{path}")
    assert shown["league"].labels == ["Enter", "Withdraw", "📝 Send in a result"]


@pytest.mark.parametrize("site", ["https://avalon.example", "http://192.0.2.7:81", "https://я.рф"])
def test_a_sound_address_stays_a_button(bot, settings, site):
    settings.PUBLIC_URL = site
    party = bot.party()
    party.say(party.users[0], "/league new Knights")
    League.objects.update(is_public=True)
    rules = party.say(party.users[0], "/league")
    assert rules.button("Full standings").url.startswith(site)
    assert site not in rules.text


@pytest.mark.logs_errors
def test_an_address_that_only_telegrams_servers_refuse_costs_no_message_either(bot, settings):
    settings.PUBLIC_URL = "https://avalon.example"
    bot.tg.world.refused_hosts.add("avalon.example")
    party = bot.party()
    party.say(party.users[0], "/league new Knights")
    League.objects.update(is_public=True)
    rules = party.say(party.users[0], "/league")
    assert "Full standings: https://avalon.example/league/" in rules.text
    assert rules.labels == ["Enter", "Withdraw", "📝 Send in a result"]


def store_reply(chat_id, screen):
    """As it is, without the mending that making a Screen does."""
    say(chat_id, Screen(""))
    Delivery.objects.filter(chat_id=chat_id).update(payload={"screen": screen})


def test_a_stored_message_with_a_bad_button_still_arrives(bot):
    group = bot.party().group
    screen = {"text": "Table", "rows": [[{"label": "<More>", "url": "http://avalon/?a&b"}]]}
    store_reply(group.id, screen)
    bot.settle()
    assert (group.last.text, group.last.labels) == ("Table\n\n<More>: http://avalon/?a&b", [])


def test_a_full_message_leaves_a_bad_address_out():
    filler = "x" * 4090
    screen = Screen(f'{filler}<a href="http://a/">Watch</a>', [[Button("More", url="http://a/")]])
    assert (screen.text, screen.keyboard()) == (f"{filler}Watch", None)


@settings(max_examples=2000)
@given(
    st.sampled_from(["http://", "https://", "ftp://", ""]),
    pieces("a", "a.me", ".", "-", "_", "я", "1.2.3.4", "[::1]", "%", " ", "@", "|", "。", "\t"),
    pieces(":", "0", "80", "99999", "+", "/", "?", "#", "\\", "&", '"'),
)
@example("http://", "a。me", "")
def test_telegrams_parser_takes_every_address_that_we_take(scheme, host, rest):
    url = scheme + host + rest
    assert not is_linkable(url) or parse(f'<a href="{escape(url)}">x</a>')[1]


@settings(max_examples=2000)
@given(
    pieces(
        *("Ann", "me", "com", "рф", "USD", "cancel", "http", "tg", "1", "2", "4111 1111 1111 1111"),
        *(*".@#$/: -_", "://", "\u200c", "\u2060", "\ufe0f", "\u0301", "\u00a0"),
    ),
    st.sampled_from(["", " leads", "提议", "me", "."]),
)
@example("Ann #2", "提议")
def test_users_words_look_the_same_and_hold_nothing_to_tap(words, following):
    assert tappable(inert(words) + following) == []
    assert inert(words).replace("\u2060", "") == words.replace("\u2060", "")


def test_emphasis_gives_way_to_a_mention_that_telegram_would_drop(bot):
    ann = bot.tg.user("Ann")
    text = "<b>Vote</b>" + " <i>Bob</i>" * 100 + f' <a href="tg://user?id={ann.id}">Ann</a>'
    screen = {"text": text}
    store_reply(ann.id, screen)
    bot.settle()
    assert ann.chat.last.mentions == [ann]
    assert "<b>Vote</b>" in ann.chat.last.html
    assert not fits_message('<a href="https://t.me/c/1/2">Game</a>' * 101)
