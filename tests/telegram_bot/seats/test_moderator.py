"""What a human moderator would do in a slow game: prompt, remind, and let people sleep."""

from datetime import UTC, datetime, timedelta

from games.models import Group, Player


def reminders(chat):
    return [message for message in chat.bot_messages if message.text.startswith("⏰")]


def hour_of(message):
    return datetime.fromtimestamp(message.time, UTC).hour


def test_the_awaited_get_the_step_in_private_with_working_buttons(bot):
    party = bot.party(supergroup=True).start("30m")
    prompted = [user for user in party.users if "Your move" in user.chat.last.text]
    assert prompted == [party.leader]
    party.propose()
    ann = party.users[0]
    prompt = ann.chat.last
    assert "Game in Friends" in prompt.text
    assert prompt.button("Open the game").url.endswith(f"/{party.message.id}")
    assert "You voted Approve" in bot.press(ann, prompt, "Approve")


def test_fast_games_and_people_who_turned_it_off_get_no_prompt(bot):
    fast, slow = bot.party().start("29m"), bot.party().start()
    ann = slow.users[0]
    assert "are off" in bot.say(ann, ann.chat, "/notify").text
    fast.propose()
    slow.propose()
    assert "Your role" in fast.users[0].chat.last.text
    assert "are off" in ann.chat.last.text


def test_games_lists_each_game_and_what_it_awaits(bot):
    party = bot.party().start()
    leader, other = party.leader, next(user for user in party.users if user is not party.leader)
    bot.say(leader, bot.tg.group("Work <b>", party.users), "/newgame")
    text = bot.say(leader, leader.chat, "/games").text
    assert "Game in Friends\nQuest 1: pick a team\n🔔 Your move" in text
    assert "Game in Work <b>\nIn the lobby" in text
    assert f"Waiting for {leader.name}" in bot.say(other, other.chat, "/games").text


def test_a_team_that_plays_ahead_saves_a_step(bot):
    party = bot.party().start()
    team = party.propose(party.evil[:1])
    for user in team:
        assert "You still need to vote" in bot.press(user, user.chat.last, "Fail")
    outsider = next(user for user in party.users if user not in team)
    assert not [label for label in outsider.chat.last.labels if "Success" in label]
    party.vote()
    assert "Team approved" in party.message.text
    assert "Quest 1 failed" in party.message.text


def test_only_the_awaited_are_reminded_once_and_by_mention_only_if_need_be(bot):
    party = bot.party().start()
    party.propose()
    ann, bob = party.users[:2]
    bob.block()
    party.vote(absent=[ann, bob])
    bot.wait(hours=5.9)
    assert not reminders(ann.chat)
    bot.wait(hours=0.2)
    assert [each.mentions for each in reminders(party.group)] == [[bob]]
    party.say(ann, "/extend")
    bot.wait(hours=17)
    assert [len(reminders(user.chat)) for user in party.users] == [1, 0, 0, 0, 0]
    # The first went with the deadline that it named, and no other came.
    assert not reminders(party.group)


def test_more_than_five_are_mentioned_five_at_a_time(bot):
    party = bot.party(8, started=False).start()
    party.propose()
    bot.wait(hours=7)
    assert [len(each.mentions) for each in reminders(party.group)] == [5, 3]


def test_a_mention_for_cards_names_the_whole_team_and_one_for_the_assassin_nobody(bot):
    party = bot.party(started=False).start()
    team = party.propose()
    party.vote()
    party.press(team[0], "Success")
    bot.wait(hours=7)
    assert reminders(party.group)[-1].mentions == team
    party.press(team[1], "Success")
    party.quest()
    party.quest()
    bot.wait(hours=7)
    last = reminders(party.group)[-1]
    assert "assassin" in last.text
    assert not [user for user in party.users if user.name in last.text]


def test_a_step_waits_for_waking_hours_and_nobody_is_reminded_at_night(bot):
    party = bot.party().start("2h")
    party.say(party.users[0], "/settings zone UTC")
    bob = party.users[1]
    bot.say(bob, bob.chat, "/settings Los Angeles")
    party.say(party.users[0], "/pause")
    bot.wait(hours=11.5)
    party.say(party.users[0], "/resume")
    party.propose()
    assert party.message.silent
    assert party.message.mentions == [bob]
    deadline = party.loaded.game.deadline
    assert (deadline.day, deadline.hour) == (11, 10)
    bot.wait(hours=10.4)
    assert [hour_of(each) for each in reminders(party.users[0].chat)][-1:] == [9]
    assert [hour_of(each) for each in reminders(bob.chat)][-1:] == [3]


