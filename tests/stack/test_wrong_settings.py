"""tests/avalon_site/test_settings.py has every setting; here is how a process reports one."""

import socket

import pytest

from tests.support.stack.processes import free_port

WORKER, BEAT = "celery -A avalon_site worker", "celery -A avalon_site beat"


def only_line(process):
    assert process.finish() == 1
    [line] = process.output.splitlines()
    assert line.startswith("avalon: ")
    return line


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        ("avalon serve", {"PORT": "eighty"}, "PORT must be a number"),
        (WORKER, {"REDIS_URL": "localhost"}, "REDIS_URL must look like"),
        (BEAT, {"DATABASE_URL": "mysql://x/y"}, "DATABASE_URL must look like"),
        (WORKER, {}, "Celery needs REDIS_URL"),
        (BEAT, {}, "Celery needs REDIS_URL"),
        ("avalon bot", {}, "TELEGRAM_BOT_TOKEN is not set"),
        ("avalon web", {}, "Run `avalon migrate`"),
    ],
)
def test_a_wrong_setting_gives_one_clear_line(start, command, settings, cause):
    assert cause in only_line(start(command, **settings))


def test_a_token_that_telegram_rejects_is_not_repeated(start, telegram):
    token = "123456:not-the-token-of-this-bot"
    site = start("avalon serve", TELEGRAM_BOT_TOKEN=token, TELEGRAM_API_URL=telegram.url)
    assert site.finish() == 1
    assert site.output.splitlines()[-1].startswith("avalon: Telegram rejected TELEGRAM_BOT_TOKEN")
    assert "not-the-token" not in site.output
    assert "Traceback" not in site.output


def test_a_database_that_is_away_is_named_without_its_password(start):
    url = f"postgres://avalon:hunter2@127.0.0.1:{free_port()}/avalon"
    line = only_line(start("avalon serve", DATABASE_URL=url))
    assert "Cannot open the database" in line
    assert "hunter2" not in line


def test_a_port_in_use_is_named(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}" in only_line(start("avalon serve", PORT=str(port)))


def test_a_dot_env_saved_as_utf_16_is_named(start, tmp_path):
    (tmp_path / ".env").write_text("PORT=8000\n", encoding="utf-16")
    assert "Cannot read .env: save it as UTF-8" in only_line(start("avalon serve"))
