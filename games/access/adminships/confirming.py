"""Keeping what Telegram last said, for people who have an account, and asking again in time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from games.access.models import Account, Adminship
from games.models import Group
from games.models.prepared.looks import finds_any
from games.services import hooks

ASK_EVERY = timedelta(minutes=3)
# After its last page. An export that was asked for then has time to finish.
IN_USE_FOR = timedelta(hours=1)
USE_NOTED_EVERY = timedelta(minutes=1)
GROUPS_GUESSED = 10
_GROUPS_A_SWEEP = 20


class AdminshipHooks(hooks.Hooks):
    def admins_listed(self, group: Group, telegram_ids: frozenset[int]) -> None:
        Adminship.objects.filter(group=group).delete()
        for account in Account.objects.filter(player__telegram_id__in=telegram_ids):
            confirm(account, group)

    def admin_changed(self, group: Group, telegram_id: int, *, is_admin: bool) -> None:
        for account in Account.objects.filter(player__telegram_id=telegram_id):
            if is_admin:
                confirm(account, group)
            else:
                account.adminships.filter(group=group).delete()

    def sweep(self) -> None:
        now = timezone.now()
        times = now - ASK_EVERY, now - IN_USE_FOR
        if not finds_any(_to_ask_about, *times):
            return
        for each in _to_ask_about(*times).select_related("group")[:_GROUPS_A_SWEEP]:
            with transaction.atomic():
                Adminship.objects.filter(group=each.group).update(asked_at=now)
                hooks.ask_for_admins(each.group)


def _to_ask_about(asked_before: datetime, used_since: datetime) -> QuerySet[Adminship]:
    return Adminship.objects.filter(
        Q(asked_at=None) | Q(asked_at__lt=asked_before), account__used_at__gt=used_since
    )


def confirm(account: Account, group: Group) -> None:
    """Telegram has just said so."""
    now = timezone.now()
    if not account.adminships.filter(group=group).update(confirmed_at=now, asked_at=now):
        account.adminships.create(group=group, confirmed_at=now, asked_at=now)


def ask_about(account: Account, named: int = 0) -> list[Group]:
    """Telegram cannot list a person's groups, so these are asked: those that they are known to
    administer, the one that they `named`, and those in which they played last.
    """
    seats = account.player.seats.filter(game__group__chat_id__lt=0)
    played = seats.values_list("game__group").annotate(last=Max("pk")).order_by("-last")
    known = account.adminships.values_list("group", flat=True)
    ids = {named, *known, *(group for group, _last in played[:GROUPS_GUESSED])}
    groups = list(Group.objects.filter(pk__in=ids, chat_id__lt=0))
    for group in groups:
        hooks.ask_for_admins(group)
    return groups


def note_use(account: Account) -> None:
    now = timezone.now()
    if account.used_at is None or abs(now - account.used_at) > USE_NOTED_EVERY:
        Account.objects.filter(pk=account.pk).update(used_at=now)


def doubt_all() -> None:
    """After a restore: anyone may have been demoted since the backup."""
    Adminship.objects.update(confirmed_at=None, asked_at=None)


def set_back(by: timedelta) -> None:
    Adminship.objects.update(confirmed_at=F("confirmed_at") - by, asked_at=F("asked_at") - by)
