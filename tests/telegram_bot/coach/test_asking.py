"""Review my game: who gets one, where, and how often."""

import threading

import pytest
from django.core.management import call_command

from games.inference.coach import reviewing
from games.models import Game, Player
from tests.support.bot.chat import Party

NOT_YOURS = "Only those who played in a game can have it reviewed."


def reviews(user):
    return [each for each in user.chat.bot_messages if "Your game as" in each.text]


def lost_by_rejections(party):
    party.start()
    for _attempt in range(5):
        party.reject()
    return party


def called_off(party):
    for user in filter(None, party.seated):
        if party.loaded.game.is_live:
            party.say(user, "/cancel")
    return party


def forged(bot, user, message, data):
    press = user.press_data(message, data)
    bot.settle()
    return press.answer.text


def test_it_comes_in_private_costs_the_group_nothing_and_is_thought_out_aside(bot, monkeypatch):
    threads, review = [], reviewing.review

    def watched(decisions):
        threads.append(threading.current_thread().name)
        return review(decisions)

    monkeypatch.setattr(reviewing, "review", watched)
    party = lost_by_rejections(bot.party())
    bot.wait(120)
    merlin, before = party.with_role("merlin"), len(bot.tg.calls)
    assert "private chat" in party.press(merlin, "Review my game")
    (message,) = reviews(merlin)
    assert "Your game as Merlin\nGame in Friends · Evil wins" in message.text
    for words in ("Quest 1, team 5", "if it is rejected", "Better: approve it.", "I am sure"):
        assert words in message.text
    chats = {str(call.params.get("chat_id")) for call in bot.tg.calls[before:]}
    assert str(party.group.id) not in chats
    assert [name.split("_")[0] for name in threads] == ["coaching"]


def test_one_that_was_promised_comes_however_long_telegram_is_away(bot):
    party = called_off(bot.party().start())
    bot.wait(120)
    ann = party.users[0]
    bot.tg.fail(502, "sendMessage", chat=ann.chat, times=1000)
    assert "private chat" in party.press(ann, "Review my game")
    bot.clock.shift(3600)
    assert reviews(ann) == []
    bot.tg.heal()
    bot.wait(60)
    assert len(reviews(ann)) == 1


@pytest.mark.flood_limits
def test_fifty_presses_bring_one_and_no_way_brings_a_flood(bot):
    party = called_off(bot.party().start())
    bot.wait(120)
    ann = party.users[0]
    for _batch in range(5):
        assert len(set(party.press_all([(ann, "Review my game")] * 10))) == 1
        bot.wait(2)
    assert len(reviews(ann)) == 1
    for _again in range(4):
        bot.say(ann, ann.chat, "/review")
        bot.wait(2)
    assert (len(reviews(ann)), "Not so often" in ann.chat.last.text) == (4, True)
    bot.wait(61)
    party.press(ann, "Review my game")
    assert "Nobody wins\n\nYou had no real decision" in reviews(ann)[4].text


def test_someone_who_cannot_be_written_to_is_led_there(bot):
    party = called_off(bot.party(started=False).start())
    ann = party.users[0]
    press = ann.press(party.message, "Review my game")
    bot.settle()
    assert press.answer.url.endswith(f"?start=review-{party.game_id}")
    assert "Your game as" in bot.say(ann, ann.chat, f"/start review-{party.game_id}").text


def test_it_is_in_the_players_own_language(bot):
    party = called_off(bot.party().start())
    merlin = party.with_role("merlin")
    Player.objects.filter(telegram_id=merlin.id).update(language="de")
    party.press(merlin, "Review my game")
    assert "Dein Spiel als Merlin" in merlin.chat.last.text


def test_a_live_game_a_strangers_game_and_no_game_are_refused(bot):
    party = bot.party().start()
    party.reject()
    ann, zed, game = party.users[0], bot.tg.user("Zed"), party.game_id
    zed.join(party.group)
    assert "once it has ended" in forged(bot, ann, party.message, f"review:{game}:1:")
    assert "once it has ended" in bot.say(ann, ann.chat, f"/start review-{game}").text
    assert "no finished game" in bot.say(ann, ann.chat, "/review").text
    assert forged(bot, zed, party.message, f"review:{game}:1:") == NOT_YOURS
    called_off(party)
    assert party.press(zed, "Review my game") == NOT_YOURS
    assert forged(bot, ann, party.message, f"review:{game + 1}:1:") == NOT_YOURS
    for value in (game, game + 1, "x", "9" * 30):
        assert bot.say(zed, zed.chat, f"/start review-{value}").text == NOT_YOURS
    assert reviews(ann) == reviews(zed) == []


