"""Who is logged in, and how much they may send to which page."""

import time
from dataclasses import dataclass, field

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from avalon_site.serving.gate.bodies import LARGEST_FORM
from games.leagues.files import grid
from games.leagues.services.results import imports
from games.records import reading

_ORGANISERS_UPLOADS = {
    "admin:leagues_season_upload_sheet": grid.LARGEST_FILE,
    "admin:leagues_season_games": imports.LARGEST_FILE,
}
_ADMINS_UPLOADS = _ORGANISERS_UPLOADS | {"admin:games_game_import": reading.SITE_LIMITS.unpacked}


@dataclass(frozen=True)
class StaffLogin:
    user_id: int
    is_admin: bool
    checked_at: float = field(default_factory=time.monotonic)

    @property
    def seconds_since_check(self) -> float:
        return time.monotonic() - self.checked_at

    def largest_body(self, path: str) -> int:
        try:
            page = resolve(path).view_name
        except Resolver404:
            return LARGEST_FORM
        uploads = _ADMINS_UPLOADS if self.is_admin else _ORGANISERS_UPLOADS
        return LARGEST_FORM + uploads.get(page, 0)


def login_of(session_key: str) -> StaffLogin | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return StaffLogin(user.pk, user.is_superuser) if user.pk and user.is_staff else None
