from games.conduct.models import Report
from games.conduct.services import reports
from games.models import Player
from telegram_bot.models import ToldSoFar
from tests.support.bot.chat import Party
from tests.support.bot.conduct import forget, member, reports_to
from tests.telegram_bot.seats.test_erasure import party_with_quentin, tables_with_traces


def test_an_admin_gets_it_at_once_and_one_who_plays_when_the_game_ends(bot, settings):
    settings.PUBLIC_URL = "https://avalon.example"
    party = bot.party(supergroup=True).start("1h")
    ann, bob, cyd, dev, _eli = party.users
    zed = member(party, "Zed", admin=True)
    party.group.set_status(dev, "administrator")
    party.propose()
    insult, step = cyd.say(party.group, "boo"), ToldSoFar.objects.get().message_id
    assert "I am sending it" in party.say(bob, "/report <b>rude", reply_to=insult).text
    (message,) = reports_to(zed)
    assert f"Bob reported Cyd.\nGame {party.game_id}, step 2\n<b>rude" in message.text
    assert message.button("Open the message").url.endswith(f"/{insult.id}")
    assert message.button("Open the game").url.endswith(f"/{step}")
    assert message.button("On the dashboard").url == (
        f"https://avalon.example/admin/games/game/{party.game_id}/change/?step=2"
    )
    party.say(ann, "/leave")
    party.say(zed, "/bans")
    assert not reports_to(ann)
    party.group.set_status(dev, "member")
    party.say(zed, "/cancel")
    party.say(zed, "/bans")
    assert [len(reports_to(user)) for user in (ann, zed, dev, cyd)] == [1, 1, 0, 0]


def test_the_reporter_hears_what_became_of_it(bot):
    party = bot.party().open("1h")
    ann, bob, *_ = party.users
    bot.say(ann, ann.chat, "/start")
    assert "I am sending it" in party.say(bob, "/report Cyd").text
    assert "in the lobby" in reports_to(ann)[0].text
    assert "no admin whom I can write to" in party.say(bob, "/report Ann").text
    party.press(ann, "Start game")
    assert "are playing, so they get it" in party.say(bob, "/report Dev").text
    ann.block()
    assert "no admin whom I can write to" in party.say(bob, "/report Eli").text
    for text, answer in [
        ("/report", "Reply to someone with /report"),
        ("/report Bob", "cannot report yourself"),
        ("/report Eli", "reported that already"),
        ("/report Eli " + "x" * 501, "500 characters"),
        ("/report Nemo", "I know nobody"),
    ]:
        assert answer in party.say(bob, text).text
    assert (Report.objects.count(), len(reports_to(ann))) == (4, 1)


def test_an_admin_who_was_sent_private_words_cannot_sit_in(bot):
    party = bot.party().start("1h")
    ann, bob, cyd, *_ = party.users
    zed, yan = member(party, "Zed", admin=True), member(party, "Yan", admin=True)
    unreached = member(party, "Xia", admin=True, started=False)
    party.say(unreached, "/report Eli")
    party.say(cyd, "/leave")
    party.press(yan, "Sit in for Cyd")
    posted = len(party.group.messages)
    answer = bot.say(bob, bob.chat, "/report dev: he told me he is Merlin").text
    assert "Your report on Dev is stored.\nFriends" in answer
    assert "he told me he is Merlin" in reports_to(zed)[-1].text
    assert (len(reports_to(ann)), len(reports_to(yan))) == (0, 1)
    assert len(party.group.messages) == posted
    assert "you cannot sit in" in party.press(zed, "Sit in for Cyd")
    assert "Thank you" in party.press(unreached, "Sit in for Cyd")
    assert "Nobody by that name has played" in bot.say(bob, bob.chat, "/report Zed").text


def test_in_private_it_asks_which_group_and_waits_for_any_game_of_the_reporter(bot):
    party = bot.party().start("1h")
    ann, bob, cyd, *_ = party.users
    other = Party(bot, bot.tg.group("Work club", [ann, bob, cyd], admins=[ann]), [bob, cyd]).open()
    assert "Put Work club or Friends after" in bot.say(bob, bob.chat, "/report Cyd rude").text
    assert "when the game ends" in bot.say(bob, bob.chat, "/report Cyd work club rude").text
    assert Report.objects.values_list("game", "words").get() == (other.game_id, "rude")
    party.say(member(party, "Zed", admin=True), "/cancel")
    assert "Work club" in reports_to(ann)[0].text


def test_no_inbox_is_a_megaphone(bot, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_SENT", 6)
    monkeypatch.setattr(reports, "REPORTS_STORED", 7)
    party = bot.party().open()
    ann, bob, cyd, dev, _eli = party.users
    party.say(ann, "/ban Dev")
    assert "while you are banned" in party.say(dev, "/report Eli").text
    answers = [
        party.say(user, f"/report Eli {n}").text for n, user in enumerate([bob] * 6 + [cyd] * 3)
    ]
    assert "too many reports" in answers[5]
    assert "only on their dashboard" in answers[7]
    assert "too many reports" in answers[8]
    assert len(reports_to(ann)) == 6


def test_forgetme_takes_the_words_of_reports_by_and_about_someone(bot):
    quentin, party = party_with_quentin(bot)
    cyd = party.users[2]
    party.open()
    party.say(cyd, "/report @qvane Quentin is rude")
    party.say(quentin, "/report Cyd I, Quentin, object")
    forget(bot, quentin)
    bot.wait(10)
    assert tables_with_traces() == set()
    assert Report.objects.filter(player=Player.objects.get(is_forgotten=True)).count() == 1


def test_forgetme_gives_nobody_more_reports(bot, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_EACH", 2)
    party = bot.party().start("1h")
    troll = member(party, "Troll")
    for number in range(2):
        assert "is stored" in party.say(troll, f"/report Eli {number}").text
        forget(bot, troll)
    assert "too many reports" in party.say(troll, "/report Eli again").text
    assert "is stored" in party.say(party.users[1], "/report Eli slow").text
    bot.be_down(hours=25)
    party.say(troll, "/report Eli tomorrow")
    assert Report.objects.filter(words="tomorrow").exists()
