"""Holders decide with their vote, and nobody has to wait for a first voter."""

from games.rules.board import Phase


def group_calls(party):
    return [call.method for call in party.bot.tg.calls if call.chat_id == party.group.id]


def data_of(message, label):
    return next(each.callback_data for each in message.buttons if label in each.text)


def answer(party, user, data):
    press = user.press_data(party.message, data)
    party.bot.settle()
    return press.answer.text


def voting(bot, plots, size=7):
    party = bot.party(size).start_with_plots(plots)
    holder = party.after_leader(3)
    party.give(*[holder] * len(plots.split()))
    team = party.propose([party.leader, party.after_leader(1)])
    return party, holder, team


def test_one_press_in_the_group_keeps_every_card_and_costs_no_message(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    assert "“Keep my cards”" in party.press(holder, "Approve")
    assert "plot cards" not in party.press(team[0], "Approve")
    assert "no such plot card" in party.press(team[0], "Keep my cards")
    bot.wait(60)
    calls = group_calls(party)
    for _twice in range(2):
        kept = party.press(holder, "Keep my cards")
        assert kept == "You keep “The King Returns”, “Ambush” this time."
    bot.wait(60)
    assert group_calls(party) == calls
    assert "✅ Keep my cards" in holder.chat.last.labels
    party.vote()
    party.press_all((user, "Success") for user in team)
    assert party.loaded.board.phase is Phase.PROPOSE
    assert group_calls(party)[len(calls) :].count("sendMessage") == 2
    bot.wait(60)
    assert not [each for each in party.group.history if " keeps " in (each.text or "")]


def test_a_decision_is_ticked_can_be_changed_and_its_result_comes_in_private(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    prompt, target = holder.chat.last, team[0].name
    bot.press(holder, prompt, "Play “The King Returns”")
    assert "Withdrawn" in bot.press(holder, holder.chat.last, "✅ Play “The King Returns”")
    assert f"“Ambush” on {target}" in bot.press(holder, holder.chat.last, f"{target} · Ambush")
    bot.press(holder, holder.chat.last, "Keep the rest")
    assert {f"✅ {target} · Ambush", "✅ Keep the rest"} <= set(holder.chat.last.labels)
    party.vote()
    party.press_all((user, "Success") for user in team)
    assert any(f"{target} played Success" in each.text for each in holder.chat.bot_messages)
    assert f"played “Ambush”, and saw the card of {target}" in party.message.text


def test_an_undecided_holder_is_asked_and_the_votes_buttons_still_work(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    keep, card = data_of(party.message, "Keep my cards"), data_of(team[0].chat.last, "Card: Suc")
    party.press(holder, "Keep my cards")
    assert "private chat" in party.press(holder, "Play a card")
    party.vote()
    assert "Keep card" in holder.chat.last.labels
    assert "It counts if the team goes" in answer(party, team[0], card)
    bot.wait(60)
    assert "Play card" not in " ".join(team[0].chat.last.labels)
    assert "You keep" in answer(party, holder, keep)
    party.press(team[1], "Success")
    assert party.loaded.board.quests_played == 1
    party.propose()
    assert "too late" in answer(party, holder, keep)


def test_with_charge_everyone_is_called_at_once_and_the_first_buttons_go_on_working(bot):
    party, holder, (early, late) = voting(bot, "charge", size=5)
    assert f"no changing it: {holder.name}." in party.message.text
    assert "Everyone votes" in party.message.text
    assert "You can move ahead" in late.chat.last.text
    approve, reject = (data_of(late.chat.last, label) for label in ("Approve", "Reject"))
    bot.press(early, early.chat.last, "Approve")
    prompts = len(early.chat.bot_messages)
    assert party.press(holder, "Reject") == "You voted Reject."
    assert f"Voted first, against: {holder.name}" in party.message.text
    assert "Your move" in late.chat.last.text
    assert len(early.chat.bot_messages) == prompts
    assert "You voted Approve" in answer(party, late, approve)
    assert "cannot change" in answer(party, holder, approve)
    bot.wait(60)
    assert "Approve" not in " ".join(holder.chat.last.labels)
    party.vote(absent=[holder])
    assert "Team approved 4–1" in party.message.text
    assert "That vote is over" in answer(party, late, reject)


def test_new_holders_and_the_leader_all_move_at_once(bot):
    party = bot.party(7).start_with_plots("true_nature are_you_the_one")
    leader, first, second, neighbour = map(party.after_leader, range(4))
    assert "you can pick your team" in party.give(first, second)
    assert "You can move ahead" in second.chat.last.text
    bot.press(second, second.chat.last, f"{neighbour.name} · Are You the One")
    bot.wait(60)
    for label in ("Pick my team now", f"👤 {first.name}", f"👤 {second.name}"):
        bot.press(leader, leader.chat.last, label)
    party.choose(first, [neighbour], "Play card")
    assert party.loaded.board.phase is Phase.VOTE
    assert any(f"{neighbour.name} shows as" in each.text for each in second.chat.bot_messages)
    assert any(f"{first.name} shows as" in each.text for each in neighbour.chat.bot_messages)


def test_a_holder_who_missed_the_vote_is_not_waited_for_again_until_they_are_back(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    party.vote(absent=[holder])
    party.time_out()
    party.press_all((user, "Success") for user in team)
    seat = party.loaded.seats[party.seated.index(holder)]
    assert (party.loaded.board.phase, seat.misses, seat.misses_running) == (Phase.PROPOSE, 1, 1)
    party.propose()
    party.vote()
    assert party.loaded.board.asked.card == "king_returns"


def test_one_timeout_covers_all_of_a_holders_cards_but_not_what_they_decided(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    party.vote()
    party.time_out()
    party.press_all((user, "Success") for user in team)
    assert party.loaded.board.phase is Phase.PROPOSE

    party.propose([team[0]])
    bot.press(holder, holder.chat.last, f"{team[0].name} · Ambush")
    party.vote(absent=[holder])
    party.time_out()
    party.press_all((party.seated[seat], "Success") for seat in party.loaded.board.team)
    assert f"saw the card of {team[0].name}" in party.message.text


def test_a_holder_who_was_passed_over_is_told_and_is_not_taken_to_have_caught_up(bot):
    party, holder, team = voting(bot, "king_returns ambush")
    bot.say(holder, holder.chat, "/notify off")
    party.vote(absent=[holder])
    party.time_out()
    party.press_all((user, "Success") for user in team)
    told = bot.say(holder, holder.chat, "/status").text
    assert "Team approved" in told
    for card in ("The King Returns", "Ambush"):
        assert f"{holder.name} ran out of time, and keeps “{card}”" in told


def test_a_substitute_for_an_absent_holder_is_told_of_the_card_and_asked(bot):
    party, holder, _team = voting(bot, "king_returns ambush")
    party.vote(absent=[holder])
    party.time_out()
    party.say(holder, "/leave")
    zed = bot.tg.user("Zed")
    zed.join(party.group)
    party.users.append(zed)
    party.press(zed, "Sit in for")
    party.press(party.leader, "Accept Zed")
    party.press_all((party.seated[seat], "Success") for seat in party.loaded.board.team)
    assert "The King Returns" in bot.say(zed, zed.chat, "/myrole").text
    assert party.loaded.board.asked.card == "ambush"
    assert any("Keep card" in each.labels for each in zed.chat.bot_messages)
    assert not any("ran out of time" in each.text for each in zed.chat.bot_messages)


def test_a_holder_who_is_asked_in_their_night_can_answer_in_the_morning(bot):
    party = bot.party(7).start_with_plots("king_returns ambush", turn_seconds=3600)
    holder = party.after_leader(3)
    party.give(holder, holder)
    party.propose([party.leader, party.after_leader(1)])
    bot.say(holder, holder.chat, "/settings zone UTC")
    bot.say(holder, holder.chat, "/settings night 12-20")
    party.vote()
    bot.wait(hours=8.5)
    assert party.loaded.board.asked.card == "king_returns"
    bot.wait(hours=1)
    assert party.loaded.board.phase is Phase.QUEST
