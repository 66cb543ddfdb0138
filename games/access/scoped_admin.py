"""The base of every ModelAdmin here. Django's permissions are not used.

A subclass opens itself to groups' admins and organisers with `others_may` and `visible()`. Choices,
filters and autocomplete for a related model then offer what that model's own admin would list.
"""

import re
from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import get_fields_from_path
from django.core.exceptions import BadRequest
from django.db.models import ForeignKey, ManyToManyField, QuerySet
from django.http import Http404, HttpRequest
from unfold.admin import ModelAdmin

from games.access.search import search_text

MOST_PARAMETERS = 50
# SQLite raises on a number that it cannot hold.
_OVERFLOWING = re.compile(r"[\d_]{19}")
EVERYTHING = ("view", "add", "change", "delete")
# What Django's and unfold's filters add to the path of their field.
_FILTER_SUFFIXES = ("__exact", "__id__exact", "__isnull", "__gte", "__lt", "_from", "_to")


def visible_rows(request: HttpRequest, model: Any) -> QuerySet[Any]:
    """The rows of any model that this user may know of."""
    pages = admin.site.get_model_admin(model) if admin.site.is_registered(model) else None
    if isinstance(pages, ScopedAdmin):
        return pages.visible(request)
    return _all_or_none(request, model)


def _all_or_none(request: HttpRequest, model: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = model._default_manager.all()
    return rows if request.user.is_superuser else rows.none()


class ScopedRelatedFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(row.pk, str(row)) for row in visible_rows(request, field.related_model)]

    def has_output(self) -> bool:
        # Django ignores the value of a filter that it does not show.
        return bool(self.used_parameters) or super().has_output()


class ScopedAdmin(ModelAdmin):
    icon = "list"
    sidebar_place = 0
    show_facets = admin.ShowFacets.NEVER
    superusers_may: Collection[str] = EVERYTHING
    others_may: Collection[str] = ()

    def may(self, request: HttpRequest, verb: str) -> bool:
        user = request.user
        allowed = self.superusers_may if user.is_superuser else self.others_may
        return user.is_active and user.is_staff and verb in allowed

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.may(request, "view")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "view")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "add")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "change")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, "delete")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, ForeignKey | ManyToManyField):
            kwargs.setdefault("queryset", visible_rows(request, db_field.related_model))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def visible(self, request: HttpRequest) -> QuerySet[Any]:
        """The rows that this user may see."""
        return _all_or_none(request, self.model)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows, ordering = self.visible(request), self.get_ordering(request)
        return rows.order_by(*ordering) if ordering else rows

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        """Someone else's object looks just like one that does not exist."""
        if (found := super().get_object(request, object_id, from_field)) is None:
            raise Http404
        return found

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [
            (entry, ScopedRelatedFilter)
            if isinstance(entry, str) and get_fields_from_path(self.model, entry)[-1].is_relation
            else entry
            for entry in super().get_list_filter(request)
        ]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        if sum(len(values) for _name, values in request.GET.lists()) > MOST_PARAMETERS:
            raise BadRequest(f"A list’s address can have {MOST_PARAMETERS} parameters at most.")
        return super().get_changelist_instance(request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_text(search_term))
        return found, may_repeat

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django would let ?state__contains= search any column, a secret one too."""
        allowed: set[str] = set()
        for entry in self.get_list_filter(request):
            if isinstance(entry, type):
                allowed.add(getattr(entry, "parameter_name", ""))
            else:
                path = entry if isinstance(entry, str) else entry[0]
                allowed.update(path + suffix for suffix in _FILTER_SUFFIXES)
        return lookup in allowed and not _OVERFLOWING.search(value)
