"""The `avalon` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    module = "demo_settings" if sys.argv[1:2] == ["demo"] else "settings"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"avalon_site.{module}")
    try:
        # Django would put off a wrong setting until it could show it as a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"avalon: {error}")
