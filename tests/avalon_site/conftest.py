import httpx
import pytest

from avalon_site.serving.application import Front


@pytest.fixture
def ask(bot):
    """ask("GET", "/healthz") calls the addresses that stand in front of the pages."""

    async def call(method, path, **details):
        transport = httpx.ASGITransport(Front(None, bot.runtime))
        async with httpx.AsyncClient(transport=transport, base_url="http://bot") as client:
            return await client.request(method, path, **details)

    return lambda *request, **details: bot.call(call(*request, **details))
