"""The real settings, on throwaway data. TEST_DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="avalon-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

# A developer's own .env must never point the tests, or what they start, at anything real.
os.environ.update(
    PYTHON_DOTENV_DISABLED="1",
    AVALON_DATA_DIR=_data,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL="",
    PUBLIC_URL="",
    TELEGRAM_BOT_TOKEN="",
    TELEGRAM_PROXY="",
    TELEGRAM_API_URL="http://127.0.0.1:9",
)

from avalon_site.settings import *  # noqa: E402, F403
from avalon_site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock it as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
