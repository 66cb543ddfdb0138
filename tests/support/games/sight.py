"""Users of the admin who are no superusers."""

from django.test import Client

from games.access.accounts import account_of
from games.access.adminships import confirming
from tests.support.games.stored import make_player


def admin_of(group, player=None):
    """The user of someone whom Telegram has just confirmed as an admin of the group."""
    account = account_of(player or make_player())
    confirming.confirm(account, group)
    return account.user


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client
