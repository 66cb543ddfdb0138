"""The site as an organiser or a player taps through it."""

import csv

from playwright.sync_api import expect

WIDTH = 360


class Phone:
    def __init__(self, page):
        self.page = page
        page.on("dialog", lambda dialog: dialog.accept())

    def tap(self, *labels, within=None):
        """Links and buttons that lead to another page, which must fit the screen."""
        for label in labels:
            scope = within or self.page.locator(".lg")
            with self.page.expect_navigation():
                scope.get_by_text(label, exact=True).first.tap()
            assert self.page.evaluate("document.documentElement.scrollWidth") == WIDTH

    def says(self, text):
        expect(self.page.get_by_text(text).first).to_be_in_viewport()

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label).first.select_option(label=option)

    def upload(self, label, text):
        """As Excel saves it in western Europe."""
        file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
        self.page.get_by_label(label).set_input_files(file)

    def card(self, heading):
        return self.page.locator("section").filter(
            has=self.page.get_by_role("heading", name=heading)
        )

    def names_at(self, table):
        return self.card(f"Table {table}").locator("li bdi").all_inner_texts()

    def tell_result(self, game):
        """On the form, with the table's players filled in."""
        page = self.page
        for name in game.evil:
            page.get_by_role("button", name=f"{name} Good", exact=True).tap()
        page.get_by_label("Good wins" if game.good_wins else "Evil wins").tap()
        if game.hero:
            role = "merlin" if game.good_wins else "assassin"
            page.get_by_label(f"{game.hero}: Role").select_option(role)
            page.get_by_label("assassin missed" if game.good_wins else "assassin was right").tap()

    def standings(self):
        """Each name's points, games won and games played, best first."""
        rows = [row.split("\t") for row in self.page.locator("tbody tr").all_inner_texts()]
        names = self.page.locator("tbody th a").all_inner_texts()
        return {
            name: (number(row[2]), *map(int, row[3].split("/")))
            for name, row in zip(names, rows, strict=True)
        }

    def download(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="CSV").tap()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        return {r["Player"]: (float(r["Score"]), int(r["Wins"]), int(r["Games"])) for r in rows}


def number(text):
    return float(text.replace("−", "-"))
