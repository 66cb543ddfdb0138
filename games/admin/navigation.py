"""The sidebar: whatever is registered with the admin, and this user may see."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    """A ModelAdmin chooses its `icon` (a Material Symbols name) and its `sidebar_place`."""
    apps = {app["app_label"]: app for app in admin.site.get_app_list(request)}
    home = reverse("admin:index")
    dashboard = _item("Dashboard", "monitoring", home) | {"active": request.path == home}
    games, accounts = _items(apps.pop("games", None)), _items(apps.pop("auth", None))
    sections = {
        "": [dashboard, *games],
        **{app["name"]: _items(app) for app in apps.values()},
        "More": [_item("Print-and-play kit", "print", "/kit/"), *accounts],
    }
    return [
        {"title": title, "items": items, "separator": bool(title)}
        for title, items in sections.items()
    ]


def _items(app: dict[str, Any] | None) -> list[dict[str, Any]]:
    listed = [
        (admin.site.get_model_admin(entry["model"]), entry)
        for entry in (app["models"] if app else ())
        if entry["admin_url"]
    ]
    listed.sort(key=lambda pair: getattr(pair[0], "sidebar_place", 0))
    return [
        _item(entry["name"], getattr(pages, "icon", "list"), entry["admin_url"])
        for pages, entry in listed
    ]


def _item(title: str, icon: str, link: str) -> dict[str, Any]:
    return {"title": str(title), "icon": icon, "link": link}
