"""A group's admin logs in from the chat, and sees the group for as long as Telegram says so."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from games.access.models import Account, Adminship
from games.admin.parts import exports
from games.jobs.running import run_jobs
from games.models import Job, JobState

NO_GROUP = "I know of no group"


@pytest.fixture
def party(bot):
    return bot.party(bot_is_admin=True).open()


def enter(message):
    client = Client()
    assert client.post(re.search(r"/enter/\S+", message.text)[0]).status_code == 302
    return client


def log_in(party):
    party.say(party.users[0], "/dashboard")
    party.bot.wait(1)
    return enter(party.users[0].chat.last)


def ask_in_private(bot, user, text="/dashboard"):
    bot.say(user, user.chat, text)
    bot.wait(1)
    return user.chat.last


def game_page(client, party):
    return client.get(f"/admin/games/game/{party.game_id}/change/")


def test_the_link_goes_only_to_the_private_chat_and_opens_only_their_group(bot, party):
    other = bot.party(names=["Una", "Vic"]).open()
    client = log_in(party)
    assert "in private" in party.group.last.text
    assert not any("/enter/" in each.text for each in party.group.bot_messages)
    assert "PUBLIC_URL" in party.users[0].chat.last.text
    assert [game_page(client, each).status_code for each in (party, other)] == [200, 404]
    assert client.post(f"/admin/games/game/{party.game_id}/do/cancel/").status_code == 403


def test_in_private_it_asks_about_the_groups_that_they_play_in(bot, party):
    assert game_page(enter(ask_in_private(bot, party.users[0])), party).status_code == 200


def test_a_member_gets_no_link_and_no_account(bot, party):
    bob = party.users[1]
    assert "Only a group admin" in party.say(bob, "/dashboard").text
    for text in ("/dashboard", f"/start dashboard-{party.loaded.game.group_id}"):
        assert NO_GROUP in ask_in_private(bot, bob, text).text
    assert not User.objects.exists()


def test_nobody_can_keep_the_bot_asking(bot, party, settings):
    settings.TELEGRAM_GROUP_CALLS_PER_MINUTE = 20
    answers = [ask_in_private(bot, party.users[1]).text for _ in range(4)]
    assert ["Not so often" in each for each in answers] == [False, False, False, True]


@pytest.mark.parametrize("anonymously", [False, True])
def test_an_admin_to_whom_the_bot_cannot_write_gets_a_button(bot, party, anonymously):
    zoe = bot.tg.user("Zoe", started=False)
    party.group.set_status(zoe, "administrator")
    (button,) = party.say(zoe, "/dashboard", anonymously=anonymously).buttons
    link = ask_in_private(bot, zoe, "/start " + button.url.partition("start=")[2])
    assert game_page(enter(link), party).status_code == 200


def test_organise_gives_the_same_account_and_their_whole_history(bot, party):
    ann = party.users[0]
    party.say(ann, "/cancel")
    bot.wait(5)
    party.say(ann, "/league new Knights")
    assert game_page(enter(ask_in_private(bot, ann, "/organise")), party).status_code == 200
    log_in(party)
    assert Account.objects.count() == 1


@pytest.mark.parametrize(
    "end",
    [
        lambda group, ann: group.set_status(ann, "member"),
        lambda group, ann: group.remove(ann),
        lambda group, ann: group.remove_bot(),
    ],
    ids=["demoted", "gone", "bot removed"],
)
def test_sight_ends_as_soon_as_telegram_tells(bot, party, end):
    client = log_in(party)
    end(party.group, party.users[0])
    bot.settle()
    assert game_page(client, party).status_code == 404
    assert "You administer no group now" in client.get("/admin/").text


def test_a_promotion_counts_at_once_and_only_those_with_accounts_are_stored(bot, party):
    client = log_in(party)
    for status in ("member", "administrator"):
        for user in party.users[:2]:
            party.group.set_status(user, status)
    bot.settle()
    assert game_page(client, party).status_code == 200
    assert Adminship.objects.count() == 1


def test_a_bot_that_is_told_nothing_finds_out_within_minutes(bot):
    party = bot.party(bot_is_admin=False).open()
    client = log_in(party)
    assert game_page(client, party).status_code == 200
    party.group.set_status(party.users[0], "member")
    bot.wait(minutes=3, seconds=1)
    assert game_page(client, party).status_code == 404


def test_an_old_confirmation_grants_nothing_and_the_page_recovers_by_itself(bot, party):
    client = log_in(party)
    bot.wait(minutes=11)
    page = game_page(client, party)
    assert (page.status_code, page["Refresh"]) == (403, "2")
    assert "Checking with Telegram" in page.text
    assert "Friends" not in page.text
    bot.settle()
    assert game_page(client, party).status_code == 200


def test_an_organiser_keeps_their_league_while_the_bot_is_down(bot, party):
    party.say(party.users[0], "/cancel")
    bot.wait(5)
    party.say(party.users[0], "/league new Knights")
    client = log_in(party)
    bot.be_down(minutes=11)
    page = client.get("/admin/leagues/league/").text
    assert "Knights" in page
    assert "you may see fewer games" in page
    assert "Checking with Telegram" in game_page(client, party).text


def test_after_a_restore_everyone_is_asked_about_again(bot, party, tmp_path):
    client = log_in(party)
    call_command("backup", str(tmp_path / "saved"))
    call_command("restore", str(tmp_path / "saved"), replace=True)
    assert game_page(client, party).status_code == 403
    bot.settle()
    assert game_page(client, party).status_code == 200


def test_setting_the_clock_back_does_not_lengthen_a_confirmation(bot, party):
    client = log_in(party)
    bot.clock.shift(timedelta(hours=-2))
    bot.settle()
    bot.be_down(minutes=11)
    assert game_page(client, party).status_code == 403


def test_sight_survives_a_supergroup_upgrade(bot):
    party = bot.party(supergroup=False).open()
    client = log_in(party)
    game_page(client, party)
    party.group.upgrade()
    for _ in range(4):
        bot.wait(minutes=3, seconds=1)
    assert game_page(client, party).status_code == 200


def test_a_demoted_admins_exports_are_neither_made_nor_given(bot, party):
    client = log_in(party)
    with mock.patch.object(exports, "SHORT_LIST", 0):
        finished = client.get("/admin/games/game/export.csv").url
        run_jobs()
        client.get("/admin/games/player/export.csv")
    assert client.get(finished.replace("change", "download")).status_code == 200
    party.group.set_status(party.users[0], "member")
    bot.settle()
    run_jobs()
    assert client.get(finished.replace("change", "download")).status_code == 404
    assert Job.objects.latest("pk").state == JobState.FAILED


def test_forgetme_ends_the_account(bot, party):
    client, ann = log_in(party), party.users[0]
    question = bot.say(ann, ann.chat, "/forgetme")
    bot.press(ann, question, question.labels[0])
    assert (User.objects.count(), Adminship.objects.count()) == (0, 0)
    assert game_page(client, party).status_code == 302
