from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from avalon_site.configuration.environment import kept_secret


class Command(BaseCommand):
    help = "Write a random password into each of these files that does not exist yet."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path)

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        for file in files:
            kept_secret(file)
