"""What the lists of bans and reports share."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from games.access.scoped_admin import ScopedAdmin
from games.access.search import named, search_text
from games.access.sight import administers_a_group
from games.models import Group, Player

ROWS_A_PAGE = 50


class ConductAdmin(ScopedAdmin):
    superusers_may = others_may = ("view",)

    def may(self, request: HttpRequest, verb: str) -> bool:
        return super().may(request, verb) and administers_a_group(request)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("", self.list_view, "changelist")]

    def route(self, tail: str, view: Any, name: str) -> URLPattern:
        def guarded(request: HttpRequest, **parts: int) -> Any:
            if not self.may(request, "view"):
                raise PermissionDenied
            return view(request, **parts)

        full_name = f"conduct_{self.opts.model_name}_{name}"
        pattern: URLPattern = path(tail, self.admin_site.admin_view(guarded), name=full_name)
        return pattern

    def list_view(self, request: HttpRequest) -> HttpResponse:
        rows, typed = self.listed(request), search_text(request.GET.get("q", ""))
        if typed:
            people = named(Player.objects.all(), typed, "name", "username")
            groups = named(Group.objects.all(), typed, "title")
            rows = rows.filter(Q(player__in=people) | Q(group__in=groups))
        page = Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
        plural = str(self.opts.verbose_name_plural)
        return self.show(request, plural, plural.title(), page=page, typed=typed)

    def listed(self, request: HttpRequest) -> QuerySet[Any]:
        return self.visible(request)

    def show(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        frame = self.admin_site.each_context(request) | {"opts": self.opts, "title": title}
        return render(request, f"conduct/{template}.html", frame | context)
