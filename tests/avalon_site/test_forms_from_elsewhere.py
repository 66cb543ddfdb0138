import pytest
from django.test import Client

TOKEN = "a" * 32


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("origin", "fetch_site", "token", "cause"),
    [
        ("null", "cross-site", TOKEN, "from another address"),
        ("null", "same-site", TOKEN, "from another address"),
        ("null", "", TOKEN, "Referrer-Policy"),
        ("https://evil.example", "", TOKEN, "PUBLIC_URL"),
        ("null", "same-origin", "b" * 32, "out of date"),
    ],
)
def test_a_form_needs_both_our_origin_and_the_token(origin, fetch_site, token, cause):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = TOKEN
    headers = {"Origin": origin, "Sec-Fetch-Site": fetch_site}

    page = client.post("/admin/login/", {"csrfmiddlewaretoken": token}, headers=headers)

    assert page.status_code == 403
    assert cause in page.text
    assert "evil.example" not in page.text
