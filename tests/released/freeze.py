"""Makes a site with the code as it stands, and freezes it. README.md says when and how."""

import gzip
import json
import re
import subprocess
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path

from django.contrib.auth.models import Permission, User
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from games.leagues.models import EntryRule, EntryState, Hitch, NewsKind, Round, RoundTable, Season
from games.leagues.services import closing, seasons
from games.leagues.services.in_person import verdicts
from games.leagues.services.people import entries, organising
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.typed import Typed
from games.leagues.services.presence.arrivals import arrive
from games.leagues.services.results import corrections
from games.leagues.services.rounds import lifecycle
from games.models import Game, Group, Player
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.deal import Options
from games.services import hooks
from games.services.people import notebooks
from telegram_bot.models import Delivery
from telegram_bot.outbox.kinds import KINDS
from telegram_bot.outbox.messages.game.solo import take_to_table
from tests.released.chats import describe_chats
from tests.released.filling import add_tables_being_filled
from tests.released.playing import button_with, newest_message, next_presses, play, user_in
from tests.released.variants import add_games_with_variants
from tests.support import league_rounds
from tests.support.bot.chat import NAMES, Party
from tests.support.games.in_person import sent_in

HERE = Path(__file__).parent
SENDING = ["sendMessage", "editMessageText", "createForumTopic", "getChatAdministrators"]
MINUTES_WATCHED = 15


