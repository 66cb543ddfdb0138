import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import BadRequest, Conflict


def texts(updates):
    return [update.message.text for update in updates]


def test_updates_come_again_until_a_higher_offset_confirms_them(tg, bot, ann):
    for text in "abc":
        ann.say(ann.chat, text)
    batch = bot.get_updates(limit=2)
    assert texts(batch) == texts(bot.get_updates(limit=2)) == ["a", "b"]
    assert texts(bot.get_updates(offset=batch[-1].update_id + 1)) == ["c"]
    assert tg.pending_updates == 1


async def long_poll(tg, bot):
    before = len(tg.calls)
    poll = asyncio.create_task(bot.bot.get_updates(timeout=30))
    await asyncio.to_thread(tg.wait_until, lambda: len(tg.calls) > before)
    return poll


def test_a_second_poller_turns_out_the_first_and_gets_the_next_update(tg, bot, ann):
    async def scenario():
        first, second = await long_poll(tg, bot), await long_poll(tg, bot)
        with pytest.raises(Conflict, match="other getUpdates"):
            await first
        ann.say(ann.chat, "wake up")
        return await second

    assert texts(bot.runner.run(scenario())) == ["wake up"]


def test_allowed_updates_stick(bot, ann):
    bot.get_updates(allowed_updates=["my_chat_member"])
    bot.get_updates()
    ann.say(ann.chat, "unheard")
    ann.block()
    assert [update.message for update in bot.drain()] == [None]


def test_presses_wait_150_seconds_and_messages_a_day(tg, bot, ann, clock):
    ann.press_data(ann.say(ann.chat, "kept"), "dropped")
    clock.shift(149)
    assert len(bot.get_updates()) == 2
    clock.shift(2)
    assert texts(bot.get_updates()) == ["kept"]
    clock.shift(24 * 3600)
    assert tg.pending_updates == 0


def test_a_repeated_update_comes_once_more_whatever_the_offset(tg, bot, ann):
    ann.say(ann.chat, "twice")
    (first,) = bot.drain()
    tg.repeat_update()
    assert bot.get_updates(offset=first.update_id + 1) == (first,)
    assert bot.get_updates(offset=first.update_id + 1) == ()


@pytest.mark.parametrize("new_id", [5, 2_000_000_000])
def test_nothing_is_lost_when_ids_jump(tg, bot, ann, new_id):
    ann.say(ann.chat, "before")
    offset = bot.get_updates()[0].update_id + 1
    tg.jump_update_ids(new_id)
    ann.say(ann.chat, "after")
    for _ in range(2):
        assert [update.update_id for update in bot.get_updates(offset=offset)] == [new_id]
    assert bot.get_updates(offset=new_id + 1) == ()


@pytest.mark.filterwarnings("ignore:Please use")
def test_an_injected_update_arrives_as_given(tg, bot):
    update_id = tg.inject_update({"message": "nonsense"})
    assert bot.do_api_request("getUpdates") == [{"update_id": update_id, "message": "nonsense"}]


def test_a_webhook_is_retried_in_order_and_may_answer_in_its_reply(tg, bot, ann):
    received = []

    async def hook(request):
        update = await request.json()
        received.append((update["update_id"], request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        if len(received) == 1:
            return web.Response(status=500)
        query_id = update["callback_query"]["id"]
        return web.json_response(
            {"method": "answerCallbackQuery", "callback_query_id": query_id, "text": "Got it"}
        )

    async def scenario():
        async with RawTestServer(hook) as server:
            await bot.bot.set_webhook(str(server.make_url("/")), secret_token="s3cret")
            await asyncio.to_thread(tg.wait_until, lambda: not tg.pending_updates)

    bot.send_message(ann.id, "Vote")
    first, second = ann.press_data(ann.chat.last, "a"), ann.press_data(ann.chat.last, "b")
    bot.runner.run(scenario())
    assert received == [(press.update_id, "s3cret") for press in (first, first, second)]
    assert second.answer.text == "Got it"
    assert "500" in bot.get_webhook_info().last_error_message
    with pytest.raises(Conflict, match="webhook is active"):
        bot.get_updates()
    bot.delete_webhook()
    ann.say(ann.chat, "polled")
    assert texts(bot.drain()) == ["polled"]


def test_a_webhook_must_be_on_loopback(bot):
    # Nothing is pending, so nothing would be sent even if this were accepted.
    with pytest.raises(BadRequest, match="only to loopback"):
        bot.set_webhook("https://bot.invalid/hook")
    assert bot.get_webhook_info().url == ""