def test_a_game_without_moves_is_refused_and_the_command_takes_the_last_with_them(bot):
    party = called_off(bot.party().start())
    ann = party.users[0]
    party.open().say(ann, "/cancel")
    assert not Game.objects.get(pk=party.game_id).is_live
    assert "No moves" in bot.say(ann, ann.chat, f"/start review-{party.game_id}").text
    party.start()
    assert "Nobody wins" in bot.say(ann, ann.chat, "/review").text
    assert "in private" in party.say(ann, "/review").text


def test_a_review_that_cannot_be_made_is_owned_up_to(bot, monkeypatch, caplog):
    def broken(_decisions):
        raise MemoryError

    party = called_off(bot.party().start())
    ann = party.users[0]
    with monkeypatch.context() as patched:
        patched.setattr(reviewing, "review", broken)
        party.press(ann, "Review my game")
    assert "could not review that game" in ann.chat.last.text
    assert "Could not review" in caplog.text
    caplog.clear()
    assert "Your game as" in bot.say(ann, ann.chat, "/review").text


def test_a_seats_holders_each_get_their_own_decisions(bot):
    party = bot.party().start()
    leaver, zed = party.with_role("merlin"), bot.tg.user("Zed")
    witness = next(user for user in party.users if user is not leaver)
    for _attempt in range(4):
        party.reject()
    party.propose()
    party.say(leaver, "/leave")
    zed.join(party.group)
    party.users.append(zed)
    party.press(zed, "Sit in for")
    party.press(witness, "Accept Zed")
    party.vote(False)
    party.press_all((user, "Review my game") for user in (leaver, zed))
    ((before,), (after,)) = reviews(leaver), reviews(zed)
    assert "You rejected" in before.text
    assert "fifth team" not in before.text
    assert (after.text.count("Quest 1"), "fifth team" in after.text) == (1, True)


def test_someone_whom_a_computer_replaced_waits_for_the_end(bot):
    party = bot.party().start()
    party.reject()
    leaver = party.seated[party.loaded.board.leader - 3]
    party.say(leaver, "/leave")
    party.press(party.leader, "Seat a computer")
    link = f"/start review-{party.game_id}"
    assert "once it has ended" in bot.say(leaver, leaver.chat, link).text
    called_off(party).press(leaver, "Review my game")
    assert reviews(leaver)[0].text.count("You rejected") == 1


def test_the_forgotten_get_no_review_and_are_named_in_none(bot):
    users = [bot.tg.user(name) for name in ("Quentin", "Bob", "Cyd", "Dev", "Eli")]
    party = Party(bot, bot.tg.group("Friends", users, admins=users[:1]), users).start()
    party.propose(users[:1])
    party.vote(False)
    called_off(party)
    bot.press(users[0], bot.say(users[0], users[0].chat, "/forgetme"), "Forget me")
    assert party.press(users[0], "Review my game") == NOT_YOURS
    assert not Player.objects.filter(telegram_id=users[0].id).exists()
    party.press(users[1], "Review my game")
    assert "You rejected" in reviews(users[1])[0].text
    assert "Quentin" not in reviews(users[1])[0].text


def test_after_a_restore_only_an_ending_that_still_happened_works(bot, tmp_path):
    kept, undone = called_off(bot.party().start()), bot.party().start()
    call_command("backup", str(tmp_path / "saved"))
    lost_ending = called_off(undone).message
    data = lost_ending.button("Review my game").callback_data
    call_command("restore", str(tmp_path / "saved"), replace=True)
    bot.settle()
    assert "once it has ended" in forged(bot, undone.users[0], lost_ending, data)
    called_off(undone)
    assert "no longer works" in forged(bot, undone.users[0], lost_ending, data)
    for party in (kept, undone):
        party.press(party.users[0], "Review my game")
        assert len(reviews(party.users[0])) == 1


def test_a_game_against_computers_and_a_slow_games_private_ending_have_the_button(bot):
    party = called_off(bot.party().start("8h"))
    ann, bob = party.users[:2]
    bot.press(ann, ann.chat.last, "Review my game")
    bot.press(bob, bot.say(bob, bob.chat, "/newgame"), "Start game")
    bot.press(bob, bot.say(bob, bob.chat, "/cancel"), "Review my game")
    assert "Game in Friends" in reviews(ann)[0].text
    assert "Game in" not in reviews(bob)[0].text
