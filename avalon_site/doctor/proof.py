"""How the doctor tells this site from any other: only it holds the same secret key."""

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache


def proof_for(challenge: str) -> str:
    return "avalon " + salted_hmac("doctor", challenge, algorithm="sha256").hexdigest()


@never_cache
def proof(request: HttpRequest) -> HttpResponse:
    return HttpResponse(proof_for(request.GET.get("challenge", "")), content_type="text/plain")
