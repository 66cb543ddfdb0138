"""The `avalon` command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


@contextmanager
def one_clear_line() -> Iterator[None]:
    try:
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"avalon: {error}")


def main() -> None:
    module = "demo_settings" if sys.argv[1:2] == ["demo"] else "settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"avalon_site.{module}")
    with one_clear_line():
        # Django would put off a wrong setting until it could show it as a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
