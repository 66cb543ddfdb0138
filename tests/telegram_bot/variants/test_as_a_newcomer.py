"""What someone who has never heard of the variants is told about them."""

import pytest
from django.conf import settings
from django.utils import translation

from games.facts.gathering import game_facts
from games.models import Game
from games.models.setup import Setup
from games.rules.deal import Options
from games.rules.roles import SPECIAL_ROLES
from games.rules.variants.ladies import OtherLady
from games.wording.rules.plots import drawing_rule
from telegram_bot.screens.markup import fits_message
from telegram_bot.screens.seat.hosting import private_setup_screen


def test_a_prompt_says_you_where_the_group_has_a_name(bot):
    party = bot.party(7).start_with_plots("are_you_the_one charge")
    leader, holder = party.leader, party.after_leader(1)
    assert "\nGive “Are You the One” to another player." in leader.chat.last.text
    assert f"{leader.name} is to give" in party.message.text
    party.give(holder, holder)
    assert "Next to you: " in holder.chat.last.text
    assert "You must play “Are You the One” now." in holder.chat.last.text
    party.choose(holder, [leader], "Play card")
    assert "You lead: press 2 names" in leader.chat.last.text
    assert f"{leader.name} leads: press 2 names" in party.message.text
    party.propose()
    assert "You hold “Charge”: you vote first" in holder.chat.last.text
    assert f"no changing it: {holder.name}." in leader.chat.last.text


def test_the_step_against_computers_says_you(bot):
    user = bot.tg.user("Ann")
    bot.press(user, bot.say(user, user.chat, "/newgame"), "Start game")
    for _step in range(40):
        step = user.chat.last
        if "Propose" in step.labels and "Waiting for Ann" in step.text:
            break
        for move in {"👎 Reject", "✅ Success"} & set(step.labels):
            bot.press(user, step, move)
        bot.wait(3)
    assert "You lead: press" in step.text


def test_whoever_is_shown_a_side_is_told_why_and_invited_once(bot):
    party = bot.party(7).start_with_plots("true_nature strength")
    leader, holder, shown = map(party.after_leader, range(3))
    party.give(holder)
    for user, card in ((leader, "Show Your Strength"), (holder, "Show Your True Nature")):
        party.choose(user, [shown], "Play card")
        assert f"{user.name} shows as" in shown.chat.last.text
        assert f"{user.name} played “{card}”" in shown.chat.last.text
    assert party.message.text.count("what they saw") == 1


def test_the_role_message_explains_the_seats_own_cards(bot):
    party = bot.party(7).start_with_plots("charge ambush")
    holder, other = party.after_leader(1), party.after_leader(2)
    party.give(holder, other)
    text = bot.say(holder, holder.chat, "/myrole").text
    assert "Your plot cards:\n🃏 Charge: From now on" in text
    assert "Ambush" not in text


def test_a_shown_team_stands_once_in_a_prompt(bot):
    party = bot.party().start()
    leader, following, other = map(party.after_leader, range(3))
    party.propose()
    party.press(other, "Approve")
    party.press(following, "Approve")
    bot.wait(60)
    for label in ("is rejected", f"👤 {leader.name}", f"👤 {other.name}", "Show"):
        bot.press(following, following.chat.last, label)
    bot.wait(120)
    for user in (other, leader):
        assert user.chat.last.text.count(f"{following.name} may propose") == 1


@pytest.mark.parametrize(("size", "has_strength"), [(6, False), (7, True)])
def test_the_rules_name_the_card_that_is_not_given_away(size, has_strength):
    assert ("keeps only “Show Your Strength”" in drawing_rule(size)) == has_strength


def test_setup_says_what_a_ticked_expansion_does_and_how_to_make_room_for_it(bot):
    party = bot.party(7).open()
    host = party.users[0]
    party.press(host, "Setup")
    bot.press(host, host.chat.last, "Expansions")
    assert "untick one in Setup, under “Single roles”" in bot.press(host, host.chat.last, "Wraith")
    assert "Wraith: Evil · Sees nobody." in host.chat.last.text
    assert "Trickster:" not in host.chat.last.text


def test_setup_has_room_to_explain_every_expansion(bot):
    party = bot.party(10).open()
    switches = ("excalibur", "targeting", "plot_cards", "merlin_sees_roles", "secret_votes")
    setup = Setup(tuple(SPECIAL_ROLES), Options(OtherLady.SEA, **dict.fromkeys(switches, True)))
    Game.objects.update(setup=setup.to_stored())
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            screen = private_setup_screen(game_facts(party.loaded), "expansions", [])
            assert fits_message(screen.text)
