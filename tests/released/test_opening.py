"""What a released version stored opens whole, and its games go on."""

import gzip
from collections import Counter

import msgspec
from django.apps import apps
from django.urls import reverse

from games.jobs.queuing import queue_needed
from games.jobs.running import run_jobs
from games.leagues.models import Attendance, Credit, League, Round
from games.leagues.services.standings import standings_of
from games.models import Game, Proposal, Quest, Status, UnwrittenHistory
from games.models.game import LIVE
from games.models.loaded_game import LoadedGame
from games.rules.deal import MIN_PLAYERS
from games.stats.collection import awards_by_player
from games.stats.models import GameSummary, SeatSummary
from telegram_bot.models import Delivery
from tests.released.playing import button_with, newest_message, next_presses, play, user_in

# Migrations may rework these. The other tests show that they still do their job.
WORKING_TABLES = ("telegram_bot_", "games_heartbeat")
MOVED_TABLES = {"leagues_account": "access_account"}
RENAMED_MODELS = {"lane": "chatstate", "telling": "toldsofar", "place": "checkin"}
RENAMED_COLUMNS = {"smallest_table": "fewest_players", "largest_table": "most_players"}
# A restore has each live game told again.
RETOLD = ("announcements", "changed_at", "edition", "earlier_editions", "revision")
STEP_NOT_IN_CHAT = ("step unsent", "roles unsent")


def stored_rows(backup):
    heading, *parts = map(msgspec.json.decode, gzip.decompress(backup.read_bytes()).splitlines())
    for part in parts:
        for row in part.get("rows", ()):
            yield part["table"], dict(zip(heading["columns"][part["table"]], row, strict=True))


def credits_as_released(result):
    columns = (
        *("player", "is_good", "won", "weight", "win_points", "bonus", "timeout_penalty"),
        *("walk_out_penalty", "rating", "rating_change", "rated_games"),
    )
    return list(map(list, Credit.objects.filter(result=result).values_list(*columns)))


def test_nothing_is_lost(frozen, client):
    models = {each._meta.db_table: each for each in apps.get_models(include_auto_created=True)}
    counts = Counter()
    for table, row in stored_rows(frozen["backup"]):
        counts[table] += 1
        if table == "games_group" and abs(row["chat_id"] or 0) >= 2**62:
            # It stood for no chat.
            row["chat_id"] = None
        if table == "django_content_type":
            row["model"] = RENAMED_MODELS.get(row["model"], row["model"])
        if not table.startswith(WORKING_TABLES):
            then = {RENAMED_COLUMNS.get(c, c): value for c, value in row.items() if c not in RETOLD}
            if "credits" in then:
                assert credits_as_released(row["id"]) == msgspec.json.decode(then.pop("credits"))
            app, _, name = MOVED_TABLES.get(table, table).partition("_")
            model = models[f"{app}_{RENAMED_MODELS.get(name, name)}"]
            key = {field.attname: row[field.attname] for field in model._meta.pk_fields}
            now = model._base_manager.values(*then).get(**key)
            assert msgspec.json.decode(msgspec.json.encode(now)) == then
    assert Delivery.objects.count() == counts["telegram_bot_delivery"]

    client.post(reverse("admin:login"), {"username": "admin", "password": "frozen"})
    finished = Game.objects.filter(status=Status.FINISHED)
    for address in (
        reverse("admin:index"),
        *(reverse("admin:games_game_change", args=[game.pk]) for game in Game.objects.all()),
        *(reverse("replay", args=[game.replay_token]) for game in finished.filter(source="")),
        *(reverse("league", args=[league.token]) for league in League.objects.all()),
    ):
        assert client.get(address, follow=True).status_code == 200, address
    assert "_auth_user_id" in client.session


