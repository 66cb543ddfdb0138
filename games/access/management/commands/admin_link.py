from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from games.access.links import first_admin_link, link_lines, login_link


class Command(BaseCommand):
    help = "Print a one-time link that creates the first admin, or lets an admin back in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the first admin")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        if not username and (link := first_admin_link()):
            lines = link_lines(link)
        else:
            user = _admin_named(username)
            link = login_link(user, offers_new_password=True)
            lines = link_lines(link, f"Log in as {user.username}")
        self.stdout.write("\n".join(lines))


def _admin_named(username: str | None) -> User:
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True).order_by("pk")
    if not username:
        return admins[0]
    if user := (
        admins.filter(username=username).first() or admins.filter(username__iexact=username).first()
    ):
        return user
    names = ", ".join(admins.values_list("username", flat=True)) or "none yet"
    raise CommandError(f"There is no admin named {username!r}. Admins: {names}.")
