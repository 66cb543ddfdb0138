"""A whole season, through the bot and a real browser, against sums made here."""

import csv
import re
from collections import Counter, defaultdict
from random import Random

import pytest
from playwright.sync_api import expect

from games.leagues.services.rounds import lifecycle
from games.models import Game
from tests.support.bot.chat import Party
from tests.support.browser import browser, page, page_options  # noqa: F401

NAMES = [
    *("Ada", "Ben", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugo", "Iris", "Jude", "Kai", "Lena"),
    *("Milo", "Nia", "Omar", "Pia", "Quin", "Rosa", "Sven", "Tess", "Uma", "Vic", "Wren"),
]
GOOD_WIN = {5: 11, 6: 11, 7: 11, 8: 12}
EVIL_WIN = {5: 9, 6: 9, 7: 9, 8: 8}


class Season:
    """Plays the season, and keeps its own score by the published rules."""

    def __init__(self, bot, page):  # noqa: F811
        self.bot, self.page = bot, page
        self.users = {n: bot.tg.user(n, username=f"{n.lower()}_tg", started=True) for n in NAMES}
        self.everyone = list(self.users.values())
        self.group = bot.tg.group(
            "Club", self.everyone, admins=self.everyone[:1], forum=True, bot_is_admin=True
        )
        self.points, self.wins, self.games = defaultdict(float), Counter(), Counter()

    def click(self, label):
        self.page.locator(".lg").get_by_text(label, exact=True).first.click()
        self.page.wait_for_load_state()

    def publish(self):
        """Returns a party for each table, as the players were told in private."""
        known = set(self.group.topics)
        self.click("Publish")
        self.bot.wait(2)
        self.bot.wait(2)
        parties = []
        for topic in (self.group.topics[n] for n in sorted(set(self.group.topics) - known)):
            told = [
                user
                for user in self.everyone
                if any((b.url or "").endswith(f"/{topic.id}") for b in user.chat.last.buttons)
            ]
            party = Party(self.bot, self.group, told, topic)
            party.game_id = Game.objects.get(topic=topic.id).pk
            parties.append(party)
        return parties

    def round(self, players):
        self.click("Overview")
        self.click("New round")
        self.click("Open check-in")
        self.bot.settle()
        call = self.group.last
        for user in players:
            user.press(call, "Check in")
        self.bot.settle()
        self.click("Draw the tables")
        return self.publish()

    def start(self, party):
        party.press_all((user, "Join") for user in party.users)
        party.press(party.users[0], "Start game")
        assert party.topic.name in party.users[0].chat.last.text.replace("\N{WORD JOINER}", "")

    def finish(self, party, *, good_wins, share=None):
        party.play_out(good_wins=good_wins)
        size = len(party.seated)
        for user in party.seated:
            self.games[user.name] += 1
        for user in party.good if good_wins else party.evil:
            win = (GOOD_WIN if good_wins else EVIL_WIN)[size]
            self.points[user.name] += round(win * (share or {}).get(user, 1), 1)
            self.wins[user.name] += 1
        self.points[(party.with_role("merlin") if good_wins else party.assassin).name] += 1

    def shown(self):
        """The standings page: name, points and games won, best first."""
        self.click("Standings")
        rows = [
            (row.get_by_role("link").inner_text(), *row.locator("td").all_inner_texts()[1:3])
            for row in self.page.locator("tbody tr").all()
        ]
        return [(name, float(points.replace("−", "-")), won) for name, points, won in rows]

    def check(self, shown, finalists=()):
        assert {name: (points, won) for name, points, won in shown} == {
            name: (pytest.approx(self.points[name]), f"{self.wins[name]}/{self.games[name]}")
            for name in NAMES
        }
        order = [(n in finalists, round(self.points[n], 1), self.wins[n]) for n, *_rest in shown]
        assert order == sorted(order, reverse=True)


def test_a_season_of_23_players_over_three_rounds_and_a_final(
    bot,
    page,  # noqa: F811
    live_server,
    settings,
    monkeypatch,
):
    settings.PUBLIC_URL = live_server.url
    monkeypatch.setattr(lifecycle, "chance", Random(0))
    season = Season(bot, page)
    ada, everyone, click = season.everyone[0], season.everyone, season.click

    bot.say(ada, season.group, "/league new Winter Cup")
    page.goto(re.search(r"http\S+", bot.say(ada, ada.chat, "/organise").text)[0])
    page.get_by_role("button", name="Log in").click()
    click("Rules")
    page.get_by_label("Entry", exact=True).select_option("approval")
    click("Save")
    bot.settle()
    call = season.group.last
    assert all("approval" in bot.press(user, call, "Enter") for user in everyone[20:])
    click("Players")
    roster = "Winter Cup\n\nName;Telegram\n" + "".join(f"{n};@{n}_TG\n" for n in NAMES[:20])
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": roster.encode()}
    page.get_by_label("File of people").set_input_files(file)
    click("Preview the import")
    click("Enter 20 people")
    click("Approve all 3")

    # Round 1: someone never comes to their table.
    first, *others = tables = season.round(everyone)
    assert [len(party.users) for party in tables] == [8, 8, 7]
    no_show = first.users.pop()
    first.press_all((user, "Join") for user in first.users)
    assert "waits until everyone" in first.press(first.users[0], "Start game")
    for party, good_wins in zip(others, (True, False), strict=True):
        season.start(party)
        season.finish(party, good_wins=good_wins)
    page.reload()
    expect(page.get_by_text(f"Waiting for {no_show.name}")).to_be_visible()
    bot.wait(days=1, minutes=1)
    first.press(first.users[0], "Start game")
    season.finish(first, good_wins=True)
    season.points[no_show.name] -= 3

    # Round 2: a Servant leaves after one quest of a ten-step game, and someone steps in.
    spare = everyone[-1]
    first, *others = season.round(everyone[:-1])
    season.start(first)
    first.quest()
    quitter = first.with_role("servant")
    first.say(quitter, "/leave")
    first.press(spare, f"Sit in for {quitter.name}")
    first.press(first.assassin, f"Accept {spare.name}")
    first.users.append(spare)
    season.finish(first, good_wins=True, share={spare: 0.7})
    season.points[quitter.name] += round(0.3 * GOOD_WIN[8], 1) - 5
    season.games[quitter.name] += 1
    for party, good_wins in zip(others, (False, True), strict=True):
        season.start(party)
        season.finish(party, good_wins=good_wins)

    # Round 3: one table's game is voided.
    first, *others = season.round(everyone)
    for party, good_wins in zip(others, (True, False), strict=True):
        season.start(party)
        season.finish(party, good_wins=good_wins)
    season.start(first)
    first.play_out()
    click("Games")
    click("Void")
    page.get_by_label("Reason").fill("A phone was passed round")
    click("Void this game")
    expect(page.get_by_text("A phone was passed round")).to_be_visible()
    before_the_final = season.shown()
    season.check(before_the_final)

    click("Organise")
    click("Hold the final")
    page.get_by_label("Finalists").select_option("5")
    click("Seat the finalists")
    (final,) = season.publish()
    finalists = {user.name for user in final.users}
    assert finalists == {name for name, *_rest in before_the_final[:5]}
    season.start(final)
    season.finish(final, good_wins=False)

    click("Overview")
    click("Close the season…")
    click("Close and announce the winners")
    bot.settle()
    shown = season.shown()
    season.check(shown, finalists)
    assert f"🥇 {shown[0][0]} {shown[0][1]:g}" in season.group.last.text
    last = season.users[shown[-1][0]]
    assert re.search(f"…\n2\\d. {last.name} .*👈", bot.say(last, season.group, "/standings").text)

    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    exported = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["Player"], float(row["Score"])) for row in exported] == [r[:2] for r in shown]
    page.get_by_role("link", name=spare.name).click()
    expect(page.get_by_text("70% of the game")).to_be_visible()
    page.get_by_role("link", name="Round 2, table 1").click()
    expect(page.get_by_text("Merlin").first).to_be_attached()
