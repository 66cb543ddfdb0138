"""What /privacy promises."""

from django.test import Client

from games.access.models import Adminship
from games.leagues.models import Season, Submission
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.typed import Typed
from games.waiting.models import GameRequest
from tests.support.bot.conduct import forget, member, player_of
from tests.support.games.in_person import posted, told
from tests.telegram_bot.seats.test_erasure import party_with_quentin, tables_with_traces


def test_it_says_what_is_stored_and_who_sees_it(bot):
    ann = bot.tg.user("Ann")
    text = bot.say(ann, ann.chat, "/privacy").text
    for part in ("A ban or a kick stores", "A report stores", "except the person", "keyed hash"):
        assert part in text
    for part in ("/nextgame", "muted", "you are an admin of", "guest", "results that you send in"):
        assert part in text


def test_forgetme_leaves_nothing_of_someone_who_has_done_it_all(bot, settings):
    settings.PUBLIC_URL = "https://avalon.example"
    quentin, party = party_with_quentin(bot)
    bob = party.users[1]
    party.say(bob, "/league new Knights")
    party.press_all((user, "Enter") for user in party.users)
    season = Season.objects.get()
    make_guests(season.league, [Typed.read("Quentin V @qvane")])
    link = bot.say(quentin, quentin.chat, "/result").buttons[0].url
    Client().post(link, posted(told(season, list(map(player_of, party.users)))))
    party.say(quentin, "/dashboard")
    bot.wait(1)
    party.open()
    party.say(quentin, "/kick Cyd rude to Quentin")
    party.say(quentin, "/ban Dev rude to Quentin")
    party.say(quentin, "/report Eli rude to Quentin")
    party.say(member(party, "Zed", admin=True), "/cancel")
    party.say(quentin, "/nextgame")
    assert [model.objects.count() for model in (Submission, Adminship, GameRequest)] == [1, 1, 1]

    assert "are erased" in forget(bot, quentin)
    bot.wait(10)
    assert tables_with_traces() == set()
    assert (Adminship.objects.count(), GameRequest.objects.count()) == (0, 0)
