"""Plot cards against old buttons, double taps, and people who are put out of the game."""

from telegram_bot.models import Learned, Priority
from telegram_bot.outbox.messages.game.private import YouLearned
from telegram_bot.outbox.queuing import queue
from tests.telegram_bot.variants.test_with_the_vote import answer, data_of, voting


def test_a_late_press_meant_as_a_move_ahead_does_not_end_the_game(bot):
    party = bot.party().start_with_plots("king_returns")
    holder = party.after_leader(1)
    party.give(holder)
    for _team in range(4):
        party.reject()
    party.propose()
    ahead = data_of(holder.chat.last, "Play “The King Returns”")
    party.vote()
    for _twice in range(2):
        assert "It is your move" in answer(party, holder, ahead)
    assert "press “Play card” again" in party.press(holder, "Play card")
    assert party.loaded.is_playing


def test_a_double_tap_spends_one_of_two_like_cards(bot):
    party = bot.party(9).start_with_plots("are_you_the_one are_you_the_one")
    neighbour, holder = party.after_leader(1), party.after_leader(2)
    party.give(holder)
    check = data_of(holder.chat.last, f"{neighbour.name} · Are You the One")
    party.give(holder)
    assert f"{neighbour.name} shows as" in answer(party, holder, check)
    assert "It is your move" in answer(party, holder, check)
    assert len(party.loaded.state.insights) == 1


def test_deciding_ahead_sends_nothing_to_anyone_else(bot, tables):
    party, holder, team = voting(bot, "king_returns ambush")
    bot.wait(60)
    pages = [tables.open(user, party.game_id) for user in team]
    calls, shown = len(bot.tg.calls), [page.body for page in pages]
    for label in ("Play “The King Returns”", f"{team[0].name} · Ambush", "Keep my cards"):
        bot.press(holder, holder.chat.last, label)
        bot.wait(60)
        tables.look()
    assert {call.chat_id for call in bot.tg.calls[calls:]} - {None} == {holder.id}
    assert [page.body for page in pages] == shown


def test_someone_kicked_for_good_learns_nothing_more_until_pardoned(bot):
    party = bot.party(6)
    admin = party.users.pop(0)
    party.start_with_plots("true_nature")
    holder, kicked = party.after_leader(1), party.after_leader(2)
    party.give(holder)
    party.say(admin, f"/kick {kicked.name}")
    party.choose(holder, [kicked], "Play card")
    assert "You have no role" in bot.say(kicked, kicked.chat, "/myrole").text
    party.press(kicked, "History")
    assert kicked.chat.last.photo
    assert not [each for each in kicked.chat.bot_messages if "shows as" in each.text]
    party.say(admin, f"/unban {kicked.name}")
    bot.wait(5)
    party.press(kicked, "I'm back")
    assert any(f"{holder.name} shows as" in each.text for each in kicked.chat.bot_messages)


def test_news_that_was_held_up_until_after_the_kick_tells_nothing(bot):
    party = bot.party(6)
    admin = party.users.pop(0)
    party.start_with_plots("true_nature")
    holder, kicked = party.after_leader(1), party.after_leader(2)
    party.give(holder)
    party.say(admin, f"/kick {kicked.name}")
    party.choose(holder, [kicked], "Play card")
    queue([YouLearned(party.game_id, Learned(0, 0)).to(kicked.id, Priority.STEP)])
    bot.wait(5)
    assert not [each for each in kicked.chat.bot_messages if "shows as" in each.text]
