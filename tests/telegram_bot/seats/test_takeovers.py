"""Nobody at the table can end a game alone, or pick who plays against them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.leagues.models import Result
from games.models import Vacancy
from tests.telegram_bot.seats.test_substitutes import newcomer


def miss_a_vote(party, absent):
    party.propose()
    party.vote(False, absent=absent)
    party.time_out()


def all_but_ann_go_missing(bot):
    party = bot.party().start("1m")
    ann, *others = party.users
    miss_a_vote(party, others)
    party.press(ann, "Resume")
    party.time_out()
    return party, ann, others


def computer_button(party, user):
    seat = party.loaded.seat_of_user(user.id)
    wanted = (each.callback_data for each in party.message.buttons if "computer" in each.text)
    return next(data for data in wanted if data.endswith(f":{seat.pk}"))


def seat_a_computer(party, presser, instead_of):
    press = presser.press_data(party.message, computer_button(party, instead_of))
    party.bot.settle()
    return press.answer.text


def test_a_host_who_kicks_all_who_missed_a_vote_cannot_replace_them_or_cancel(bot):
    party = bot.party().start("1m")
    ann, *others = party.users
    miss_a_vote(party, others)
    for user in others:
        party.say(ann, f"/kick {user.name}")
        assert "Your seat is on offer" in user.chat.last.text
        assert "in 5 minutes" in seat_a_computer(party, ann, user)
    bot.wait(minutes=6)
    assert all("takes two people" in seat_a_computer(party, ann, user) for user in others)
    party.say(ann, "/cancel")

    assert "cancel the game: 1 of 4." in party.message.text
    assert len(party.loaded.people) == 5
    assert bot.press(others[0], others[0].chat.last, "I'm back") == "Welcome back."


def test_computers_in_the_seats_of_the_missing_do_not_lower_the_bar(bot):
    party, ann, others = all_but_ann_go_missing(bot)
    assert all("missed two deadlines" in user.chat.last.text for user in others)
    assert "may still come back" in seat_a_computer(party, ann, others[0])
    bot.wait(minutes=5)
    assert all("has the seat" in seat_a_computer(party, ann, user) for user in others)

    party.say(ann, "/cancel")
    assert "cancel the game: 1 of 4." in party.message.text
    assert all("Your seat has been filled" in user.chat.last.text for user in others)
    party.say(others[0], "/cancel")
    party.press(others[1], "Cancel game")
    assert party.loaded.is_playing
    party.press(others[2], "Cancel game")
    assert "was cancelled" in party.message.text


def test_a_game_with_only_computers_left_does_not_hold_the_chat(bot):
    party, ann, others = all_but_ann_go_missing(bot)
    bot.wait(minutes=5)
    for user in others:
        seat_a_computer(party, ann, user)
    party.say(ann, "/leave")
    assert "was cancelled" in party.say(others[0], "/cancel").text


def test_resuming_a_missed_vote_over_and_over_costs_the_absent_one_miss(bot):
    party = bot.party().start("10s")
    ann, *others = party.users
    miss_a_vote(party, others)
    for _again in range(3):
        party.press(ann, "Resume")
        party.time_out()
    assert sorted(seat.misses for seat in party.loaded.seats) == [0, 1, 1, 1, 1]


def test_another_player_fills_a_kicked_seat_once_it_has_waited(bot):
    party = bot.party().start("1m")
    ann, bob, cyd = party.users[:3]
    miss_a_vote(party, [bob])
    party.say(ann, "/kick Bob")
    party.say(cyd, "/pause")
    party.press(newcomer(bot, party), "Sit in for Bob")
    assert "takes two people" in party.press(ann, "Accept Zed")
    assert "may still come back" in seat_a_computer(party, cyd, bob)
    bot.wait(minutes=5)
    assert "has the seat" in seat_a_computer(party, cyd, bob)


def test_a_seat_is_kept_through_its_players_night(bot):
    party = bot.party().start("1h")
    ann, bob = party.users[:2]
    miss_a_vote(party, [bob])
    party.say(ann, "/pause")
    bot.say(bob, bob.chat, "/settings zone Sydney")
    party.say(ann, "/kick Bob")
    assert bob.chat.last.silent
    # Sydney wakes at 21:00 UTC.
    kept_until = party.loaded.seat_of_user(bob.id).kept_until
    assert (kept_until.day, kept_until.hour, kept_until.minute) == (10, 22, 0)


def test_a_miss_that_was_made_good_is_no_ground_for_a_kick(bot):
    party = bot.party().start("1m")
    ann, bob = party.users[:2]
    miss_a_vote(party, [bob])
    party.reject()
    assert "missed their last deadline" in party.say(ann, "/kick Bob").text


def test_a_kick_does_not_turn_a_walk_out_into_a_removal(bot):
    party = bot.party().start("1m")
    ann, bob = party.users[:2]
    miss_a_vote(party, [bob])
    party.say(bob, "/leave")
    assert "already on offer" in party.say(ann, "/kick Bob").text


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("anonymously", [False, True])
def test_opponents_thrown_out_of_the_group_keep_their_seats_and_play_in_private(
    bot, large, anonymously
):
    party = bot.party(supergroup=True, bot_is_admin=True, large=large).start("5m")
    ann, *others = party.users
    party.propose()
    for user in others:
        party.group.ban(user, by=ann, anonymously=anonymously)
    bot.settle()
    assert "Bob was removed from the group, and plays on in private" in party.message.text
    assert "Seat a computer" not in " ".join(party.message.labels)
    party.press(ann, "Reject")
    for user in others:
        assert "Game in Friends" in user.chat.last.text
        assert "You voted" in bot.press(user, user.chat.last, "Reject")
    assert all("Team rejected" in user.chat.last.text for user in others)

    party.group.admit(others[0], by=ann)
    party.play_out()
    assert "Good wins" not in others[0].chat.last.text
    assert all("Good wins" in user.chat.last.text for user in others[1:])
    assert others[1].chat.last.labels == ["🎓 Review my game"]


def test_someone_thrown_out_and_then_kicked_by_an_opponent_comes_back_from_private(bot):
    party = bot.party().start("1m")
    ann, bob = party.users[:2]
    party.group.ban(bob, by=ann)
    bot.settle()
    miss_a_vote(party, [bob])
    party.say(ann, "/kick Bob")
    assert bot.press(bob, bob.chat.last, "I'm back") == "Welcome back."


def test_someone_banned_by_an_admin_who_is_not_playing_loses_the_seat_but_lowers_no_bar(bot):
    party = bot.party().start()
    ann, bob, cyd = party.users[:3]
    zed = newcomer(bot, party)
    party.group.set_status(zed, "administrator")
    party.propose()
    prompt = bob.chat.last
    for user in (bob, cyd):
        party.group.ban(user, by=zed)
    bot.settle()
    assert party.loaded.seat_of_user(bob.id).vacancy == Vacancy.KICKED
    assert "“I'm back” in the group" in bob.chat.last.text
    assert "Your seat is on offer" in bot.press(bob, prompt, "Approve")
    assert "cancel the game: 1 of 4." in party.say(ann, "/cancel").text


def test_leaving_a_large_group_is_noticed_by_an_admin_bot(bot):
    party = bot.party(supergroup=True, bot_is_admin=True, large=True).start()
    party.users[1].leave(party.group)
    bot.settle()
    assert "Bob has left" in party.message.text


@pytest.mark.parametrize("bot_is_admin", [False, True])
def test_a_playing_anonymous_admin_neither_cancels_nor_kicks_at_will(bot, bot_is_admin):
    party = bot.party(supergroup=True, bot_is_admin=bot_is_admin).start()
    ann = party.users[0]
    assert "whether you are playing" in party.say(ann, "/cancel", anonymously=True).text
    assert "missed their last" in party.say(ann, "/kick Bob", anonymously=True).text
    assert party.loaded.is_playing


def test_an_anonymous_admin_who_is_known_not_to_play_cancels(bot):
    party = bot.party(supergroup=True, bot_is_admin=True).start()
    zed = newcomer(bot, party)
    party.group.set_status(zed, "administrator")
    assert "was cancelled" in party.say(zed, "/cancel", anonymously=True).text


def test_after_an_anonymous_kick_two_players_must_accept(bot):
    party = bot.party(supergroup=True).start("1m")
    ann, bob, cyd = party.users[:3]
    miss_a_vote(party, [bob])
    party.say(ann, "/kick Bob", anonymously=True)
    party.press(newcomer(bot, party), "Sit in for Bob")
    assert all("takes two people" in party.press(ann, "Accept Zed") for _again in range(2))
    assert party.press(cyd, "Accept Zed") == "Zed has the seat."


@pytest.mark.parametrize("votes_first", [False, True])
def test_those_who_leave_a_league_game_do_not_count_against_the_rest(bot, votes_first):
    party = bot.party()
    party.say(party.users[0], "/league new Knights")
    party.start()
    staying, leaving = party.users[:2], party.users[2:]
    acts = [(user, "/leave") for user in leaving] + [(user, "/cancel") for user in staying]
    for user, text in reversed(acts) if votes_first else acts:
        assert party.loaded.is_playing
        party.say(user, text)

    assert "The game was cancelled" in party.message.text
    charged = {credit.player_id for credit in Result.objects.get().credits.all()}
    assert charged == {party.loaded.seat_of_user(user.id).player_id for user in leaving}
    assert "A new lobby is open" in party.press(staying[0], "Play again")


def test_the_votes_of_those_who_left_do_not_outvote_those_who_stay(bot):
    party = bot.party().start()
    ann, bob, cyd = party.users[:3]
    for user in (ann, bob):
        party.say(user, "/cancel")
        party.say(user, "/leave")
    assert "You have left this game" in party.say(ann, "/cancel").text
    party.say(cyd, "/cancel")
    bot.wait(2)
    assert "cancel the game: 1 of 3." in party.group.last.text


def test_a_game_that_everyone_has_left_can_be_cleared_away_by_any_of_them(bot):
    party = bot.party().start()
    for user in party.users:
        party.say(user, "/leave")
    assert party.loaded.game.expires_at > timezone.now() + timedelta(days=13)
    assert "was cancelled" in party.say(party.users[2], "/cancel").text


def test_someone_thrown_out_whom_the_bot_cannot_reach_is_not_charged_for_walking_out(bot):
    party = bot.party()
    ann, bob = party.users[:2]
    party.say(ann, "/league new Knights")
    bob.block()
    party.start("1m").group.ban(bob, by=ann)
    bot.settle()
    miss_a_vote(party, [bob])
    for user in party.users:
        if user is not bob:
            party.say(user, "/cancel")
    assert not Result.objects.get().credits.exists()


def test_leavers_cannot_come_back_to_join_the_votes_against_their_walk_out(bot):
    party = bot.party().start()
    for user in party.good:
        party.say(user, "/leave")
    party.say(party.evil[0], "/cancel")
    party.press_all((user, "I'm back") for user in party.good)
    for user in party.good:
        party.say(user, "/cancel")
    assert party.loaded.is_playing


def test_someone_thrown_out_gets_the_step_once_they_start_the_bot(bot):
    party = bot.party(started=False).start("5m")
    ann, bob = party.users[:2]
    party.propose()
    party.group.ban(bob, by=ann)
    bot.settle()
    assert "must send me /start" in party.message.text
    assert "You voted" in bot.press(bob, bot.say(bob, bob.chat, "/start"), "Approve")


def test_those_thrown_out_send_the_games_commands_in_private(bot):
    party = bot.party().start("1h")
    ann, *others = party.users
    party.reject()
    for user in others:
        party.group.ban(user, by=ann)
    bob, cyd = others[:2]
    assert "Team rejected" in bot.say(bob, bob.chat, "/history").text
    before = bot.say(bob, bob.chat, "/status")
    assert "pick a team" in before.text
    bot.say(cyd, cyd.chat, "/extend")
    assert bob.chat.last.html != before.html
    assert "Start game" in " ".join(bot.say(cyd, cyd.chat, "/newgame").labels)
    bot.press(cyd, bot.say(cyd, cyd.chat, "/leave"), "Game in this chat")
    assert "your seat is on offer" in bot.say(bob, bob.chat, "/leave").text
    assert party.loaded.is_playing
    assert "“I'm back” in the group" in bot.say(bob, bob.chat, "/status").text
    for user in others[1:]:
        bot.say(user, user.chat, "/cancel")
    assert "cancel the game: 3 of 4." in cyd.chat.last.text
    party.say(ann, "/cancel")
    assert "was cancelled" in cyd.chat.last.text


def test_a_volunteer_who_leaves_the_group_is_withdrawn(bot):
    party = bot.party().start()
    party.say(party.users[1], "/leave")
    zed = newcomer(bot, party)
    party.press(zed, "Sit in for Bob")
    zed.leave(party.group)
    assert "no longer open" in party.press(party.users[0], "Accept Zed for Bob")
