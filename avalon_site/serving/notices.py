"""Our own pages for what cannot be shown."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation


def notice(name: str, status: int, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(f"notices/{name}.html", context), status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """It goes by the address alone, so what is private looks like what never was."""
    with translation.override(translation.get_language_from_request(request)):
        return notice("not_found", 404, section=request.path.split("/")[1])


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = str(exception) if isinstance(exception, BadRequest) else ""
    return notice("not_done", 400, heading="That could not be read", cause=cause)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return notice("not_done", 403, heading="Your account cannot do that")


def failed(request: HttpRequest) -> HttpResponse:
    cause = "The site’s log says why. Check whether it was done before you try again."
    return notice("not_done", 500, heading="Something went wrong", cause=cause)
