import pytest
from django.db import OperationalError

from games.models import Game, Heartbeat
from telegram_bot.models import Delivery, Priority, SeenUpdate
from telegram_bot.receiving import receiver, webhook
from tests.support.stack.processes import free_port


@pytest.fixture
def hook(bot, settings):
    """Telegram is told an address at which nothing listens."""
    settings.PUBLIC_URL = f"http://127.0.0.1:{free_port()}"
    bot.runtime.webhook = webhook.Webhook(bot.runtime.receiver)
    return bot.runtime.webhook


@pytest.fixture
def post(ask, hook):
    def call(secret=None, **body):
        header = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret() if secret is None else secret}
        return ask("POST", "/telegram/webhook", headers=header, **body).status_code

    return call


@pytest.fixture
def new_game(bot):
    party = bot.party()
    party.users[0].say(party.group, "/newgame")
    return bot.tg.world.updates.pending.pop().body


def test_an_update_is_stored_once_however_often_it_is_posted(bot, post, new_game):
    assert [post(json=new_game), post(json=new_game)] == [200, 200]
    assert Delivery.objects.filter(priority=Priority.LOOKUP).count() == 1
    bot.settle()
    assert Game.objects.count() == 1


@pytest.mark.parametrize("secret", ["", "guess"])
def test_an_update_without_the_secret_is_refused(post, new_game, secret):
    assert post(secret, json=new_game) == 403
    assert not SeenUpdate.objects.exists()


def test_there_is_no_webhook_while_polling(ask, new_game):
    header = {"X-Telegram-Bot-Api-Secret-Token": webhook.secret()}
    assert ask("POST", "/telegram/webhook", headers=header, json=new_game).status_code == 404


def test_an_update_that_was_not_committed_is_not_confirmed(post, new_game, monkeypatch):
    def away(*_arguments):
        raise OperationalError

    monkeypatch.setattr(receiver, "store_updates", away)
    assert post(json=new_game) == 503


def test_a_body_that_is_no_update_holds_nothing_up(post):
    assert post(json={"update_id": "soon", "callback_query": 1}) == 200
    assert post(json=[1]) == 200
    assert post(content=b"{") == 400
    assert post(content=b"[" * 100_000) == 400
    assert post(content=b" " * 2**21) == 413


def test_clocks_stand_still_while_telegram_cannot_deliver(bot, hook):
    party = bot.party().start("1m")
    deadline = party.loaded.game.deadline
    bot.call(hook.watch())
    heard_until = Heartbeat.last(Heartbeat.LISTENING)

    party.leader.press(party.message, "Clear")
    bot.be_down(seconds=100)
    bot.call(hook.watch())
    bot.call(bot.runtime.keep_time())
    assert Heartbeat.last(Heartbeat.LISTENING) == heard_until
    assert party.loaded.step == 1

    bot.be_down(seconds=100)
    bot.call(hook.watch())
    assert (party.loaded.game.deadline - deadline).total_seconds() == pytest.approx(200, abs=1)
