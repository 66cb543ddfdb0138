import re
from datetime import timedelta

import pytest
from django.test import Client

from games.leagues.admin.page import season_url
from games.leagues.models import EntryState, Result, Season, Submission
from games.leagues.services import limits
from games.leagues.services.people import entries
from games.leagues.services.people.organising import organiser_account
from games.models import Player
from games.rules.roles import Side
from tests.support.bot.conduct import forget, member, player_of
from tests.support.games.in_person import posted, told

SITE = "https://avalon.example.org"
REFUSED = "Only the players of a league’s open season"


class Pub:
    def __init__(self, bot):
        self.bot, self.party = bot, bot.party(5)
        self.organiser, self.ben, self.cy = self.party.users[:3]
        self.rules = self.party.say(self.organiser, "/league new Knights")
        self.party.press_all((user, "Enter") for user in self.party.users)
        self.season, self.people = Season.objects.get(), list(map(player_of, self.party.users))
        self.admin = Client()
        self.admin.force_login(organiser_account(self.people[0]))

    def link(self, user):
        return self.bot.say(user, user.chat, "/result").buttons[0].url.removeprefix(SITE)

    def send(self, user, people=None, *args):
        value = told(self.season, people or self.people, *args)
        return Client().post(self.link(user), posted(value), follow=True).text

    def decide(self, sent):
        self.admin.post(
            season_url(self.season, "review_result", Submission.objects.first().pk), sent
        )
        self.bot.wait(5)


@pytest.fixture
def pub(bot, settings):
    settings.PUBLIC_URL = SITE
    return Pub(bot)


def test_the_button_and_the_command_lead_to_a_link_in_private(bot, pub):
    for message in (pub.rules, pub.party.say(pub.ben, "/result")):
        press = pub.ben.press(message, "Send in a result")
        bot.settle()
        link = bot.say(pub.ben, pub.ben.chat, "/start " + press.answer.url.partition("start=")[2])
        assert f"{SITE}/result/?key=" in link.buttons[0].url
        assert not any("key=" in (each.url or "") for each in message.buttons)
    assert pub.cy.name in Client().get(pub.link(pub.ben)).text


def test_nothing_counts_until_it_is_approved_and_two_senders_make_one_game(bot, pub):
    assert "once an organiser approves" in pub.send(pub.ben)
    assert "You have sent this in already (1×)" in pub.send(pub.ben)
    a, b, c, d, e = pub.people
    assert "Another player has sent in this game too" in pub.send(pub.cy, [c, a, b, e, d])
    bot.wait(minutes=3)
    assert "Results waiting for your approval: 1." in pub.organiser.chat.last.text
    assert (Result.objects.count(), Submission.objects.count()) == (0, 2)
    pub.decide(posted(told(pub.season, pub.people)))
    for sender in (pub.ben, pub.cy):
        assert re.search("approved your result of .*\nYour points: 11", sender.chat.last.text)
    assert Result.objects.get().credits.count() == 5
    assert "is entered already" in pub.send(pub.party.users[3])
    stats = bot.say(pub.ben, pub.ben.chat, "/stats").text
    assert "Games won: 1 of 1" in stats
    assert "role" not in stats


def test_the_evenings_second_game_may_be_just_like_its_first(pub):
    value = told(pub.season, pub.people)
    for user in (pub.ben, pub.cy):
        pub.send(user)
        sure = re.search('name="sure" value="(.*?)"', pub.send(user))[1]
        for _double_tap in range(2):
            Client().post(pub.link(user), posted(value, sure=sure))
    assert (Submission.objects.count(), pub.season.submissions.games_waiting()) == (4, 2)
    pub.decide(posted(value))
    assert [each.sender for each in pub.season.submissions.waiting()] == pub.people[1:3]


def test_the_sender_is_told_of_an_amendment(pub):
    pub.send(pub.ben)
    pub.decide(posted(told(pub.season, pub.people, Side.EVIL)))
    assert re.search("amended your result .*\nYour points: 0", pub.ben.chat.last.text)


def test_the_sender_is_told_why_it_was_declined_and_no_guest_is_made(pub):
    pub.send(pub.ben, [*pub.people[:4], "Pat"])
    pub.decide({"do": "decline", "reason": ""})
    assert pub.season.submissions.games_waiting() == 1
    pub.decide({"do": "decline", "reason": "A <b>friendly"})
    assert re.search("declined your result .*: A <b>friendly", pub.ben.chat.last.text)
    assert not Result.objects.exists()
    trail = pub.admin.get(season_url(pub.season, "corrections")).text
    assert re.search(f"a new guest.*Sent in by {pub.ben.name}.*Declined: A", trail, re.DOTALL)
    assert not Player.objects.filter(name="Pat").exists()


def test_the_form_is_in_the_players_language(pub):
    Player.objects.filter(pk=pub.people[1].pk).update(language="de")
    assert "Wer hat gespielt?" in Client().get(pub.link(pub.ben)).text
    assert "Gib an, welche Seite gewonnen hat." in pub.send(pub.ben, None, None)


def test_a_stranger_gets_no_link_and_no_name(bot, pub):
    stranger = member(pub.party, "Zed")
    assert REFUSED in bot.press(stranger, pub.rules, "Send in a result")
    for text in ("/result", f"/start result-{pub.season.pk}", "/start result-x"):
        assert bot.say(stranger, stranger.chat, text).text.startswith(REFUSED)
    forged = pub.link(pub.ben).replace(pub.people[1].record_key, pub.people[2].record_key)
    for address in (forged, "/result/", "/result/?key=%00", f"/result/?key={'9' * 30}:"):
        page = Client().get(address)
        assert (page.status_code, "Knights" in page.text) == (404, False)


def test_a_link_stops_working_when_it_is_old_or_its_player_has_gone(bot, pub):
    links = [pub.link(user) for user in pub.party.users[1:4]]
    entries.decide(pub.season, pub.people[1], EntryState.REMOVED)
    forget(bot, pub.cy)
    assert [Client().get(link).status_code for link in links] == [404, 404, 200]
    bot.clock.shift(timedelta(hours=13))
    assert "no longer works" in Client().get(links[2]).text


def test_there_is_a_limit_for_each_player_and_for_the_season(pub, monkeypatch):
    monkeypatch.setattr(limits, "SENT_IN_A_DAY", 1)
    monkeypatch.setattr(limits, "SENT_IN_WAITING", 1)
    pub.send(pub.ben)
    assert "You can send in 1 results a day" in pub.send(pub.ben, None, Side.EVIL)
    assert "Too many results are waiting" in pub.send(pub.cy, None, Side.EVIL)


def test_without_a_public_address_the_bot_says_so(bot, pub, settings):
    settings.PUBLIC_URL = ""
    assert "sets PUBLIC_URL" in bot.press(pub.ben, pub.rules, "Send in a result")
    assert "sets PUBLIC_URL" in bot.say(pub.ben, pub.ben.chat, "/result").text
