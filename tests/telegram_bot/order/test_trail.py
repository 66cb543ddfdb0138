"""What an admin reads afterwards of a game that was played in the chat."""

import re

import pytest
from django.db import transaction
from django.utils.html import strip_tags

from games.leagues.services.people.organising import found_league, organiser_account
from games.models import Game, Kick, Notice, StepLink
from games.services import moderation
from tests.support.games.sight import admin_of, client_of
from tests.support.games.stored import make_player


def admins_client(party):
    return client_of(admin_of(party.loaded.game.group))


def trail(party, client=None):
    page = (client or admins_client(party)).get(f"/admin/games/game/{party.game_id}/change/")
    return [strip_tags(entry.text) for entry in page.context["trail"]]


def logs(party, view="all"):
    address = f"/admin/games/game/{party.game_id}/replay/?view={view}"
    return [shown.it for shown in admins_client(party).get(address).context["logs"]]


def moves_in(log):
    return [re.sub("[\u2066-\u2069]", "", words) for _at, words in log.moves]


@pytest.fixture
def troubled(bot):
    """Ada is an admin who does not play. Zed sits in."""
    party = bot.party(6).open()
    ada, zed = bot.tg.user("Ada"), bot.tg.user("Zed")
    party.group.set_status(ada, "administrator")
    party.group.set_status(zed, "member")
    party.say(ada, "/kick Fay too early")
    party.press(party.users[0], "Start game")
    bob = party.users[1]
    party.say(bob, "/leave")
    party.say(bob, "/join")
    party.say(ada, "/kick Cyd spam")
    party.say(zed, "/join")
    party.press(bob, next(label for label in party.message.labels if "Zed" in label))
    party.say(zed, "/leave")
    party.say(bob, "/pause")
    party.ada = ada
    return party


def test_the_trail_is_in_words_and_names_no_doer_that_a_live_game_hides(troubled):
    assert trail(troubled)[-1] == "The game was paused"
    troubled.say(troubled.ada, "/cancel")
    assert trail(troubled) == [
        "Ada kicked Fay from the lobby: too early",
        "Bob left the game",
        "Bob came back",
        "Ada kicked Cyd: spam",
        "Zed took the seat of Cyd, accepted by Bob",
        "Zed left the game",
        "Bob paused the game",
        "Ada cancelled the game",
    ]


def test_old_entries_read_as_well_as_they_can(troubled):
    Notice.objects.update(vacancy="")
    Kick.objects.all().delete()
    troubled.say(troubled.ada, "/cancel")
    assert trail(troubled)[:5] == [
        "The seat of Bob was offered",
        "Bob came back",
        "Ada kicked Cyd",
        "Zed took the seat of Cyd, accepted by Bob",
        "Zed left the game",
    ]


def test_an_organiser_reads_no_reasons(troubled):
    organiser = make_player()
    found_league(name="Knights", group=troubled.loaded.game.group, organiser=organiser)
    assert "Ada kicked Cyd" in trail(troubled, client_of(organiser_account(organiser)))


def test_someone_whose_seat_is_on_offer_can_still_be_seen_to_leave(bot):
    party = bot.party().start("5m")
    party.propose()
    late = party.seated[party.loaded.board.leader - 1]
    party.vote(False, absent=[late])
    party.time_out()
    party.propose()
    party.vote(False, absent=[late])
    party.time_out()
    party.say(late, "/leave")
    assert trail(party) == [
        f"{late.name} missed deadlines, so the seat was offered",
        f"{late.name} left the game",
    ]


def test_the_admins_replay_has_each_move_and_a_link_that_stands(bot, settings, client):
    settings.PUBLIC_URL = "http://avalon.example"
    party = bot.party(supergroup=True).start()
    leader, first = party.leader, party.seated[0]
    party.say(first, "/status")
    team = party.propose()
    for user in party.seated:
        user.press(party.message, "Approve")
    party.message.delete()
    bot.settle()
    bot.let_steps_close()
    party.press_all((user, "Success") for user in team)
    party.play_out()
    bot.wait(minutes=5)

    deal, proposal, vote, quest, *_rest, last = logs(party)
    assert moves_in(deal) == ["The game began"]
    assert moves_in(proposal)[0].startswith(f"{leader.name} proposed {first.name}")
    assert moves_in(vote) == [f"{user.name} voted Approve" for user in party.seated]
    assert f"{first.name} played Success" in moves_in(quest)
    assert f"{first.name} played a card" in moves_in(logs(party, "spectator")[3])
    assert moves_in(last)[0].startswith(f"{party.assassin.name} named")
    assert [at for at, _words in vote.moves] == [
        move.at for move in party.loaded.game.moves.filter(step=2).order_by("pk")
    ]

    standing = {message.id for message in party.group.bot_messages}
    assert {link.message_id for link in StepLink.objects.all()} <= standing
    assert [each.is_link_exact for each in (proposal, vote, quest)] == [True, False, True]
    assert vote.link == quest.link
    assert vote.link.address.startswith("https://t.me/c/")

    public = client.get(f"/replay/{Game.objects.get().replay_token}/").text
    assert not re.search(r"t\.me/|<time|Moves in this step", public)


def test_a_basic_group_has_times_but_no_links(bot):
    party = bot.party().start()
    party.propose()
    for user in party.users:
        party.say(user, "/cancel")
    assert trail(party) == ["The players voted to cancel the game"]
    assert [(bool(log.moves), log.link) for log in logs(party)][:2] == [(True, None)] * 2


@pytest.mark.parametrize("has_voted", [True, False])
def test_a_move_is_named_for_whoever_held_the_seat_at_that_moment(bot, has_voted):
    party, zed = bot.party().start(), bot.tg.user("Zed")
    ann, bob = party.users[:2]
    party.group.set_status(zed, "member")
    party.propose()
    if has_voted:
        party.press(bob, "Approve")
    party.say(bob, "/leave")
    party.say(zed, "/join")
    party.press(ann, next(label for label in party.message.labels if "Zed" in label))
    party.press(zed, "Reject")
    with transaction.atomic():
        moderation.cancel(loaded := party.loaded)
        loaded.save()
    before = ["Bob voted Approve", "Zed took over a seat"] if has_voted else []
    assert moves_in(logs(party)[-1])[1:] == [*before, "Zed voted Reject"]
