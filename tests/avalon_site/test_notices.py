import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/replay/gone/", "This replay is not public"),
        ("/league/gone/", "This league page is not public"),
        ("/admin/games/game/7/change/", "Go to the dashboard"),
        ("/nothing", "There is no such page"),
    ],
)
def test_what_is_missing_or_private_gets_a_page_that_says_so(admin_client, address, words):
    page = admin_client.get(address)
    assert (page.status_code, words in page.text) == (404, True)


def test_it_is_in_the_readers_language(client):
    assert 'lang="fa" dir="rtl"' in client.get("/replay/gone/", HTTP_ACCEPT_LANGUAGE="fa").text


def test_an_address_that_is_refused_says_why(admin_client):
    page = admin_client.get("/admin/games/game/?" + "q=1&" * 60)
    assert (page.status_code, "50 parameters at most" in page.text) == (400, True)
