"""Responses that reach the browser while a long job is still running."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse


def streamed(
    request: HttpRequest,
    chunks: Iterator[bytes],
    content_type: str = "application/x-ndjson",
    status: int = 200,
) -> StreamingHttpResponse:
    # Under ASGI, Django would run a plain iterator to its end before sending any of it.
    async def one_by_one() -> AsyncIterator[bytes]:
        while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
            yield chunk

    return StreamingHttpResponse(
        one_by_one() if isinstance(request, ASGIRequest) else chunks,
        content_type=content_type,
        status=status,
        # Keeps nginx from holding the progress back.
        headers={"X-Accel-Buffering": "no"},
    )
