"""A press that waits for Telegram is never lost, counts once, and holds up no game."""

import asyncio

import pytest
from django.db import OperationalError, transaction

from games.models import Player
from games.services.seating import substitutes
from telegram_bot.models import WaitingPress
from telegram_bot.outbox.lookups import members
from telegram_bot.receiving import held_presses
from tests.support.bot.chat import RunningBot


@pytest.fixture
def party(bot):
    """Four are in the lobby, and Eli is in the group."""
    party = bot.party(5, bot_is_admin=True)
    party.eli = party.users.pop()
    return party.open()


@pytest.fixture
def hang(bot, monkeypatch):
    """From a call of this, lookups get no answer until what it returns is called."""
    answered, ask = asyncio.Event(), members._standing

    async def slowly(*question):
        await answered.wait()
        return await ask(*question)

    def release():
        bot.loop.call_soon_threadsafe(answered.set)

    def begin():
        monkeypatch.setattr(members, "PATIENCE_SECONDS", 60)
        monkeypatch.setattr(members, "_standing", slowly)
        return release

    yield begin
    release()


@pytest.fixture
def second_bot(bot):
    running = RunningBot(bot.tg, bot.clock)
    yield running
    running.close()


def receive(bot):
    while bot.tg.pending_updates:
        bot.call(bot.runtime.receiver.poll(wait=0))


def crash(bot):
    async def drop_everything():
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    bot.call(drop_everything())


def take_over(bot, after):
    bot.clock.shift(after)
    bot.call(bot.runtime.receiver.take_up_abandoned())
    bot.settle()


@pytest.mark.parametrize(("down_for", "is_run"), [(6, True), (-3600, False), (200, False)])
def test_after_a_crash_it_is_run_unless_telegram_would_have_dropped_it(
    bot, party, hang, down_for, is_run
):
    release = hang()
    joining = party.eli.press(party.message, "Join")
    starting = party.eli.press(party.message, "Start game")
    receive(bot)
    crash(bot)
    release()
    take_over(bot, after=down_for)
    assert party.loaded.is_playing == is_run
    assert not WaitingPress.objects.exists()
    if is_run:
        assert "You are in" in joining.answer.text
        assert "dealt" in starting.answer.text


def test_it_counts_once_when_another_bot_takes_it_for_abandoned(bot, party, hang, second_bot):
    release = hang()
    party.eli.press(party.message, "Join")
    adding = party.users[0].press(party.message, "Add computer")
    receive(bot)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            members, "_standing", lambda *_: asyncio.sleep(0, members.ChatStanding.WELCOME)
        )
        take_over(second_bot, after=6)
    release()
    bot.settle()
    assert len(party.loaded.seats) == 6
    assert "Players in all: 6" in adding.answer.text


def test_it_counts_once_when_the_answer_to_its_commit_is_lost(party, monkeypatch):
    run, lost = held_presses._run_once, []

    def lose_one(waiting_id, press):
        answer = run(waiting_id, press)
        if press.action == "add_computer" and not lost:
            lost.append(answer)
            raise OperationalError
        return answer

    monkeypatch.setattr(held_presses, "_run_once", lose_one)
    party.eli.press(party.message, "Join")
    party.users[0].press(party.message, "Add computer")
    party.bot.settle()
    assert lost
    assert len(party.loaded.seats) == 6


def test_a_stranger_s_join_holds_up_no_press_in_a_game_that_is_on(bot, party, hang):
    party.press(party.eli, "Join")
    shown = party.message
    join = shown.button("Join").callback_data
    party.press(party.eli, "Start game")
    party.users.append(party.eli)
    party.propose()
    hang()
    joining = bot.tg.user("Zed").press_data(shown, join)
    bob = party.users[1]
    presses = [bob.press(party.message, label) for label in ("My role", "Approve")]
    receive(bot)
    assert all(press.wait().text for press in presses)
    assert joining.answer is None


def test_a_lobby_waits_only_so_long_for_the_presses_ahead(bot, party, hang, monkeypatch):
    monkeypatch.setattr(held_presses, "TURN_SECONDS", 0.05)
    hang()
    joining = party.eli.press(party.message, "Join")
    leaving = party.users[1].press(party.message, "Leave")
    receive(bot)
    assert "left the lobby" in leaving.wait().text
    assert joining.answer is None


def test_forged_data_can_wait_too(bot, party):
    party.eli.press(party.message, "Join")
    forged = party.eli.press_data(party.message, "\0")
    bot.settle()
    assert forged.answer.text
    assert len(party.loaded.seats) == 5


def test_erasing_someone_drops_their_press(bot, party, hang):
    bot.say(party.eli, party.eli.chat, "/start")
    release = hang()
    party.eli.press(party.message, "Join")
    receive(bot)
    bot.call(bot.runtime.database.urgent(forget, party.eli.id))
    assert not WaitingPress.objects.exists()
    release()
    bot.settle()
    assert not Player.objects.filter(telegram_id=party.eli.id).exists()


@transaction.atomic
def forget(user_id):
    substitutes.forget(Player.objects.get(telegram_id=user_id))


@pytest.mark.logs_errors
def test_an_answer_that_cannot_be_read_keeps_nobody_out(party, monkeypatch):
    async def unreadable(*_question):
        raise TypeError

    monkeypatch.setattr(members, "_standing", unreadable)
    assert "You are in" in party.press(party.eli, "Join")
