"""Uploading a spreadsheet, and using its preview as a browser would."""

import re
from html import unescape
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags
from openpyxl import Workbook

from games.jobs.running import run_jobs
from games.leagues.admin.page import season_url

_FIELD = re.compile(
    r'<label for[^>]*>(.*?)</label>.*?<select[^>]* name="(.*?)"(.*?)</select>', re.S
)
_OPTION = re.compile(r'<option value="(.*?)"( selected)?>(.*?)</option>')


def xlsx(*rows, change=lambda book: None):
    book, saved = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(saved)
    return saved.getvalue()


class SheetUpload:
    def __init__(self, client, season, kind, content):
        file = SimpleUploadedFile("a", content.encode() if isinstance(content, str) else content)
        sent = {"do": "save", "kind": kind, "file": file}
        self.client = client
        self.page = client.post(season_url(season, "upload_sheet"), sent, follow=True)
        self.address = self.page.request["PATH_INFO"]

    @property
    def text(self):
        """Of the page, without what its lists offer."""
        page = re.sub(r"<(select|script|style).*?</\1>", "", self.page.text, flags=re.S)
        return " ".join(unescape(strip_tags(page)).split())

    @property
    def form(self):
        sent = {"shown": re.search(r'name="shown" value="(.*?)"', self.page.text)[1]}
        for _label, name, options in self._fields():
            sent[name] = next((value for value, is_on, _text in options if is_on), options[0][0])
        return sent

    def choose(self, label, option):
        """In the first list whose label has those words, the first option that has these."""
        name, options = next((name, some) for text, name, some in self._fields() if label in text)
        value = next(value for value, _is_on, text in options if option in unescape(text))
        self.page = self.client.post(self.address, self.form | {name: value})
        return self

    def confirm(self):
        self.page = self.client.post(self.address, self.form | {"do": "confirm"}, follow=True)
        if "/job/" in (address := self.page.request["PATH_INFO"]):
            run_jobs()
            self.page = self.client.get(address)
        return self

    def _fields(self):
        form = self.page.text.partition('<form id="preview"')[2]
        for label, name, options in _FIELD.findall(form):
            yield unescape(strip_tags(label)), name, _OPTION.findall(options)


def through_preview(client, season, kind, content):
    """The last page's text, once the preview is confirmed if it can be."""
    sheet = SheetUpload(client, season, kind, content)
    return (sheet.confirm() if 'value="confirm"' in sheet.page.text else sheet).text
