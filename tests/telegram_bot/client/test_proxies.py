import asyncio
import os
import ssl

import certifi
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from django.core.exceptions import ImproperlyConfigured
from telegram.error import NetworkError

from telegram_bot.client.proxies import read_proxy
from telegram_bot.client.transport import make_bot, route_to
from tests.support.network.certificates import self_signed
from tests.support.network.proxies import LocalProxy, proxy_url
from tests.support.stack.processes import free_port

TOKEN = "123456:a-token-that-opens-nothing"
# No resolver knows this name, as where Telegram is blocked.
BLOCKED = "telegram.invalid"
TELEGRAM = "https://api.telegram.org"
both_kinds = pytest.mark.parametrize("scheme", ["http", "socks5"])


@pytest.fixture(autouse=True)
def _no_proxy_of_this_machine(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """Of the blocked name, and the system's only root."""
    files = self_signed(tmp_path, BLOCKED)
    monkeypatch.setenv("SSL_CERT_FILE", str(files[0]))
    return files


@pytest.fixture
def get_me(settings, certificate):
    """Asks a Bot API on HTTPS for the bot's name."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*certificate)

    async def answer(_request):
        me = {"id": 1, "is_bot": True, "first_name": "Avalon", "username": "avalon_bot"}
        return web.json_response({"ok": True, "result": me})

    async def call(host, port):
        app = web.Application()
        app.router.add_post(f"/bot{TOKEN}/getMe", answer)
        server = Server(app)
        await server.start_server(ssl=context)
        settings.TELEGRAM_BOT_TOKEN = TOKEN
        settings.TELEGRAM_API_URL = f"https://{host}:{port or server.port}"
        try:
            async with make_bot() as bot:
                return bot.username
        finally:
            await server.close()

    return lambda host=BLOCKED, port=None: asyncio.run(call(host, port))


@pytest.fixture
def failure(get_me, settings):
    def of(address, **where):
        settings.TELEGRAM_PROXY = address and read_proxy("TELEGRAM_PROXY", address)
        with pytest.raises(NetworkError) as raised:
            get_me(**where)
        [line] = str(raised.value).splitlines()
        assert "hunter" not in line
        assert TOKEN not in line
        return line

    return of


@both_kinds
@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"])
def test_the_usual_variables_are_obeyed_and_the_proxy_resolves_the_name(
    get_me, monkeypatch, scheme, variable
):
    with LocalProxy(scheme) as proxy:
        monkeypatch.setenv(variable, proxy.url())
        assert get_me() == "avalon_bot"
    assert proxy.asked_for == [BLOCKED]


@both_kinds
def test_telegram_proxy_comes_before_every_variable(get_me, settings, monkeypatch, scheme):
    monkeypatch.setenv("HTTPS_PROXY", "nonsense://")
    monkeypatch.setenv("NO_PROXY", "*")
    with LocalProxy(scheme) as proxy:
        settings.TELEGRAM_PROXY = read_proxy("TELEGRAM_PROXY", proxy.url())
        assert get_me() == "avalon_bot"
    assert proxy.asked_for == [BLOCKED]


@pytest.mark.parametrize(
    ("variables", "url", "route"),
    [
        ({}, TELEGRAM, "directly (no proxy is set)"),
        ({"HTTP_PROXY": "http://a:1"}, TELEGRAM, "directly (no proxy is set)"),
        ({"HTTP_PROXY": "http://a"}, "http://api:8081", "through http://a:80 (from HTTP_PROXY)"),
        ({"HTTPS_PROXY": "a:1"}, TELEGRAM, "through http://a:1 (from HTTPS_PROXY)"),
        (
            {"ALL_PROXY": "socks5://b:2", "https_proxy": "HTTP://ann:hunter2@a:1/"},
            TELEGRAM,
            "through http://a:1 (from HTTPS_PROXY)",
        ),
        (
            {"ALL_PROXY": "socks5h://[::1]", "HTTPS_PROXY": ""},
            TELEGRAM,
            "through socks5://[::1]:1080 (from ALL_PROXY)",
        ),
        (
            {"HTTPS_PROXY": "a:1", "no_proxy": "example.com, .telegram.org"},
            TELEGRAM,
            "directly (NO_PROXY names it)",
        ),
        *(
            ({"ALL_PROXY": "nonsense://"}, f"http://{host}:81", "directly (it is on this machine)")
            for host in ("localhost", "127.0.0.2", "[::1]")
        ),
    ],
)
def test_a_route_says_which_way_and_why(monkeypatch, variables, url, route):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert str(route_to(url)) == route
    assert "hunter2" not in repr(route_to(url))


def test_a_wrong_variable_is_named_and_never_bypassed(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://ann:hunter2@a:1")
    with pytest.raises(ImproperlyConfigured, match=r"^ALL_PROXY must look like"):
        route_to(TELEGRAM)


@both_kinds
def test_each_failure_names_its_cause_and_fix(failure, scheme):
    assert "takes no connection. Start it" in failure(proxy_url(scheme, free_port()))
    with LocalProxy(scheme) as proxy:
        assert "refuses the log-in" in failure(proxy.url("hunter3"))
        assert "refuses the log-in" in failure(f"{scheme}://127.0.0.1:{proxy.port}")
        assert "can itself reach Telegram" in failure(proxy.url(), port=free_port())
        other = "http" if scheme == "socks5" else "socks5"
        assert f"speaks {other}" in failure(proxy_url(other, proxy.port))
        assert "not trusted" in failure(proxy.url(), host="other.invalid")


def test_without_a_proxy_a_failure_suggests_one(failure):
    assert "set TELEGRAM_PROXY" in failure(None, host="127.0.0.1", port=free_port())
    assert "not trusted" in failure(None, host="127.0.0.1")


def test_certifis_roots_count_where_the_system_has_none(get_me, failure, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    with LocalProxy("socks5") as proxy:
        assert "not trusted" in failure(proxy.url())
        monkeypatch.setattr(certifi, "where", lambda: str(certificate[0]))
        assert get_me() == "avalon_bot"


@both_kinds
def test_a_colon_is_refused_in_a_user_name_and_kept_in_a_password(scheme):
    with pytest.raises(ImproperlyConfigured, match=r"^ALL_PROXY must .* without a colon \(%3A\).$"):
        read_proxy("ALL_PROXY", f"{scheme}://a%3Ann:hunter2@a:1")
    assert read_proxy("ALL_PROXY", f"{scheme}://ann:hunter%3A2@a:1").password == "hunter:2"
