from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from avalon_site.doctor.proof import proof
from avalon_site.serving import notices
from games.leagues.pages.in_person.send_in import send_in_page
from telegram_bot.miniapp.shell import shell


@csrf_exempt
def answered_ahead(request: HttpRequest, **arguments: str) -> HttpResponse:
    """Django gets such a request only if the address is turned off."""
    raise Http404


handler400, handler403 = notices.bad_request, notices.forbidden
handler404, handler500 = notices.not_found, notices.failed

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("enter/", include("games.access.urls")),
    path("replay/", include("games.replay.urls")),
    path("league/", include("games.leagues.urls")),
    path("result/", send_in_page, name="send_in_result"),
    path("doctor/", proof, name="doctor_proof"),
    path("kit/", include("games.kit.urls")),
    path("table/", shell, name="table"),
    # serving/table.py answers these on the event loop.
    path("table/<name>", answered_ahead, name="table_request"),
    # serving/machines.py answers these ahead of Django's handler. As views they would wait behind
    # a crowd on the pages, each request would hold a thread, and a probe with no right Host header
    # or no HTTPS would be turned away by the middleware.
    path("telegram/webhook", answered_ahead, name="telegram_webhook"),
    path("healthz", answered_ahead, name="health"),
    path("healthz/<part>", answered_ahead, name="health"),
    path("metrics", answered_ahead, name="metrics"),
]
