"""What the pages of games, players and groups share: they are read and exported, never edited."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, re_path
from unfold.views import ChangeList

from games.access.scoped_admin import ScopedAdmin
from games.access.search import named
from games.admin.parts.exports import spreadsheet_download


class HistoryList(ChangeList):
    @property
    def about(self) -> Sequence[int]:
        """The players whom it was narrowed to."""
        return ()

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        # Or the heading would offer to “show all” of a list that is not filtered.
        self.full_result_count = self.result_count
        self.model_admin.add_figures(request, list(self.result_list), self.about)


class HistoryAdmin(ScopedAdmin):
    superusers_may = others_may = ("view",)
    actions = None
    list_per_page = 30
    list_max_show_all = 0
    show_full_result_count = False
    change_list_template = "admin/games/list.html"
    export_columns: Sequence[str]

    def page_context(self, request: HttpRequest, found: Any) -> dict[str, Any]:
        """What admin/games/<model>.html shows of one object."""
        raise NotImplementedError

    def export_heading(self, about: Sequence[int]) -> Sequence[str]:
        return self.export_columns

    def export_row(self, found: Any) -> Sequence[Any]:
        raise NotImplementedError

    def add_figures(self, request: HttpRequest, rows: list[Any], about: Sequence[int]) -> None:
        """Set on one page of rows whatever would be slow to work out for them all."""

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return HistoryList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found = named(queryset, search_term, *self.search_fields) if search_term else queryset
        return found, False

    def get_urls(self) -> list[URLPattern]:
        export = self.admin_site.admin_view(self.export_view)
        name = f"games_{self.opts.model_name}_export"
        return [re_path(r"^export\.(?P<kind>csv|xlsx)$", export, name=name), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        found = self.get_object(request, object_id)
        if request.method == "POST":
            raise PermissionDenied
        template = f"admin/games/{self.opts.model_name}.html"
        return self.page(request, template, found, **self.page_context(request, found))

    def page(self, request: HttpRequest, template: str, found: Any, **context: Any) -> HttpResponse:
        frame = {"opts": self.opts, "original": found, "title": str(found)}
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | frame | context
        )

    def listed(self, request: HttpRequest) -> HistoryList:
        """The list at this address: searched, filtered and sorted as it is."""
        try:
            rows: HistoryList = self.get_changelist_instance(request)
        except IncorrectLookupParameters:
            raise BadRequest("The list has no such page or filter.") from None
        return rows

    def export_view(self, request: HttpRequest, kind: str) -> HttpResponse:
        listed = self.listed(request)
        return spreadsheet_download(request, self, listed.queryset, listed.about, kind)

    def rows_to_export(self) -> QuerySet[Any]:
        """All rows, with what `export_row` reads."""
        rows: QuerySet[Any] = self.model._default_manager.all()
        return rows

    def export_rows(
        self, request: HttpRequest, ids: list[int], about: Sequence[int]
    ) -> Iterable[Sequence[Any]]:
        found = self.rows_to_export().in_bulk(ids)
        self.add_figures(request, list(found.values()), about)
        return [self.export_row(found[pk]) for pk in ids if pk in found]
