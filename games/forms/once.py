"""A form that comes twice counts once.

Django masks the CSRF token anew for each page, so the same token and content are the same press.
"""

import json
import time
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from games.forms.models import FormReceipt

LONGEST_WAIT = timedelta(seconds=20)
_HELD = "avalon.form_receipt"


class EachFormOnce(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # A stranger must not be able to make the site write, and a log-in's answer sets a cookie.
        if "csrfmiddlewaretoken" not in request.POST or not request.user.is_authenticated:
            return None
        digest = _digest(request)
        while True:
            receipt, is_first = FormReceipt.objects.get_or_create(digest=digest)
            if is_first:
                request.META[_HELD] = digest, _refusals(request)
                return None
            if receipt.leads_to:
                messages.success(request, "Done. It was sent twice, and counts once.")
                return HttpResponseRedirect(receipt.leads_to)
            if abs(timezone.now() - receipt.at) > LONGEST_WAIT:
                text = "That was sent already, and may have been done. Check before you repeat it."
                messages.warning(request, text)
                return HttpResponseRedirect(request.get_full_path())
            time.sleep(0.1)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # After a failure, nobody knows how much was done.
        if _HELD in request.META and response.status_code < 500:
            digest, earlier_refusals = request.META[_HELD]
            receipt = FormReceipt.objects.filter(digest=digest)
            if "Location" in response and _refusals(request) == earlier_refusals:
                receipt.update(leads_to=response["Location"])
            else:
                receipt.delete()
        return response


def _digest(request: HttpRequest) -> str:
    """Keyed, since a form may hold a password."""
    files = [(file.name, file.size) for _name, each in request.FILES.lists() for file in each]
    content = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    return salted_hmac("forms", content, algorithm="sha256").hexdigest()


def _refusals(request: HttpRequest) -> int:
    """How many are waiting to be shown."""
    waiting: Any = messages.get_messages(request)
    count = sum(message.level == messages.ERROR for message in waiting)
    waiting.used = False
    return count
