"""A real browser, through a real nginx."""

import re
import signal
import socket

import pytest

from tests.stack.logging_in import PASSWORD, create_admin, first_admin_path
from tests.support.network.certificates import self_signed
from tests.support.stack.compose import settings_for
from tests.support.stack.processes import CHECKOUT, Process, free_port
from tests.support.stack.servers import installed

# Browsers trust localhost as they do HTTPS, so the site has a name that leads there.
NAME = "avalon.test"
NO_REFERRER = "proxy_hide_header Referrer-Policy; add_header Referrer-Policy no-referrer always;"
TOLD_ALL = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Proto $scheme;"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{https} ssl; listen 127.0.0.1:{http};
        ssl_certificate {certificate}; ssl_certificate_key {key};
        location / {{ proxy_pass {upstream}; {more} }}
    }}
}}
"""


@pytest.fixture(scope="module")
def browser_arguments():
    return [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server"]


@pytest.fixture
def page_options():
    return {"ignore_https_errors": True, "viewport": {"width": 360, "height": 640}}


@pytest.fixture
def behind_nginx(start, migrated, tmp_path):
    """Returns the site, and nginx's address for each scheme."""
    proxies = []

    def run(more="", *, public="https", name=NAME, **settings):
        ports = {"https": free_port(), "http": free_port()}
        urls = {scheme: f"{scheme}://{name}:{port}" for scheme, port in ports.items()}
        site = start("avalon serve", PUBLIC_URL=urls.get(public, ""), **settings)
        certificate, key = self_signed(tmp_path, name)
        details = {"certificate": certificate, "key": key, "upstream": site.url, "more": more}
        (tmp_path / "nginx.conf").write_text(CONFIGURATION.format(**ports, **details))
        where = ["-p", str(tmp_path), "-c", "nginx.conf", "-e", "stderr"]
        proxies.append(Process([installed("nginx", "nginx"), *where], tmp_path, {}))
        proxies[-1].wait_for(lambda: is_listening(ports["http"]))
        site.wait_for(site.answers)
        return site, urls

    yield run
    for proxy in proxies:
        proxy.stop(signal.SIGTERM)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def notice(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return page.inner_text("body")


@pytest.mark.parametrize(
    "more",
    ["", NO_REFERRER, TOLD_ALL + NO_REFERRER, "proxy_set_header X-Forwarded-Proto http;"],
    ids=["default", "no-referrer", "told all, no-referrer", "second proxy in a row"],
)
def test_logging_in_works(behind_nginx, page, more):
    site, urls = behind_nginx(more)
    create_admin(page, urls["https"] + first_admin_path(site))
    page.wait_for_url(f"{urls['https']}/admin/")

    page.context.clear_cookies()
    page.goto(urls["https"])
    page.fill("[name=username]", "ann")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{urls['https']}/admin/")
    assert all(cookie["secure"] for cookie in page.context.cookies())


def test_plain_http_is_redirected_when_the_proxy_says_so(behind_nginx, page):
    _site, urls = behind_nginx(TOLD_ALL)
    page.goto(f"{urls['http']}/kit/")
    assert page.url == f"{urls['https']}/kit/"


def test_no_password_goes_over_plain_http_when_the_proxy_does_not_say(behind_nginx, page):
    site, urls = behind_nginx()
    with page.expect_request(lambda request: request.method == "POST") as sent:
        create_admin(page, urls["http"] + first_admin_path(site))
    assert sent.value.url.startswith("https://")


@pytest.mark.parametrize(
    ("more", "public", "scheme", "fix"),
    [
        ("", None, "https", "set PUBLIC_URL"),
        (NO_REFERRER, "http", "http", "Referrer-Policy: same-origin"),
    ],
)
def test_a_refused_form_names_the_fix(behind_nginx, page, more, public, scheme, fix):
    site, urls = behind_nginx(more, public=public)
    create_admin(page, urls[scheme] + first_admin_path(site))
    page.get_by_text("The form was not accepted").wait_for()
    assert fix in notice(page)


def test_an_unknown_host_names_the_fix(behind_nginx, page):
    _site, urls = behind_nginx("proxy_set_header Host avalon_upstream;")
    assert page.goto(urls["https"]).status == 400
    assert "proxy_set_header Host $http_host;" in notice(page)


def documented_lines():
    manual = (CHECKOUT / "docs/operating.md").read_text()
    return re.search(r"```nginx.*?proxy_pass .*?;(.*?)}", manual, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("more", "verdict", "words"),
    [
        ("", "ok", "arrive at once"),
        (documented_lines() + "proxy_ignore_headers X-Accel-Buffering;", "ok", "arrive at once"),
        ("proxy_ignore_headers X-Accel-Buffering;", "FAIL", "holds it back"),
        ('proxy_set_header Authorization "";', "FAIL", "stream answers 401"),
        ("location /table/ { return 404; }", "FAIL", "page answers 404"),
    ],
    ids=["bare", "as documented", "buffered", "no signature", "not passed on"],
)
def test_the_doctor_sees_whether_the_tables_stream_gets_through(
    behind_nginx, start, telegram, tmp_path, more, verdict, words
):
    site, _urls = behind_nginx(more, name="127.0.0.1", **settings_for(telegram))
    doctor = start("avalon doctor", **site.settings, SSL_CERT_FILE=f"{tmp_path}/127.0.0.1.pem")
    assert doctor.finish() == (verdict == "FAIL")
    assert re.search(f"{verdict} Table .*{words}.* BotFather", " ".join(doctor.output.split()))
