from datetime import timedelta

import pytest
from django.utils import timezone

from games.models.setup import Setup
from games.rules.deal import Options
from games.wording.roles import role_name


def newcomer(bot, party, name="Zed"):
    user = bot.tg.user(name)
    user.join(party.group)
    party.users.append(user)
    return user


def test_a_substitute_gets_the_seats_role_and_the_leaver_loses_it(bot):
    party = bot.party().start()
    leaver, witness = party.leader, next(u for u in party.users if u is not party.leader)
    role = party.loaded.state.deal.roles[party.loaded.board.leader]
    party.say(leaver, "/leave")
    assert f"{leaver.name} has left" in party.message.text
    assert "seen another seat's role" in party.press(witness, "Sit in for")
    zed = newcomer(bot, party)
    party.press(zed, "Sit in for")
    assert not zed.chat.bot_messages
    assert "Another player" in party.press(zed, "Accept Zed")
    assert "Another player" in party.press(leaver, "Accept Zed")
    party.press(witness, "Accept Zed")
    assert f"Zed takes over from {leaver.name}" in party.message.text
    assert role_name(role) in zed.chat.bot_messages[0].text.splitlines()[0]
    assert "Your move" in zed.chat.last.text
    assert party.press(leaver, "My role") == "You are not in this game."
    party.say(witness, "/leave")
    assert "seen another seat's role" in party.press(leaver, "Sit in for")
    party.play_out()
    assert f"{leaver.name} (now Zed): " in party.message.text


def test_a_volunteer_for_two_seats_gets_only_one(bot):
    party = bot.party().start()
    zed = newcomer(bot, party)
    for user in party.users[:2]:
        party.say(user, "/leave")
    party.press_all([(zed, "Sit in for Ann"), (zed, "Sit in for Bob")])
    offers = [each.callback_data for each in party.message.buttons if "Accept" in each.text]
    presses = [party.users[2].press_data(party.message, data) for data in offers]
    bot.settle()
    assert ["has the seat" in press.answer.text for press in presses] == [True, False]


def test_two_public_misses_running_offer_the_seat_until_its_holder_is_back(bot):
    party = bot.party().start("1m")
    absent = party.seated[party.loaded.board.leader - 1]
    for offered in (False, True):
        party.propose()
        party.vote(False, absent=[absent])
        party.time_out()
        assert (f"{absent.name} keeps missing turns" in party.message.text) == offered
    party.reject()
    assert "keeps missing" not in party.message.text
    assert f"{absent.name} is back" in party.message.text


def test_leaving_the_group_offers_the_seat_and_hands_over_the_hosting(bot):
    party = bot.party().start()
    party.users[0].leave(party.group)
    bot.settle()
    assert "Ann has left" in party.message.text
    assert party.loaded.game.host.name != "Ann"


def test_a_playing_host_can_kick_only_someone_who_has_missed_a_deadline(bot):
    party = bot.party().start("1m")
    ann, bob, cyd = party.users[:3]
    assert "Only the host" in party.say(cyd, "/kick Bob").text
    assert "only someone who missed" in party.say(ann, "/kick bob").text
    assert "Nobody by that name" in party.say(ann, "/kick Zed").text
    party.propose()
    party.vote(absent=[bob])
    party.time_out()
    party.say(ann, "/kick", reply_to=bob.say(party.group, "sorry"))
    assert "Bob was removed" in party.message.text
    assert party.press(bob, "I'm back") == "Welcome back."


def test_a_computer_takes_an_empty_seat_and_plays_it(bot):
    party = bot.party().start()
    leaver = party.leader
    party.say(leaver, "/leave")
    party.press(next(user for user in party.users if user is not leaver), "Seat a computer")
    bot.wait(3)
    assert "🤖\xa0Kay proposes" in party.message.text


def test_computers_do_not_play_on_with_no_person_left(bot):
    party = bot.party(1).open("1m")
    ann = party.users[0]
    ann.press_data(party.message, f"computers:{party.game_id}:0:4")
    party.press(ann, "Start game")
    party.say(ann, "/leave")
    bot.wait(days=1)
    assert party.loaded.step == 1
    party.press(ann, "I'm back")
    assert party.loaded.game.deadline


def test_a_losing_side_cannot_void_a_league_game_by_seating_a_computer(bot):
    party = bot.party()
    party.say(party.users[0], "/league new Knights")
    party.start().say(party.users[1], "/leave")
    assert "does not allow computer players" in party.press(party.users[2], "Seat a computer")


def test_a_substitute_casts_their_own_vote_and_card(bot):
    party = bot.party().start()
    leaver = party.propose(party.evil)[0]
    for label in ("Reject", "Fail"):
        bot.press(leaver, leaver.chat.last, label)
    party.say(leaver, "/leave")
    party.press(newcomer(bot, party), "Sit in for")
    party.press(party.good[0], "Accept Zed")
    state = party.loaded.state
    assert (state.board.voted, state.failing) == ((), ())
    assert party.loaded.game.moves.latest("pk").move["kind"] == "vacate"


def test_someone_who_left_the_group_cannot_play_on_from_private(bot):
    party = bot.party().start()
    party.propose()
    ann = party.users[0]
    prompt = ann.chat.last
    ann.leave(party.group)
    assert "Your seat is on offer" in bot.press(ann, prompt, "Approve")
    bot.wait(hours=11)
    assert ann.chat.last is prompt


