"""Whether the picture of a game can be lettered in each of the bot's languages."""

from django.conf import settings

from avalon_site.doctor.findings import Finding, failure, ok
from games.drawing.picture.fonts import font_files
from games.drawing.picture.lettering import can_draw

_FIX = "Install the bot again, with its packages manimgx-fonts and manimgx-fonts-cjk."


def check() -> Finding:
    try:
        samples = [*(name for _code, name in settings.LANGUAGES), "👑"]
        missing = [sample for sample in samples if not can_draw(sample)]
    except ImportError as error:
        return failure(f"The package {error.name} is missing.", _FIX)
    if missing:
        return failure(f"Pictures cannot show {', '.join(missing)}.", _FIX)
    if any("ColorEmoji" in path.name for path in font_files()):
        return ok("Pictures can show every language, and emoji.")
    return ok("Pictures can show every language. For emoji in colour, add fonts-noto-color-emoji.")
