import pytest

from tests.stack.logging_in import first_admin_path
from tests.support.network.proxies import LocalProxy, proxy_url
from tests.support.stack.compose import settings_for
from tests.support.stack.players import Party, play_until
from tests.support.stack.processes import free_port


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_the_site_is_up_before_the_proxy_and_then_a_game_is_played_through_it(
    start, telegram, migrated, scheme
):
    database, port = migrated, free_port()
    settings = settings_for(telegram) | {"TELEGRAM_PROXY": proxy_url(scheme, port)}
    site = start("avalon serve", DATABASE_URL=database, **settings)

    site.wait_for(lambda: "takes no connection. Start it" in site.output)
    assert f"through {scheme}://127.0.0.1:{port} (from TELEGRAM_PROXY)" in site.output
    assert "Create the first admin" in site.get(first_admin_path(site)).text
    assert not telegram.calls

    with LocalProxy(scheme, port=port):
        site.wait_for(lambda: "is running" in site.output)
        party = Party(telegram)
        play_until(lambda: party.is_over, [party], database)

    for secret in ("hunter2", telegram.token, "Traceback"):
        assert secret not in site.output
