"""Responses that a browser saves as a file."""

import re
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "jsonl": "application/x-ndjson",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download_headers(filename: str) -> dict[str, str]:
    stem, _dot, kind = filename.rpartition(".")
    stem = re.sub(r"[^\w.-]+", "-", stem).strip(".-") or "list"
    return {
        "Content-Type": CONTENT_TYPES[kind],
        "Content-Disposition": content_disposition_header(True, f"{stem}.{kind}") or "",
    }


def streamed_download(
    request: HttpRequest, filename: str, pieces: Iterator[bytes]
) -> StreamingHttpResponse:
    # Under ASGI, Django would hold all of a plain iterator in memory before sending any of it.
    async def one_by_one() -> AsyncIterator[bytes]:
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece

    content = one_by_one() if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, headers=download_headers(filename))
