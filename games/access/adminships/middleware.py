"""Saying why a group's admin sees less than they expect. What they see is decided in `sight`."""

from collections.abc import Callable

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.access.adminships.confirming import note_use
from games.access.models import Account, Adminship
from games.access.sight import has_sight

_AT_THE_DOOR = ("login", "logout", "jsi18n")
_LEFT_OUT = (
    "The bot is asking Telegram whether you are still a group’s admin. Until it answers, "
    "you may see fewer games. Reload in a moment."
)


class ExplainLapses(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., object], *arguments: object
    ) -> HttpResponse | None:
        if (account := _account_at_work(request)) is None:
            return None
        assert request.resolver_match
        page = request.resolver_match.url_name or ""
        note_use(account)
        if not _has_lapsed(account):
            is_empty = page == "index" and not has_sight(account.user)
            return _page(request, "no_groups", "You administer no group now") if is_empty else None
        if not has_sight(account.user):
            return _asking(request)
        if page.endswith(("index", "changelist")):
            messages.warning(request, _LEFT_OUT)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """What is missing may be only out of sight for the moment."""
        account = _account_at_work(request) if response.status_code == 404 else None
        return _asking(request) if account and _has_lapsed(account) else response


def _account_at_work(request: HttpRequest) -> Account | None:
    match, user = request.resolver_match, request.user
    if match is None or match.app_name != "admin" or match.url_name in _AT_THE_DOOR:
        return None
    if user.is_superuser or not user.is_staff:
        return None
    return getattr(user, "account", None)


def _has_lapsed(account: Account) -> bool:
    return account.adminships.exclude(Adminship.is_confirmed()).exists()


def _asking(request: HttpRequest) -> HttpResponse:
    response = _page(request, "asking", "Checking with Telegram")
    if request.method == "GET":
        response["Refresh"] = "2"
    return response


def _page(request: HttpRequest, name: str, title: str) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title}
    response = render(request, f"access/{name}.html", context, status=403)
    add_never_cache_headers(response)
    return response
