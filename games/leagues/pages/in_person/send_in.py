"""The page on which a player sends in a result. The key in its address says who they are."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.leagues.models import Result
from games.leagues.pages.in_person import filling
from games.leagues.pages.in_person.form import ResultForm
from games.leagues.services.in_person import verdicts
from games.leagues.services.in_person.sending_in import ResultSender, send_in, sender_with
from games.leagues.services.people.directory import public_names
from games.refused import Refused


# No cookie gives any right here, and whoever has the key has no need to forge a request.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def send_in_page(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("language", "")
    is_known = asked in dict(settings.LANGUAGES)
    with translation.override(
        asked if is_known else translation.get_language_from_request(request)
    ):
        try:
            if (sender := sender_with(request.GET.get("key", ""))) is None:
                raise Refused(
                    _("This link no longer works. Send /result to the bot for a new one.")
                )
        except Refused as refusal:
            return _page(request, {"refusal": refusal}, status=404)
        return _form_page(request, sender)


def _form_page(request: HttpRequest, sender: ResultSender) -> HttpResponse:
    season, player = sender
    address = "?" + urlencode({name: request.GET.get(name, "") for name in ("key", "language")})
    context = {"season": season, "league": season.league, "address": address}
    if request.GET.get("sent") and request.method != "POST":
        return _page(request, context | {"sent": request.GET["sent"]})
    table, last = filling.asked_table(request, season), _last_table(sender)
    if table:
        start = filling.at_round_table(season, table)
    else:
        start = filling.seating(season, last if "last" in request.GET else [player.pk])
    keys = filling.likeliest_first(season, start)
    names = public_names(season.league_id, keys)
    people = {key: names[key] for key in keys if key in names}
    form = ResultForm(
        season, people, request.POST if request.method == "POST" else None, start=start
    )
    if sent := form.attempt(lambda sure: send_in(sender, form.told, table=table, sure=sure)):
        return redirect(f"{request.path}{address}&sent={sent}")
    theirs = filling.tables_awaiting(season).filter(check_ins__player=player)
    offers = {"table": table, "tables": theirs, "has_last": bool(last)}
    return _page(request, context | offers | {"form": form, "button": _("Send in")})


def _last_table(sender: ResultSender) -> list[int | str]:
    season, player = sender
    if waiting := season.submissions.waiting().filter(sender=player).last():
        return [each.player for each in verdicts.sent_result(waiting).attendees]
    theirs = Result.objects.in_person().filter(season=season, game__seats__player=player)
    return list(filling.last_table(theirs))


def _page(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    response = render(request, "leagues/in_person/send_in.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response