def test_time_given_back_does_not_fall_in_the_night(bot):
    party = bot.party()
    party.say(party.users[0], "/settings UTC")
    party.start("2h")
    bot.be_down(hours=12)
    bot.wait(hours=9)
    assert party.loaded.step == 1
    bot.wait(hours=1.1)
    assert party.loaded.step == 2


def test_only_admins_change_a_groups_settings(bot):
    party = bot.party()
    ann, bob = party.users[:2]
    assert "Only this group's admins" in party.say(bob, "/settings zone Tokyo").text
    assert "do not know the time zone" in party.say(ann, "/settings zone Narnia").text
    party.say(ann, "/settings night 11pm to 7am")
    assert "Only this group's admins" in party.press(bob, "Berlin")
    party.press(ann, "Tehran")
    assert "Asia/Tehran, where it is now 15:30\nNight: 23:00–07:00" in party.message.text
    assert Group.objects.get().time_zone == "Asia/Tehran"
    assert not Player.objects.exclude(time_zone="").exists()


def test_extending_is_limited_to_once_a_step_and_three_times_a_player(bot):
    party = bot.party().start("5m")
    ann, bob = party.users[:2]
    before = party.loaded.game.deadline
    party.press(ann, "Extend")
    assert party.loaded.game.deadline - before == timedelta(minutes=5)
    assert "already been extended" in party.press(bob, "Extend")
    assert party.press(bot.tg.user("Zed"), "Extend") == "You are not in this game."
    answers = []
    for _ in range(3):
        party.reject()
        answers.append(party.press(ann, "Extend"))
    assert ["used your three" in answer for answer in answers] == [False, False, True]


def test_a_pause_stops_the_clock_anyone_resumes_and_each_has_two(bot):
    party = bot.party().start("5m")
    ann, bob = party.users[:2]
    for _ in range(2):
        party.say(ann, "/pause")
        party.reject()
        step = party.loaded.step
        bot.wait(days=2)
        assert party.loaded.step == step
        party.press(bob, "Resume")
        assert party.loaded.game.deadline
    assert "used your two pauses" in party.say(ann, "/pause").text


def test_cancelling_takes_more_than_either_side_even_for_an_admin_who_plays(bot):
    party = bot.party().start()
    party.say(party.users[0], "/cancel")
    assert "cancel the game: 1 of 4." in party.message.text
    party.press_all((user, "Cancel game") for user in party.users[:3])
    assert party.loaded.is_playing
    party.say(party.users[3], "/cancel")
    assert "The game was cancelled" in party.message.text


def test_an_admin_who_is_not_playing_cancels_alone(bot):
    party = bot.party().start()
    zed = bot.tg.user("Zed")
    zed.join(party.group)
    assert "Only the players" in party.say(zed, "/cancel").text
    party.group.set_status(zed, "administrator")
    assert "The game was cancelled" in party.say(zed, "/cancel").text


def test_a_vote_to_cancel_can_be_taken_back_and_an_old_button_casts_none(bot):
    party = bot.party().start()
    ann, bob = party.users[:2]
    asking = party.say(ann, "/cancel")
    party.press(ann, "Play on")
    old = asking.button("Cancel game").callback_data
    party.reject()
    bob.press_data(asking, old)
    bot.settle()
    assert not [seat for seat in party.loaded.seats if seat.wants_cancel]


def test_the_last_voter_can_play_their_card_from_the_same_message(bot):
    party = bot.party().start()
    member = party.propose()[0]
    prompt = member.chat.last
    # A phone may show the buttons for a moment after the prompt has lost them.
    success = prompt.button("Success").callback_data
    party.vote()
    press = member.press_data(prompt, success)
    bot.settle()
    assert "You played Success" in press.answer.text


def test_a_paused_game_still_tells_players_their_move(bot):
    party = bot.party().start()
    party.say(party.users[0], "/pause")
    party.propose()
    assert "vote on the team" in party.users[1].chat.last.text
