"""The real settings, cut off from every real thing: data, Redis, Telegram and the network."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="avalon-demo-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

os.environ.update(
    AVALON_DATA_DIR=_data,
    DATABASE_URL="",
    REDIS_URL="",
    SECRET_KEY="",
    HOST="127.0.0.1",
    PUBLIC_URL="",
    TELEGRAM_BOT_TOKEN="",
    TELEGRAM_PROXY="",
    TELEGRAM_ALLOWED_GROUPS="",
)

from avalon_site.settings import *  # noqa: E402, F403

# For the process that runs jobs, which must find this data and not make its own.
os.environ["DJANGO_SETTINGS_MODULE"] = "avalon_site.settings"

IS_DEMO = True
# Cookies are shared between ports, and a real site may be running on this machine too.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "demo_session", "demo_csrf"
ROOT_URLCONF = "avalon_site.demo.urls"