class Site:
    def __init__(self, bot):
        self.bot, self.tg, self.games = bot, bot.tg, {}

    def party(self, title, size=5, **options):
        users = [self.tg.user(name) for name in [*NAMES, "Zoë", "亚瑟"][-size:]]
        group = self.tg.group(title, users, admins=users[:1], bot_is_admin=True, **options)
        return Party(self.bot, group, users)

    def game(self, name, phase, *, turn=25 * 60, party=None, presses=0, **options):
        party = party or self.party(name)
        party.start(setup=Setup(options=Options(**options), turn_seconds=turn))
        self.games[name] = party.game_id
        play(self.bot, [party.game_id], until=phase)
        self.press(party, presses)
        return party

    def press(self, party, count=None):
        for seat, words in next_presses(party.loaded)[:count]:
            message = newest_message(self.tg, party.loaded.game)
            user_in(self.tg, seat).press(message, button_with(words, message.buttons).text)
        self.bot.settle()

    def league(self, name, size=5, **options):
        party = self.party(name, size, **options)
        party.say(party.users[0], f"/league new {name}")
        return party, Season.objects.get(league__name=name)

    def round(self, party, season):
        round = Round(season=season, closes_at=timezone.now() + timedelta(days=7), table_size=5)
        lifecycle.open_round(round)
        self.bot.settle()
        party.press_all((user, "Check in") for user in party.users)
        return round

    def add_history(self):
        admin = User.objects.create_superuser("admin", password="frozen")
        User.objects.create_user("reader").user_permissions.add(Permission.objects.first())
        call_command("import_games", HERE.parent / "games/records/format-1.jsonl", source="club")
        party, season = self.league("Finished")
        self.game("finished", None, party=party)
        player = Player.objects.get(telegram_id=party.users[1].id)
        corrections.adjust(season, player, Decimal("-1.5"), reason="Late", by=admin)
        party.say(party.users[4], "/forgetme")
        self.bot.press(party.users[4], party.group.last, party.group.last.labels[0])
        party.open().say(party.users[0], "/cancel")
        self.game("cancelled", Phase.VOTE, party=party)
        for user in party.users:
            party.say(user, "/cancel")

    def add_round(self):
        """One table has finished, and the other plays on in its topic."""
        party, season = self.league("Winter Cup", 10, forum=True)
        round = self.round(party, season)
        lifecycle.draw(round)
        lifecycle.publish(round)
        self.bot.wait(2)
        self.bot.wait(2)
        for table, until in zip(round.tables.all(), (None, Phase.VOTE), strict=True):
            for check_in in table.check_ins.all():
                user_in(self.tg, check_in).press(newest_message(self.tg, table.game), "Join")
            self.bot.wait(5)
            play(self.bot, [table.game_id], until)
        self.games["league"] = RoundTable.objects.get(round=round, number=2).game_id

    def add_live_games(self):
        self.games["lobby"] = self.party("lobby").open().game_id
        self.game("propose", Phase.PROPOSE, presses=1)
        self.game("vote", Phase.VOTE, presses=3)
        self.game("quest", Phase.QUEST, presses=1)
        self.game("excalibur", Phase.EXCALIBUR, excalibur=True)
        self.game("lady", Phase.LADY, lady=True)
        self.game("assassin", Phase.ASSASSIN)
        self.game("slow", Phase.VOTE, turn=12 * 3600)
        party = self.game("paused", Phase.VOTE)
        party.say(party.users[0], "/pause")
        party = self.party("topic", forum=True)
        party.topic = party.group.create_topic("Games")
        self.game("topic", Phase.QUEST, party=party)
        party = self.game("offered", Phase.VOTE)
        party.say(party.users[4], "/leave")
        self.bot.wait(5)
        (spare := self.tg.user("Kai")).join(party.group)
        party.press(spare, "Sit in for")
        self.bot.say(alone := self.tg.user("Uma"), alone.chat, "/newgame")
        self.games["computers"] = Game.objects.latest("pk").pk
        play(self.bot, [self.games["computers"]], until=Phase.VOTE)

    def add_game_at_table(self):
        """Its player has left notes there."""
        self.bot.say(alone := self.tg.user("Val"), alone.chat, "/newgame")
        self.games["at the table"] = game_id = Game.objects.latest("pk").pk
        play(self.bot, [game_id], until=Phase.VOTE)
        with transaction.atomic():
            take_to_table(alone.id)
        loaded = LoadedGame.read(game_id)
        notebooks.set_mark(loaded, loaded.people[0], 0, "suspect")
        notebooks.write_text(loaded.people[0], "Kay is\ntoo quiet", instead_of="")
        self.bot.settle()

    def game_with_unsent_seat_news(self):
        """Three players' chats fail, as one returns, one is put out and one loses their seat."""
        bot, tg = self.bot, self.tg
        party = self.party("seats", 6)
        admin = party.users.pop(0)
        self.game("seats", Phase.VOTE, party=party)
        replaced, thrown_out, forgetting = party.users[1:4]
        bot.press(forgetting, bot.say(forgetting, forgetting.chat, "/forgetme"), "Forget me")
        for user in (replaced, thrown_out, forgetting):
            tg.fail(502, "sendMessage", chat=user.chat, probability=1)
        bot.wait(5)
        party.press(forgetting, "I'm back")
        party.group.remove(replaced, by=admin)
        bot.wait(5)
        (spare := tg.user("Lou")).join(party.group)
        party.press(spare, "Sit in for")
        party.group.remove(thrown_out, by=party.users[0])
        bot.wait(5)
        return party

    def queue_edits_of_prompts(self):
        """A player's edits fail, and hold up whatever else their chat is to get."""
        party = self.game("prompts unedited", Phase.PROPOSE, turn=3600)
        leader, role = party.leader, party.leader.chat.bot_messages[0]
        edits = ["editMessageText", "editMessageReplyMarkup"]
        self.tg.fail(502, edits, chat=leader.chat, probability=1)
        self.bot.say(leader, leader.chat, "/status")
        leader.press_data(role, f"vote:{party.game_id}:0:1")
        leader.say(leader.chat, "/status")
        self.bot.settle()

    def add_queued_messages(self):
        """Telegram fails, a method at a time, so that a message of every kind is left waiting."""
        bot, tg = self.bot, self.tg
        reseating = self.game_with_unsent_seat_news()
        unpinned = self.game("unpinned", Phase.ASSASSIN, turn=3600)
        ending = self.game("picture", Phase.ASSASSIN, turn=3600)
        prompted = self.game("prompts unsent", Phase.PROPOSE, turn=3600)
        claiming = bot.say(prompted.users[1], prompted.users[1].chat, "/claim")
        inspecting = self.game("step unsent", Phase.LADY, lady=True)
        dealing, asking = self.party("roles unsent").open(), self.party("Asking")
        self.games["roles unsent"] = dealing.game_id
        opening = self.party("Opening")
        opening.say(opening.users[0], "/settings replays on")
        setting_up = self.party("Setting up").open()
        self.games["setting up"] = setting_up.game_id
        setting_up.press(setting_up.users[0], "Setup")
        drawing, spring = self.league("Spring Cup", forum=True)
        counting, summer = self.league("Summer Cup")
        entering, autumn = self.league("Autumn Cup")
        undoing, undone = self.league("Undone")
        undoing.start().play_out()
        self.round(undoing, undone)
        drawn, _called = self.round(drawing, spring), self.round(counting, summer)
        self.queue_edits_of_prompts()
        bot.wait(20)

        tg.fail(502, "unpinChatMessage", chat=unpinned.group, probability=1)
        self.press(unpinned)
        bot.wait(5)
        tg.fail(502, "sendPhoto", probability=1)
        tg.fail(502, "sendMessage", chat=ending.users[0].chat, probability=1)
        self.press(ending)
        for user in prompted.users:
            tg.fail(502, "sendMessage", chat=user.chat, probability=1)
        self.press(prompted)
        tg.fail(502, "sendMessage", chat=counting.users[0].chat, probability=1)
        insult = counting.users[2].say(counting.group, "Boo")
        counting.say(counting.users[1], "/report", reply_to=insult)

        tg.fail(502, SENDING, probability=1)
        self.press(inspecting)
        self.press(dealing)
        setting_up.press(setting_up.users[0], "Setup")
        bot.press(prompted.users[1], claiming, "Merlin")
        prompted.say(prompted.users[0], "/status")
        prompted.say(prompted.users[0], "/history")
        bot.say(prompted.users[0], prompted.users[0].chat, "/history")
        bot.say(ending.users[0], ending.users[0].chat, "/review")
        asking.say(asking.users[0], "/league new Asked For")
        asking.say(asking.users[1], "/help")
        # The lookup of a member waits behind that of the admins, which fails.
        hooks.ask_for_admins(Group.objects.get(chat_id=opening.group.id))
        opening.say(opening.users[2], "/newgame")
        hooks.ask_for_admins(prompted.loaded.game.group)
        for command in ("/games", "/organise", "/dashboard", "/result"):
            bot.say(drawing.users[0], drawing.users[0].chat, command)
        lifecycle.draw(drawn)
        lifecycle.publish(drawn)
        counting.users[0].press(counting.message, counting.message.labels[1])
        autumn.entry = EntryRule.APPROVAL
        admin = User.objects.get(username="admin")
        seasons.save_season(autumn, by=admin)
        first, second = Player.objects.filter(telegram_id__in=[u.id for u in drawing.users[1:3]])
        entries.enter(autumn, first)
        entries.decide(autumn, second, EntryState.ENTERED)
        organising.add_organiser(autumn.league, second)
        at_the_pub = [second, "Una", "Vic", "Wes", "Xan"]
        sent_in(autumn, at_the_pub)
        verdicts.decline(
            sent_in(autumn, at_the_pub[::-1], by=second),
            reason="A friendly",
            by=User.objects.get(username="admin"),
        )
        make_guests(autumn.league, [Typed(first.name)])
        arrive(autumn.league, first)
        lifecycle.open_round(Round(season=autumn, closes_at=drawn.closes_at))
        closing.close_season(Season.objects.get(league__name="Finished"), by=admin)
        self.take_things_back(by=admin)
        entering.users[1].say(entering.group, "/standings")
        reseating.users[0].press(reseating.message, "Accept Lou")
        reseating.group.admit(reseating.users[2])
        tg.group("New", entering.users, with_bot=False).add_bot(entering.users[0])
        self.party("Upgraded").group.upgrade()
        bot.settle()

    def take_things_back(self, by):
        season = Season.objects.get(league__name="Undone")
        round = season.rounds.get()
        corrections.set_voided(season.results.get(), True, reason="Peeked", by=by)
        lifecycle.change_round(round, **league_rounds.at_the_pub())
        lifecycle.call_off(round, Hitch.TOO_FEW)
        lifecycle.tell(round, NewsKind.HITCH)
        closing.close_season(season, by=by)
        closing.reopen_season(season, reason="Too soon", by=by)


