"""Whatever Telegram says of a group's admins reaches the hooks."""

import pytest

from games.models import Group
from games.services import hooks


class Listener(hooks.Hooks):
    def __init__(self):
        self.admins = None

    def admins_listed(self, group, telegram_ids):
        self.admins = set(telegram_ids)

    def admin_changed(self, group, telegram_id, *, is_admin):
        (self.admins.add if is_admin else self.admins.discard)(telegram_id)


@pytest.fixture
def heard(monkeypatch):
    listener = Listener()
    everyone = [*hooks.installed(), listener]
    monkeypatch.setattr(hooks, "installed", lambda: everyone)
    return listener


@pytest.fixture
def party(bot, heard):
    party = bot.party(bot_is_admin=True).open()
    hooks.ask_for_admins(Group.objects.get())
    bot.settle()
    return party


def test_the_site_can_ask_and_bots_are_left_out(party, heard):
    assert heard.admins == {party.users[0].id}


def test_a_command_that_asks_tells_them_too(party, heard):
    heard.admins = None
    party.say(party.users[1], "/settings")
    assert heard.admins == {party.users[0].id}


def test_promotion_demotion_and_leaving(bot, party, heard):
    ann, bob, cyd = party.users[:3]
    party.group.set_status(bob, "administrator")
    party.group.set_status(cyd, "administrator")
    party.group.set_status(ann, "member")
    party.group.remove(cyd)
    bot.settle()
    assert heard.admins == {bob.id}


def test_a_failed_lookup_says_nothing_but_removing_the_bot_does(bot, party, heard):
    bot.tg.fail(400, "getChatAdministrators")
    party.say(party.users[0], "/settings")
    assert heard.admins == {party.users[0].id}
    party.group.remove_bot()
    bot.settle()
    assert heard.admins == set()
