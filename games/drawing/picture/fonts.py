"""Finding a Noto font for each character."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]

SYSTEM_FOLDERS = (Path("/usr/share/fonts"), Path("/usr/local/share/fonts"))
# Noto Sans CJK is a collection, with Simplified Chinese in this place.
_SIMPLIFIED_CHINESE = 2


@cache
def font_files() -> list[Path]:
    """The packaged fonts are enough. The system's add colour to emoji, and the rarer scripts."""

    def packaged(package: str, pattern: str) -> list[Path]:
        return sorted(Path(str(files(package))).glob(pattern))

    def installed(pattern: str) -> list[Path]:
        return sorted(path for folder in SYSTEM_FOLDERS for path in folder.rglob(pattern))

    return [
        *packaged("manimgx_fonts", "NotoSans[[]*.ttf"),
        *installed("NotoColorEmoji.ttf"),
        *packaged("manimgx_fonts", "NotoEmoji*.ttf"),
        *packaged("manimgx_fonts", "NotoSans[A-Z]*.ttf"),
        *packaged("manimgx_fonts_cjk", "*.ttc"),
        *installed("NotoSans*-Regular.ttf"),
    ]


@cache
def _face(path: Path) -> hb.Face:
    # HarfBuzz maps the file, so only the glyphs that are drawn take memory.
    index = _SIMPLIFIED_CHINESE if path.suffix == ".ttc" else 0
    return hb.Face(hb.Blob.from_file_path(str(path)), index)


def _faces() -> Iterator[hb.Face]:
    # Newer builds of the colour emoji are vector paintings, which the lettering does not draw.
    return (face for face in map(_face, font_files()) if not face.has_color_paint)


@lru_cache(maxsize=4096)
def face_for(character: str) -> hb.Face | None:
    if unicodedata.category(character) == "Co":
        return None
    return next((face for face in _faces() if covers(face, character)), None)


def covers(face: hb.Face, character: str) -> bool:
    return bool(hb.Font(face).get_nominal_glyph(ord(character)))
