"""Working behind a proxy that leaves headers out, and saying what to fix where that is unsafe."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import csrf

from avalon_site.serving.notices import notice

Handler = Callable[[HttpRequest], HttpResponseBase]


def as_the_browser_sent_it(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        try:
            host = request.get_host()
        except DisallowedHost:
            return notice("unknown_host", 400, host=request.META.get("HTTP_HOST", ""))
        is_assumed = settings.SECURE_SSL_REDIRECT and _assume_https(request)
        # Under `Referrer-Policy: no-referrer` a browser hides a form's origin, but still says
        # whether it is this site, in a header that no page can set. The token is checked as ever.
        is_ours = request.META.get("HTTP_SEC_FETCH_SITE") == "same-origin"
        if is_ours and request.META.get("HTTP_ORIGIN", "null") == "null":
            request.META["HTTP_ORIGIN"] = f"{request.scheme}://{host}"
        response = get_response(request)
        if is_assumed:
            # If it was plain HTTP after all, the browser still sends no password that way.
            response.headers.setdefault("Content-Security-Policy", "upgrade-insecure-requests")
        return response

    return handle


def _assume_https(request: HttpRequest) -> bool:
    """A redirect to HTTPS never ends if the browser is there already, so it needs good grounds."""
    said = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip()
    # A second proxy in a row says "http". Browsers send Sec-Fetch headers only over HTTPS.
    if said == "https" or (said == "http" and "HTTP_SEC_FETCH_SITE" not in request.META):
        return False
    request.META["HTTP_X_FORWARDED_PROTO"] = "https"
    return True


def form_refused(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.META.get("HTTP_ORIGIN")
    if request.META.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site"):
        cause = "other_site"
    elif reason in (csrf.REASON_BAD_ORIGIN % "null", csrf.REASON_NO_REFERER):
        cause = "hidden_origin"
    elif reason == csrf.REASON_BAD_ORIGIN % origin:
        cause = "other_address"
    else:
        cause = "no_cookie" if reason == csrf.REASON_NO_CSRF_COOKIE else "stale"
    return notice("form_refused", 403, cause=cause, public_url=settings.PUBLIC_URL)