def test_a_removed_player_who_is_present_is_not_replaced_by_a_computer_at_once(bot):
    party = bot.party().start("1h")
    zed = newcomer(bot, party)
    party.group.set_status(zed, "administrator")
    party.group.remove(party.users[1], by=zed)
    bot.settle()
    assert "once its player misses a deadline" in party.press(party.users[0], "Seat a computer")


def replace(bot, party, leaver, name="Zed"):
    witness = next(user for user in party.seated if user is not leaver)
    party.say(leaver, "/leave")
    substitute = newcomer(bot, party, name)
    party.press(substitute, "Sit in for")
    party.press(witness, f"Accept {name}")
    return substitute


def test_a_proposal_stays_that_of_whoever_made_it(bot):
    party = bot.party().start()
    leader = party.leader
    party.propose()
    replace(bot, party, leader)
    assert f"{leader.name} (now Zed) proposes" in party.message.text


@pytest.mark.parametrize("has_played", [False, True])
def test_a_substitute_gets_a_whole_turn_in_extra_time_whoever_has_played(bot, has_played):
    party = bot.party().start("2h")
    leaver, _other = party.propose()
    party.vote()
    if has_played:
        party.press(leaver, "Success")
    party.time_out()
    assert party.loaded.board.overtime
    replace(bot, party, leaver)
    left = party.loaded.game.deadline - timezone.now()
    assert timedelta(minutes=119) < left < timedelta(minutes=121)
    party.time_out()
    assert party.loaded.board.quests_played == 1


def test_a_volunteer_can_withdraw_by_button_or_by_leave_and_nobody_else_can_do_it_for_them(bot):
    party = bot.party().start()
    ann, bob = party.users[:2]
    party.say(ann, "/leave")
    assert "Withdraw offer" not in party.message.labels
    zed = newcomer(bot, party)
    party.press(zed, "Sit in for")
    accept = next(each.callback_data for each in party.message.buttons if "Accept" in each.text)
    assert party.press(bob, "Withdraw offer") == "You are not offering to sit in."
    assert party.press(zed, "Withdraw offer") == "Your offer is withdrawn."
    late = bob.press_data(party.message, accept)
    bot.wait(5)
    assert late.answer.text == "That offer is no longer open."
    assert "Zed" not in party.message.text
    party.press(zed, "Sit in for")
    assert "Zed offers" in party.message.text
    party.say(zed, "/leave")
    bot.wait(5)
    assert "Zed" not in party.message.text


def test_a_volunteer_who_withdraws_too_late_is_told_how_to_leave(bot):
    party = bot.party().start()
    party.say(party.users[0], "/leave")
    zed = newcomer(bot, party)
    party.press(zed, "Sit in for")
    offer, withdraw = party.message, party.message.button("Withdraw offer").callback_data
    party.press(party.users[1], "Accept Zed")
    late = zed.press_data(offer, withdraw)
    bot.settle()
    assert late.answer.text == "Your offer was accepted. /leave gives the seat up."


def test_the_board_the_awards_and_the_replay_keep_the_old_holders_deeds_theirs(bot, admin_client):
    party = bot.party().start("5m")
    saboteur = party.evil[0]
    party.quest(fails=1)
    party.quest(fails=1)
    party.reject()
    replace(bot, party, saboteur)
    both = f"{saboteur.name} (now Zed)"
    board = party.say(party.good[0], "/status").text
    assert all(both in line for line in board.splitlines() if line.startswith("❌ Quest"))
    assert board.count("❌ Quest") == 2
    party.quest(fails=1)
    ending = party.message.text
    assert both not in next(line for line in ending.splitlines() if "Quest 3" in line)
    assert f"Saboteur: {both}" in ending
    page = admin_client.get(f"/admin/games/game/{party.game_id}/replay/").text
    assert f"Played Fail: {saboteur.name}<" in page
    assert "Played Fail: Zed<" in page
    assert f"Saboteur: {both}" in page
    assert "is-former" in page


def test_excalibur_names_whoever_played_the_card_although_they_have_been_replaced(bot):
    party = bot.party().start("5m", Setup(options=Options(excalibur=True), turn_seconds=300))
    leader = party.leader
    holder = next(user for user in party.seated if user is not leader)
    party.press_all((leader, label) for label in (f"⚔️ {holder.name}", leader.name, "Propose"))
    party.vote()
    party.press_all([(leader, "Success"), (holder, "Success")])
    zed = replace(bot, party, leader)
    both = f"{leader.name} (now Zed)"
    assert party.choose(holder, [zed], "Flip card") == f"⚔️ Quest 1: {both} played Success."
    assert f"flip the card of {both}." in party.message.text


def test_a_substitute_is_not_told_that_they_missed_the_old_holders_deadlines(bot):
    party = bot.party().start()
    absent = party.seated[party.loaded.board.leader - 1]
    party.propose()
    party.vote(False, absent=[absent])
    party.time_out()
    party.propose()
    zed = replace(bot, party, absent)
    assert "Your move" in zed.chat.last.text
    bot.say(zed, zed.chat, "/status")
    assert not [each for each in zed.chat.bot_messages if "You missed" in each.text]
