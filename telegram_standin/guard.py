"""Keeps other web sites, open in the same browser, away from the stand-in."""

from aiohttp import web
from aiohttp.typedefs import Handler

LOOPBACK_HOSTS = {"127.0.0.1", "localhost", "::1"}


@web.middleware
async def only_from_here(request: web.Request, handler: Handler) -> web.StreamResponse:
    # A foreign name that resolves to loopback would make its site count as this one.
    if request.host.rsplit(":", 1)[0].strip("[]").lower() not in LOOPBACK_HOSTS:
        raise web.HTTPForbidden(text="The sandbox answers only at localhost or 127.0.0.1.")
    own = f"http://{request.host}"
    foreign = request.headers.get("Origin", own) != own or request.headers.get(
        "Sec-Fetch-Site"
    ) in {"cross-site", "same-site"}
    # Anyone may link to the page itself.
    if foreign and request.path != "/":
        raise web.HTTPForbidden(text="The sandbox takes no requests from other sites.")
    return await handler(request)
