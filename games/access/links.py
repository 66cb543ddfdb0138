"""Single-use log-in links, and what to print with them."""

import hashlib
import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.access.models import LoginLink

LIFETIME = timedelta(minutes=15)
FIRST_ADMIN_LIFETIME = timedelta(hours=24)
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def site_url() -> str:
    """Where a browser finds this site, with no slash at the end."""
    host = "127.0.0.1" if settings.HOST in ("0.0.0.0", "::") else settings.HOST
    host = f"[{host}]" if ":" in host else host
    return settings.PUBLIC_URL or f"http://{host}:{settings.PORT}"


def login_link(
    user: User,
    *,
    lifetime: timedelta = LIFETIME,
    leads_to: str = "",
    offers_new_password: bool = False,
) -> str:
    """A link for this user, which replaces any that they have not used."""
    return _issue(user, lifetime, leads_to=leads_to, offers_new_password=offers_new_password)


def first_admin_link() -> str | None:
    """A link that creates the first superuser; None once there is one."""
    return None if has_admin() else _issue(None, FIRST_ADMIN_LIFETIME)


def site_admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True, is_staff=True)


def has_admin() -> bool:
    return site_admins().exists()


def link_lines(link: str, purpose: str = "Create the first admin") -> list[str]:
    """What to show an operator. Print them: a log is no place for a link."""
    lines = [f"{purpose} (this link works once):", f"  {link}"]
    address = urlsplit(link)
    if address.hostname in _THIS_MACHINE and not settings.PUBLIC_URL:
        lines += [
            "If this is a remote server, first run this on your own computer:",
            f"  ssh -L {address.port}:{address.netloc} USER@SERVER",
        ]
    return lines


def find_link(key: str) -> LoginLink | None:
    """The link with this key, if it can still be used."""
    link = LoginLink.objects.filter(pk=_hash(key), expires_at__gt=timezone.now()).first()
    if link is None:
        return None
    is_usable = link.user.is_active and link.user.is_staff if link.user else not has_admin()
    return link if is_usable else None


def use_up(link: LoginLink) -> bool:
    """Of two requests that race for one link, only one is told True."""
    deleted, _by_model = LoginLink.objects.filter(pk=link.pk).delete()
    return deleted > 0


def _issue(user: User | None, lifetime: timedelta, **details: object) -> str:
    key, now = secrets.token_urlsafe(32), timezone.now()
    (LoginLink.objects.filter(expires_at__lte=now) | LoginLink.objects.filter(user=user)).delete()
    LoginLink.objects.create(key_hash=_hash(key), user=user, expires_at=now + lifetime, **details)
    # Django logs a refused request's path, but never its query.
    return f"{site_url()}{reverse('enter')}?key={key}"


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
