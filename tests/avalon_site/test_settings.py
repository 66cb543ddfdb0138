import runpy
import stat

import pytest
from django.core.exceptions import ImproperlyConfigured

TOKEN = "123456:ABC-def"


@pytest.fixture
def read(monkeypatch, tmp_path):
    def read_with(**environment):
        clean = {"AVALON_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "", "HOST": ""}
        for name, value in {**clean, "TELEGRAM_API_URL": "", **environment}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_module("avalon_site.settings", run_name="avalon_site.fresh_settings")

    return read_with


pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules:RuntimeWarning")


def test_the_defaults_are_safe(read, tmp_path):
    settings = read()
    assert (settings["DEBUG"], settings["HOST"], settings["METRICS_TOKEN"]) == (
        False,
        "127.0.0.1",
        "",
    )
    assert len(settings["SECRET_KEY"]) >= 50
    assert read()["SECRET_KEY"] == settings["SECRET_KEY"]
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert stat.S_IMODE((tmp_path / "data/secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TELEGRAM_BOT_TOKEN", "hunter2"),
        ("TELEGRAM_API_URL", "api.telegram.org"),
        ("TELEGRAM_PROXY", "127.0.0.1:1080"),
        ("TELEGRAM_PROXY", "socks4://ann:hunter2@127.0.0.1:1080"),
        ("TELEGRAM_PROXY", "socks5://ann:hunter2@127.0.0.1:port"),
        ("TELEGRAM_PROXY", "socks5://ann:hunter2@"),
        ("TELEGRAM_PROXY", "socks5://ann:hunter2@[::1"),
        ("TELEGRAM_PROXY", "socks5://ann:hunter2é@127.0.0.1"),
        ("TELEGRAM_PROXY", "http://ann:12/hunter2@127.0.0.1:3128"),
        ("TELEGRAM_PROXY", "http://ann:hunter2@a..b:3128"),
        ("TELEGRAM_PROXY", "tg://proxy?server=example.com&port=443&secret=hunter2"),
        ("TELEGRAM_WEBHOOK", "perhaps"),
        ("TELEGRAM_WEBHOOK", "true"),
        ("TELEGRAM_ALLOWED_GROUPS", "@friends"),
        ("TELEGRAM_GROUP_CALLS_PER_MINUTE", "0"),
        ("TELEGRAM_CHAT_CALLS_PER_SECOND", "nan"),
        ("TELEGRAM_CALLS_PER_SECOND", "inf"),
        ("AVALON_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://avalon:hunter2@localhost/avalon"),
        ("DATABASE_URL", "postgres://avalon:hunter2@localhost:port/avalon"),
        ("DATABASE_URL", "postgres://avalon:hunter2@localhost"),
        ("DATABASE_URL", "sqlite:///"),
        ("REDIS_URL", "redis://:hunter2@"),
        ("REDIS_URL", "redis://:hunter2@localhost/first"),
        ("PORT", "70000"),
        ("PORT", "80.5"),
        ("PUBLIC_URL", "avalon.example.com"),
        ("PUBLIC_URL", "https://example.com/avalon"),
        ("SECRET_KEY", "hunter2"),
        ("METRICS_TOKEN", "hunter2"),
        ("LOG_FORMAT", "xml"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_with_no_secret(read, name, value):
    with pytest.raises(ImproperlyConfigured) as refusal:
        read(**{"TELEGRAM_BOT_TOKEN": TOKEN, name: value})
    [line] = str(refusal.value).splitlines()
    assert line.startswith(name)
    assert "hunter2" not in line


def test_settings_read_as_people_type_them(read):
    settings = read(
        TELEGRAM_BOT_TOKEN=f" {TOKEN} ",
        TELEGRAM_WEBHOOK="Yes",
        PUBLIC_URL="HTTPS://Avalon.example.com/",
        LOG_FORMAT="JSON",
        TELEGRAM_ALLOWED_GROUPS="-1; -2,-3",
    )
    assert settings["TELEGRAM_BOT_TOKEN"] == TOKEN
    assert settings["TELEGRAM_WEBHOOK"] is True
    assert settings["PUBLIC_URL"] == "https://avalon.example.com"
    assert settings["LOGGING"]["handlers"]["console"]["formatter"] == "json"
    assert settings["TELEGRAM_ALLOWED_GROUPS"] == {-1, -2, -3}


def test_passwords_can_be_kept_in_files(read, tmp_path):
    file = tmp_path / "password"
    urls = {"DATABASE_URL": "postgres://avalon@db/avalon", "REDIS_URL": "redis://cache:6379/0"}
    files = {"DATABASE_PASSWORD_FILE": str(file), "REDIS_PASSWORD_FILE": str(file)}
    with pytest.raises(ImproperlyConfigured, match="PASSWORD_FILE: cannot read"):
        read(**urls, **files)

    file.write_text("p@ss/word\n")
    settings = read(**urls, **files)
    assert settings["DATABASES"]["default"]["PASSWORD"] == "p@ss/word"
    assert settings["REDIS_URL"] == "redis://:p%40ss%2Fword@cache:6379/0"


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("postgresql://ann:p%40%2F@db:5433/n", {"USER": "ann", "PASSWORD": "p@/", "PORT": "5433"}),
        ("postgres://ann:a@b#c+d@[::1]/n", {"PASSWORD": "a@b#c+d", "HOST": "::1", "NAME": "n"}),
        ("postgres://ann@one:1,two:2/n", {"HOST": "one,two", "PORT": "1,2"}),
        ("postgres://ann@//run/postgresql/n", {"HOST": "/run/postgresql", "NAME": "n"}),
        ("postgres:///n?conn_max_age=60", {"HOST": "", "PORT": "", "CONN_MAX_AGE": 60}),
        ("postgres://db/n?disable_server_side_cursors=true", {"DISABLE_SERVER_SIDE_CURSORS": True}),
        ("sqlite:////srv/my%20site.db", {"NAME": "/srv/my site.db"}),
    ],
)
def test_a_database_address_is_read_in_each_usual_form(read, address, expected):
    database = read(DATABASE_URL=address)["DATABASES"]["default"]
    assert {key: database[key] for key in expected} == expected


def test_a_database_address_passes_its_parameters_to_postgresql(read):
    settings = read(DATABASE_URL="postgres://db/n?sslmode=require&connect_timeout=3")
    options = settings["DATABASES"]["default"]["OPTIONS"]
    assert (options["sslmode"], options["connect_timeout"]) == ("require", "3")
    assert options["options"] == "-c jit=off"
