"""Thirty people in a group, and the moves that they and their organiser make every week."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Game
from tests.support.bot.chat import Party
from tests.support.games.leagues import finish
from tests.telegram_bot.leagues.eight_weeks.phone import number
from tests.telegram_bot.leagues.eight_weeks.sums import Played, Sums

ON_TELEGRAM = [
    *("Ada", "Alex (1)", "Alex (2)", "Ben", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugo"),
    *("Iris", "José", "Kai", "Lena", "Milo", "Nia", "Omar", "Pia", "Quin", "Rosa", "Sven"),
    *("Tess", "Uma", "Vic", "Wren", "Yara"),
]
GUESTS = ["Zoë O’Hara", "Gran", "Theo Marsh", "Renée"]
EVERYONE = [*ON_TELEGRAM, *GUESTS]
OPENING = {name: place * 7 % 12 / 2 for place, name in enumerate(EVERYONE)}
# The clocks go forward between the second round and the third.
FIRST = datetime(2027, 3, 18, 19, tzinfo=ZoneInfo("Europe/London"))
HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)


def starts(round):
    return FIRST + (round - 1) * WEEK


def plain(message):
    return re.sub("[\u2060\u2066-\u2069\u200e]", "", message.text)


class League:
    def __init__(self, bot, phone):
        self.bot, self.phone, self.sums = bot, phone, Sums(OPENING)
        self.users = {
            name: bot.tg.user(name.split(" (")[0], username=f"knight_{place}", started=True)
            for place, name in enumerate(ON_TELEGRAM)
        }
        self.organiser = self.users["Ada"]
        self.group = bot.tg.group(
            "Club", [*self.users.values()], admins=[self.organiser], forum=True, bot_is_admin=True
        )
        self.present = [*self.users]

    def listed(self, name):
        """Their name and username in the organiser's old spreadsheet."""
        user = self.users.get(name)
        return f"{user.name};@{user.username}" if user else f"{name};"

    def follow_link(self, user, command):
        answer = self.bot.say(user, user.chat, command)
        self.phone.page.goto(re.search(r"http\S+", answer.text)[0])

    def log_in(self):
        self.follow_link(self.organiser, "/organise")
        self.phone.tap("Log in", within=self.phone.page.get_by_role("button"))

    def wait_until(self, moment):
        self.bot.wait((moment - timezone.now()).total_seconds() + 1)

    def check_in(self, round, *, notice=timedelta(), guests=(), label=lambda name: "Check in"):
        self.wait_until(starts(round) - 2 * DAY - notice)
        self.wait_until(starts(round) - DAY)
        call = self.group.last
        assert f"Check-in is open for Round {round}." in call.text
        for name in self.present:
            self.users[name].press(call, label(name))
        self.log_in()
        self.phone.tap(f"Round {round}")
        if guests:
            self.phone.says("Guests cannot check themselves in.")
            self.phone.tap("Choose who plays")
            for name in guests:
                self.phone.page.get_by_label(f"{name} · guest").tap()
            self.phone.tap("Save")

    def wait_for_draw(self, round, *, notice=timedelta()):
        """Returns a party for each online table, as its players were told in private."""
        known = set(self.group.topics)
        self.wait_until(starts(round) - notice)
        self.bot.wait(2)
        self.phone.page.reload()
        return [self._party(self.group.topics[n]) for n in sorted(set(self.group.topics) - known)]

    def _party(self, topic):
        told = [
            user
            for user in self.users.values()
            if any((each.url or "").endswith(f"/{topic.id}") for each in user.chat.last.buttons)
        ]
        party = Party(self.bot, self.group, told, topic)
        party.game_id = Game.objects.get(topic=topic.id).pk
        return party

    def names(self, users):
        return [name for name, user in self.users.items() if user in users]

    def deal(self, party, *, good_wins):
        """Joins and starts. Returns the game as it is to end, by the roles that each was sent."""
        party.press_all((user, "Join") for user in party.users)
        party.press(party.users[0], "Start game")
        cards = {
            name: next(
                card.text
                for card in reversed(self.users[name].chat.bot_messages)
                if "Your role:" in card.text
            )
            for name in self.names(party.users)
        }
        heros_card = "Your role: Merlin" if good_wins else "You are the assassin"
        good, evil, (hero,) = (
            [name for name, card in cards.items() if words in card]
            for words in ("You are Good", "You are Evil", heros_card)
        )
        return Played(good, evil, good_wins, hero)

    def play(self, parties):
        """Dealt in the chat. Their moves are made by the services, which is quicker."""
        games = []
        for party in parties:
            games.append(self.sums.add(self.deal(party, good_wins=len(self.sums.games) % 3 > 0)))
            finish(party.loaded, hit=not games[-1].good_wins)
        self.bot.settle()
        return games

    def own_row(self, name):
        user = self.users[name]
        table = plain(self.bot.say(user, user.chat, "/standings"))
        row = re.search(rf"^(\d+)\. {re.escape(name)} (\S+) · won (\d+)/(\d+).*👈", table, re.M)
        return int(row[1]), (number(row[2]), int(row[3]), int(row[4]))

    def compare(self, finalists=()):
        """The standings page with the sums. Returns its rows, and stays on it."""
        self.phone.tap("Standings")
        shown = self.phone.standings()
        assert shown == {name: self.sums.row(name) for name in EVERYONE}
        order = [(name in finalists, points, won) for name, (points, won, _of) in shown.items()]
        assert order == sorted(order, reverse=True)
        return shown
