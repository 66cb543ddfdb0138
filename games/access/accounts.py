"""A player's account on the site. It is the same one for their groups and their leagues."""

import secrets

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.utils.translation import gettext as _

from games.access.links import login_link
from games.access.models import Account
from games.access.sight import has_sight
from games.models import Player
from games.refused import Refused
from games.services.hooks import Hooks

# No account that can be made here has a space in its name.
DELETED = " (deleted)"


@transaction.atomic
def account_of(player: Player) -> Account:
    """Made if they have none."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    account = Account.objects.filter(player=player).select_related("user").first()
    if account is None:
        user = User.objects.create_user(f"player-{secrets.token_hex(4)}", is_staff=True)
        account = Account.objects.create(player=player, user=user)
    if not (account.user.is_active and account.user.is_staff):
        raise Refused(_("The site’s admin has switched off your log-in."))
    return account


def dashboard_link(player: Player) -> str:
    user = account_of(player).user
    if has_sight(user):
        return login_link(user)
    if user.last_login is None:
        # It was made only so that Telegram's answer could be kept.
        user.delete()
    raise Refused(
        _(
            "I know of no group in which you are an admin. Send /dashboard in your group. "
            "If you are an anonymous admin, make me an admin there, or I cannot see you."
        )
    )


def player_of(user: User | AnonymousUser) -> Player | None:
    """None for a user whom no log-in from the bot has tied to anyone."""
    return Player.objects.filter(account__user=user.pk or 0).first()


def delete_account(user: User) -> None:
    """Django's log of changes needs an author, so a name that cannot log in takes it over."""
    if (entries := LogEntry.objects.filter(user=user)).exists():
        name = user.username[: 150 - len(DELETED)] + DELETED
        entries.update(user=User.objects.get_or_create(username=name, is_active=False)[0])
    user.delete()


class AccountHooks(Hooks):
    def erasing(self, player: Player) -> None:
        for user in User.objects.filter(account__player=player, is_superuser=False):
            delete_account(user)
        Account.objects.filter(player=player).delete()
