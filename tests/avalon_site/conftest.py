import httpx
import pytest

from avalon_site.serving.application import Gate


@pytest.fixture
def ask(bot):
    """ask("GET", "/healthz") calls the addresses that stand in front of the pages."""

    async def call(method, path, **details):
        transport = httpx.ASGITransport(Gate(None, bot.runtime))
        async with httpx.AsyncClient(transport=transport, base_url="http://bot") as client:
            return await client.request(method, path, **details)

    return lambda *request, **details: bot.call(call(*request, **details))
