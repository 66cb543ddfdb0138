"""Links, entities, menus, webhooks and polling, where Telegram is stricter than it looks."""

import asyncio

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, RetryAfter

from telegram_standin import Limits
from telegram_standin.protocol.links import fault_in
from tests.support.bot.tdlib import parse


def button_to(url):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Open", url=url)]])


def test_a_host_with_no_dot_fails_a_button_and_is_dropped_from_a_link(bot, ann):
    url = "http://localhost:8000/a.html"
    with pytest.raises(BadRequest, match=r"(?i)wrong http url"):
        bot.send_message(ann.id, "Hi", reply_markup=button_to(url))
    assert bot.send_message(ann.id, f'<a href="{url}">Hi</a>', "HTML").entities == ()
    with pytest.raises(BadRequest, match=r"(?i)button_url_invalid"):
        bot.send_message(ann.id, "Hi", reply_markup=button_to("http://0.0.0.0/"))


@pytest.mark.parametrize(
    "url",
    [
        *("http://avalon/", "http://avalon./", "http://[::1]:80/", "https://a.b:0/", "a.b/x"),
        *("https://a.b:99999/", "https://a.b:/", "https://a_b.c/", "https://a b.c/", "ftp://a.b/"),
        *(
            "https://a.b/x y",
            "https://я.рф/",
            "https://a%.b/",
            "https://a|b.c/",
            "tg://resolve",
            "",
        ),
    ],
)
def test_addresses_are_judged_as_tdlib_judges_them(url):
    assert (fault_in(url) is None) == bool(parse(f'<a href="{url}">x</a>')[1])


def test_a_name_becomes_a_link_unless_it_is_code(bot, ann):
    sent = bot.send_message(ann.id, "<i>Ann.me</i> <code>Bob.me</code>", "HTML")
    assert list(sent.parse_entities(["url"]).values()) == ["Ann.me"]


def test_entities_after_the_hundredth_are_dropped(bot, ann):
    assert len(bot.send_message(ann.id, "<b>x</b> " * 101, "HTML").entities) == 100


def test_five_mentions_notify_and_an_edit_adds_none(tg, bot, group):
    users = [tg.user(name) for name in "ABCDEFG"]
    links = [f'<a href="tg://user?id={user.id}">{user.name}</a>' for user in users]
    sent = bot.send_message(group.id, " ".join(links[:6]), "HTML")
    bot.edit_message_text(links[6], group.id, sent.id, parse_mode="HTML")
    assert group.last.notified == users[:5]


@pytest.mark.parametrize("options", [{"limits": Limits(menus_per_ten_minutes=1)}])
def test_changing_menus_is_rationed_and_reading_them_is_not(bot, clock):
    bot.set_my_commands([("one", "First")])
    with pytest.raises(RetryAfter, match=r"600|0:10:00"):
        bot.set_my_commands([("two", "Second")])
    assert [each.command for each in bot.get_my_commands()] == ["one"]
    clock.shift(600)
    assert bot.set_my_commands([("two", "Second")])


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://bot.invalid/", "https url must"),
        ("https://bot.invalid:8000/", "only on ports"),
        ("https://192.0.2.1/", "is reserved"),
        ("https://[2001:db8::1]/", "ipv6-only"),
    ],
)
def test_a_webhook_needs_https_a_public_address_and_one_of_four_ports(bot, url, reason):
    # Nothing is pending, so nothing would be sent even if this were accepted.
    with pytest.raises(BadRequest, match=f"(?i){reason}"):
        bot.set_webhook(url)


@pytest.mark.parametrize("options", [{"limits": Limits(repeated_poll_seconds=30)}])
def test_a_hasty_second_poll_is_kept_waiting(tg, bot, ann):
    async def scenario():
        assert await bot.bot.get_updates() == ()
        before = len(tg.calls)
        again = asyncio.create_task(bot.bot.get_updates())
        await asyncio.to_thread(tg.wait_until, lambda: len(tg.calls) > before)
        await bot.bot.get_me()
        ann.say(ann.chat, "late")
        return await again

    assert [each.message.text for each in bot.runner.run(scenario())] == ["late"]


def test_ids_jump_after_a_quiet_week(ann, clock):
    first = ann.say(ann.chat, "Hi").update_id
    clock.shift(8 * 24 * 3600)
    assert ann.say(ann.chat, "Back").update_id != first + 1


def test_a_held_call_succeeds_and_an_unwritable_group_refuses(tg, bot, group):
    fault = tg.fail("hold", "sendMessage", seconds=0.01)
    assert (bot.send_message(group.id, "Hi").text, fault.hits) == ("Hi", 1)
    group.writable = False
    with pytest.raises(BadRequest, match="no write access"):
        bot.send_message(group.id, "Hi")
