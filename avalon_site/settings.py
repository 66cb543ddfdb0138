"""docs/running.md lists what an operator can set."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from avalon_site.configuration import environment as env
from avalon_site.configuration.admin import *  # noqa: F403
from avalon_site.configuration.admin import SILENCED_SYSTEM_CHECKS
from avalon_site.configuration.database import database_settings

django_stubs_ext.monkeypatch()
# python-telegram-bot warns on each 429 unless it may give waits as timedeltas.
os.environ["PTB_TIMEDELTA"] = "1"
# NumPy reads this as it loads. Our matrices are small, and on a busy machine its spare threads,
# which spin while they wait, made computer players three times as slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside this package; a checkout has them at its top.
_INSTALLED = (_PACKAGE / "templates").is_dir()

DATA_DIR = env.data_directory(
    Path("~/.local/share/avalon-bot") if _INSTALLED else _PACKAGE.parent / "data"
)
HOST = env.text("HOST", "127.0.0.1")
PORT = env.whole_number("PORT", 8000, least=1, most=65535)
PUBLIC_URL = env.site("PUBLIC_URL")
REDIS_URL = env.redis_url()
METRICS_TOKEN = env.secret("METRICS_TOKEN", shortest=16)

TELEGRAM_BOT_TOKEN = env.bot_token()
_TELEGRAM = "https://api.telegram.org"
TELEGRAM_API_URL = env.url("TELEGRAM_API_URL", ("https", "http"), _TELEGRAM)
TELEGRAM_PROXY = env.proxy("TELEGRAM_PROXY")
TELEGRAM_WEBHOOK = env.switch("TELEGRAM_WEBHOOK") and bool(TELEGRAM_BOT_TOKEN)
# A Bot API server of one's own also posts to plain HTTP.
if TELEGRAM_WEBHOOK and not PUBLIC_URL.startswith(
    "https" if TELEGRAM_API_URL == _TELEGRAM else "http"
):
    raise ImproperlyConfigured("TELEGRAM_WEBHOOK needs PUBLIC_URL, starting with https://.")
TELEGRAM_GROUP_CALLS_PER_MINUTE = env.whole_number("TELEGRAM_GROUP_CALLS_PER_MINUTE", 20, least=1)
TELEGRAM_CHAT_CALLS_PER_SECOND = env.number("TELEGRAM_CHAT_CALLS_PER_SECOND", 1, least=0.01)
TELEGRAM_CALLS_PER_SECOND = env.number("TELEGRAM_CALLS_PER_SECOND", 30, least=1)
TELEGRAM_ALLOWED_GROUPS = env.chat_ids("TELEGRAM_ALLOWED_GROUPS")
# Telegram Web shows a Mini App in a frame.
TABLE_FRAMED_BY = ["https://web.telegram.org"]

DEBUG = False
IS_DEMO = False
SECRET_KEY = env.secret("SECRET_KEY", shortest=50) or env.kept_secret(DATA_DIR / "secret_key")
DATABASES = {"default": database_settings(DATA_DIR / "avalon.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", HOST]
if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if PUBLIC_URL.startswith("https"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind other sites on the operator's domain.
    SILENCED_SYSTEM_CHECKS = [*SILENCED_SYSTEM_CHECKS, "security.W005", "security.W021"]

INSTALLED_APPS = [
    "avalon_site",
    "games",
    "games.access",
    "games.forms",
    "games.stats",
    "games.conduct",
    "games.waiting",
    "games.leagues",
    "telegram_bot",
    "unfold",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]
# See games.services.hooks.
GAME_HOOKS = [
    "games.access.accounts.AccountHooks",
    "games.conduct.hooks.ConductHooks",
    "games.access.adminships.confirming.AdminshipHooks",
    "games.leagues.hooks.LeagueHooks",
    "games.waiting.hooks.WaitingHooks",
    "telegram_bot.outbox.messages.reports.HeldReportHooks",
    "telegram_bot.outbox.hooks.OutboxHooks",
]
# See games.access.sight.
SIGHT_SOURCES = [
    "games.conduct.sight.granted_to_admin",
    "games.leagues.services.scope.granted_to_organiser",
]
# See games.jobs.work.
JOB_KINDS = [
    "games.stats.backfill.HistoryBackfill",
    "games.stats.backfill.AwardBackfill",
    "games.records.jobs.ImportRecords",
    "games.admin.parts.exports.ExportRecords",
    "games.admin.parts.exports.ExportSpreadsheet",
    "games.leagues.services.results.imports.AddImportedGames",
    "games.leagues.services.results.imports.UploadGames",
    "games.leagues.services.sheets.held_sheet.HeldSheet",
    "games.leagues.services.sheets.adding.AddSheetResults",
    "games.leagues.services.results.rescoring.Rescore",
]
MIDDLEWARE = [
    "avalon_site.serving.reverse_proxy.as_the_browser_sent_it",
    "django.middleware.security.SecurityMiddleware",
    "avalon_site.serving.compression.CompressedShell",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.forms.once.EachFormOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.access.adminships.middleware.ExplainLapses",
    "axes.middleware.AxesMiddleware",
]
CSRF_FAILURE_VIEW = "avalon_site.serving.reverse_proxy.form_refused"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ROOT_URLCONF = "avalon_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(_PACKAGE if _INSTALLED else _PACKAGE.parent) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
# Served straight from the packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fa", "فارسی"),
    ("pt-br", "Português"),
    ("ru", "Русский"),
    # Plain "zh" means the first of these two.
    ("zh-hans", "简体中文"),
    ("zh-hant", "繁體中文"),
]

_LOG_FORMAT = env.choice("LOG_FORMAT", ("text", "json"))
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"class": "avalon_site.configuration.logs.JsonFormatter"},
        "text": {
            "class": "avalon_site.configuration.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "INFO"},
    # Below these levels, libraries log whole messages, roles included.
    "loggers": {
        name: {"level": "WARNING"} for name in ("telegram", "httpx", "axes", "aiohttp", "celery")
    }
    # JAX reports each kind of accelerator that it does not find, which reads like an error.
    | {"jax": {"level": "WARNING"}},
}
