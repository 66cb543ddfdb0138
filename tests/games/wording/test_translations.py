import ast
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import polib
import pytest

from telegram_standin.protocol.markup import parse_html

ROOT = Path(__file__).parents[3]
LOCALES = ["de", "es", "fa", "pt_BR", "ru", "zh_Hans", "zh_Hant"]
PLACEHOLDER = re.compile(r"%\(\w+\)[\d.]*[sdf]|%.|\{\w*\}")
TAG = re.compile(r"<[^>]*>")
COMMAND = re.compile(r"(?<![\w<)])/[a-z]{3,}")


def catalogue(locale, root=ROOT):
    return polib.pofile(str(root / "games/locale" / locale / "LC_MESSAGES/django.po"))


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_the_catalogues_hold_every_marked_string(tmp_path):
    for folder in ("avalon_site", "games", "telegram_bot", "telegram_standin", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "avalon_site.settings"}
    update = [sys.executable, "manage.py", "update_translations"]
    subprocess.run(update, cwd=tmp_path, env=environment, check=True)
    for locale in LOCALES:
        assert [
            entry.msgid for entry in catalogue(locale, tmp_path) if not entry.translated()
        ] == []


def test_no_string_is_marked_inside_an_f_string_where_xgettext_does_not_look():
    hidden = [
        (path.name, call.lineno)
        for folder in ("avalon_site", "games", "telegram_bot")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.FormattedValue)
        for call in ast.walk(node)
        if isinstance(call, ast.Call) and re.fullmatch(r"_|\w*gettext\w*", ast.unparse(call.func))
    ]
    assert hidden == []


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalogue_is_up_to_date(locale):
    source = catalogue(locale)
    compiled = polib.mofile(source.fpath.replace(".po", ".mo"))
    assert {(e.msgctxt, e.msgid): forms(e) for e in compiled} == {
        (e.msgctxt, e.msgid): forms(e) for e in source
    }


@pytest.mark.parametrize("locale", LOCALES)
def test_translations_keep_their_placeholders_markup_and_commands(locale):
    source = catalogue(locale)
    plural_forms = int(re.search(r"nplurals=(\d)", source.metadata["Plural-Forms"])[1])
    for entry in source:
        english = entry.msgid_plural or entry.msgid
        assert len(forms(entry)) == (plural_forms if entry.msgid_plural else 1), english
        for text in forms(entry):
            assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(english)), text
            assert Counter(TAG.findall(text)) == Counter(TAG.findall(english)), text
            assert set(COMMAND.findall(text)) == set(COMMAND.findall(english)), text
            # The bot sends these as markup, so a stray < or & would be refused by Telegram.
            assert "&" not in text or "&" in english, text
            if not any(path.startswith("templates") for path, _line in entry.occurrences):
                assert parse_html(text)


@pytest.mark.parametrize("locale", LOCALES)
def test_what_can_be_the_answer_to_a_press_fits_a_popup(locale):
    answering = re.compile(
        r"refusals|options|durations|games/services/|handlers/(game|personal/(settings|erasure))"
    )
    checked = 0
    for entry in catalogue(locale):
        if any(answering.search(path) for path, _line in entry.occurrences):
            checked += 1
            assert all(len(PLACEHOLDER.sub("x" * 10, text)) <= 185 for text in forms(entry)), entry
    assert checked > 100