def test_the_games_that_had_ended_get_their_quests_and_awards(frozen, release):
    summaries = GameSummary.objects.all()
    assert summaries
    # Later releases write them as a game ends.
    assert UnwrittenHistory.objects.count() == (len(summaries) if release.name == "0.1.0" else 0)
    queue_needed()
    run_jobs()
    assert not UnwrittenHistory.objects.exists()
    played = Quest.objects.exclude(succeeded=None)
    assert played.count() == sum(summary.quests for summary in summaries)
    assert Proposal.objects.count() == sum(summary.proposals for summary in summaries)
    ended = LoadedGame.read_all(Game.objects.exclude(summary=None))
    given = {(each.game.pk, *award) for each in ended for award in awards_by_player(each).items()}
    kept = SeatSummary.objects.exclude(award="").values_list("game", "player", "award")
    assert set(kept) == given != set()


def test_the_queued_messages_go_out(frozen, bot):
    bot.wait(minutes=frozen["then"]["minutes"])

    made = Counter((call.chat_id, call.method) for call in bot.tg.calls if not call.error)
    # Edits and pins give way to a newer message, and computers play as they please.
    by_chance = Game.objects.get(pk=frozen["games"]["computers"]).group.chat_id
    owed = Counter(
        {
            (chat, method): count
            for chat, method, count in frozen["then"]["calls"]
            if method.startswith(("send", "create", "unpin")) and chat != by_chance
        }
    )
    assert owed - made == {}
    assert League.objects.filter(name="Asked For").exists()
    assert not Delivery.objects.filter(failures__gt=0).exists()


def test_a_lobby_is_set_up_from_the_buttons_in_the_chat(frozen, bot):
    before = LoadedGame.read(frozen["games"]["lobby"])
    lobby, host = newest_message(bot.tg, before.game), user_in(bot.tg, before.seats[0])
    for label in ("Add computer", "Live", "Setup"):
        host.press(lobby, label)
    bot.wait(5)
    bot.press(host, host.chat.last, "Lady of the Lake")
    after = LoadedGame.read(before.game.pk)
    assert (len(after.seats), after.setup.is_slow, after.setup.options.lady) == (6, False, True)


def test_every_live_game_is_played_to_its_end_from_the_buttons_in_the_chat(frozen, bot):
    tg, games = bot.tg, frozen["games"]
    live = {
        name: loaded for name, pk in games.items() if (loaded := LoadedGame.read(pk)).game.is_live
    }
    others = LoadedGame.read_all(
        Game.objects.filter(status__in=LIVE).exclude(pk__in=games.values())
    )
    assert live
    assert all(len(loaded.seats) < MIN_PLAYERS for loaded in others), "Only these cannot start."
    shown = {name: loaded for name, loaded in live.items() if name not in STEP_NOT_IN_CHAT}
    messages = {name: newest_message(tg, loaded.game) for name, loaded in shown.items()}
    buttons = {message: message.buttons for message in messages.values()}

    def press(seat, message, words):
        data = button_with(words, buttons.get(message) or message.buttons).callback_data
        return user_in(tg, seat).press_data(message, data)

    press(live["paused"].seats[0], messages["paused"], ["Resume"])
    stayer = next(seat for seat in live["offered"].seats if not seat.vacancy)
    press(stayer, messages["offered"], ["Accept Kai"])
    for name, loaded in shown.items():
        for seat, words in next_presses(loaded):
            press(seat, user_in(tg, seat).chat.last if name == "slow" else messages[name], words)
    bot.settle()
    (kai,) = (seat for seat in LoadedGame.read(games["offered"]).seats if seat.name == "Kai")
    press(kai, messages["offered"], ["Approve"])
    bot.wait(30)

    assert [name for name in shown if LoadedGame.read(games[name]).step <= shown[name].step] == []
    play(bot, games.values())
    assert {LoadedGame.read(games[name]).game.status for name in live} == {Status.FINISHED}
    round = Round.objects.get(tables__game=games["league"])
    assert [check_in.attendance for check_in in round.check_ins.all()] == [Attendance.PLAYED] * 10
    assert round.season.results.filter(why_not="", round_table__round=round).count() == 2
    assert len(standings_of(round.season)) == 10