def database_as_sql():
    if connection.vendor == "sqlite":
        return "\n".join(connection.connection.iterdump())
    address = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**connection.settings_dict)
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", address]
    # Lines that start with a backslash are for psql.
    return re.sub(r"(?m)^\\.*", "", subprocess.check_output(command, text=True))


def make_site(bot):
    site = Site(bot)
    site.add_history()
    site.add_round()
    site.add_live_games()
    site.add_game_at_table()
    add_games_with_variants(site)
    add_tables_being_filled(site)
    site.add_queued_messages()
    return site


def kinds_not_queued():
    return {kind.tag for kind in KINDS} - set(Delivery.objects.values_list("kind", flat=True))


def test_freeze(bot):
    site = make_site(bot)
    assert not kinds_not_queued()

    folder = HERE / version("avalon-bot") / connection.vendor
    folder.mkdir(parents=True)
    (folder / "database.sql.gz").write_bytes(gzip.compress(database_as_sql().encode()))
    call_command("backup", str(folder / "site.backup"))
    frozen = {"at": timezone.now().isoformat(), "games": site.games, **describe_chats(bot.tg)}

    # What this release goes on to send is what later ones must.
    bot.tg.heal()
    before = len(bot.tg.calls)
    bot.wait(minutes=MINUTES_WATCHED)
    calls = Counter((call.chat_id, call.method) for call in bot.tg.calls[before:] if call.chat_id)
    frozen["then"] = {"minutes": MINUTES_WATCHED, "calls": [[*k, n] for k, n in calls.items()]}
    (folder / "chats.json.gz").write_bytes(gzip.compress(json.dumps(frozen).encode()))
