"""Giving and playing plot cards, each in a step."""

from games.models import Player
from games.rules.board import Phase

FAST = 300


def test_a_step_says_what_its_card_does_and_who_holds_which(bot):
    party = bot.party(7).start_with_plots("ambush are_you_the_one", FAST)
    leader, left, holder, right = map(party.after_leader, range(4))
    assert "Ambush: Once, when the cards are in" in party.message.text
    assert "The roles are dealt" in party.message.text
    assert party.give(left) == f"{leader.name} gave “Ambush” to {left.name}."
    assert "Around the table: " in party.message.text
    party.give(holder)
    assert f"{left.name}: Ambush" in party.message.text
    assert {label for label in party.message.labels if "👤" in label} == {
        f"👤 {left.name}",
        f"👤 {right.name}",
    }
    assert "Keep card" not in party.message.labels
    assert "Not your turn" in party.press(left, "Play card")
    assert f"{right.name} shows as" in party.choose(holder, [right], "Play card")
    assert f"{right.name} shows as" in holder.chat.last.text
    assert "shows as" not in party.message.text


def test_someone_who_never_started_the_bot_reads_what_they_were_shown_and_announces_it(bot):
    party = bot.party(started=False).start_with_plots("true_nature", FAST)
    holder, witness = party.after_leader(1), party.after_leader(2)
    party.give(holder)
    assert "shows as" not in party.choose(holder, [witness], "Play card")
    assert f"{witness.name} can read what they saw under My role" in party.message.text
    assert f"{holder.name} shows as" in party.press(witness, "My role")
    assert f"“{holder.name} shows as Evil”" in party.press(witness, f"{holder.name}: Evil")


def test_a_card_is_taken_by_pressing_it(bot):
    party = bot.party(9).start_with_plots("ambush charge restore_honor", FAST)
    owner, taker = party.after_leader(1), party.after_leader(2)
    party.give(owner, owner, taker)
    assert "“Ambush”. To confirm" in party.press(taker, f"{owner.name}: Ambush")
    assert f"took “Ambush” from {owner.name}" in party.press(taker, "Play card")
    assert f"{owner.name}: Charge" in party.message.text
    assert f"{taker.name}: Ambush" in party.message.text


def test_an_overturned_team_counts_as_rejected_and_a_fifth_says_what_is_at_stake(bot):
    party = bot.party(7).start_with_plots("king_returns king_returns", FAST)
    holder = party.after_leader(1)
    party.give(holder, holder)
    party.reject()
    party.propose()
    party.vote()
    assert "fifth team" not in party.message.text
    assert "the team counts as rejected" in party.press(holder, "Play card")
    party.reject()
    assert party.message.text.count(" proposed: ") == 2
    assert "· 🃏 The King Returns" in party.message.text
    party.reject()
    party.propose()
    party.press(holder, "Play a card")
    assert "Evil wins" in bot.press(holder, holder.chat.last, "Play “The King Returns”")
    assert "Withdrawn" in bot.press(holder, holder.chat.last, "✅ Play “The King Returns”")
    party.vote()
    assert "if “The King Returns” is played on it, Evil wins" in party.message.text
    for _double_tap in range(2):
        assert "press “Play card” again" in party.press(holder, "Play card")
    assert party.loaded.is_playing
    bot.wait(2)
    assert "the team counts as rejected" in party.press(holder, "Play card")
    assert "Evil wins\nFive teams" in party.message.text


def test_a_holder_who_runs_out_of_time_keeps_the_card(bot):
    party = bot.party().start_with_plots("lead_to_victory", FAST)
    holder = party.after_leader(2)
    party.give(holder)
    party.time_out()
    assert f"{holder.name} ran out of time, and keeps “Lead to Victory”" in party.message.text
    assert party.loaded.board.phase is Phase.PROPOSE


def test_whoever_is_found_is_asked_again_and_no_old_button_plays_for_them(bot):
    party = bot.party().start_with_plots("we_found_you")
    holder, found = party.after_leader(1), party.after_leader(2)
    party.give(holder)
    party.propose([found])
    prompt = found.chat.last
    card = next(each.callback_data for each in prompt.buttons if each.text == "Card: Success")
    bot.press(found, prompt, "Card: Success")
    bot.press(holder, holder.chat.last, f"{found.name} · We Found You")
    party.vote()
    assert f"The card of {found.name} will be shown to all" in party.message.text
    assert "Your card will be shown to all" in found.chat.last.text
    stale = found.press_data(prompt, card)
    bot.settle()
    assert "asking you again" in stale.answer.text
    assert "All will see your card" in bot.press(found, found.chat.last, "Success")
    party.press(party.seated[party.loaded.state.awaited[0]], "Success")
    assert f"The card of {found.name} is shown to all: Success" in party.message.text


def test_a_computer_decides_about_its_card_without_a_message(bot):
    party = bot.party(5).start_with_plots("king_returns", FAST)
    holder = party.after_leader(1)
    party.give(holder)
    party.propose()
    Player.objects.filter(telegram_id=holder.id).update(is_computer=True)
    party.vote()
    assert party.loaded.board.phase is Phase.PLOT
    bot.wait(5)
    assert party.loaded.board.phase is not Phase.PLOT
    assert party.loaded.game.deadline
    assert not [each for each in party.group.history if "Decide about a plot" in (each.text or "")]
