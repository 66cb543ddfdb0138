"""The assassin is warned before naming someone whom they have seen as Evil."""

import pytest

from games.rules.board import LadyUsed, Revealed
from games.rules.deal import Deal, Options
from games.rules.engine.flow import begin, learn_from
from games.rules.view import view


@pytest.fixture
def party(bot):
    party = bot.party(7).start()
    for _ in range(3):
        party.quest()
    bot.wait(30)
    return party


def comrade(party):
    state = party.loaded.state
    return party.seated[view(state, state.assassin).me.sees[0]]


def test_in_the_group_it_is_the_answer_to_the_press_and_a_double_tap_does_not_pass(bot, party):
    assassin, target, calls = party.assassin, comrade(party), len(bot.tg.calls)
    party.press(assassin, target.name)
    taps = [assassin.press(party.message, "Assassinate") for _ in range(2)]
    bot.wait(30)
    for tap in taps:
        assert f"You have seen {target.name} as Evil" in tap.answer.text
        assert tap.answer.show_alert
    assert party.loaded.is_playing
    assert not [call for call in bot.tg.calls[calls:] if call.chat_id == party.group.id]
    assert party.choose(assassin, [target], "Assassinate") == f"You named: {target.name}."
    assert not party.loaded.is_playing


def test_the_prompt_warns_from_the_pick_on_and_another_name_goes_through(bot, party):
    assassin, prompt = party.assassin, party.assassin.chat.last
    bot.press(assassin, prompt, comrade(party).name)
    assert "would be a miss" in prompt.text
    bot.press(assassin, prompt, "Assassinate")
    assert "To go on anyway" in prompt.text
    bot.press(assassin, prompt, party.with_role("merlin").name)
    assert "would be a miss" not in prompt.text
    assert "You named" in bot.press(assassin, prompt, "Assassinate")


def test_nobody_else_is_warned(party):
    other = comrade(party)
    answer = party.choose(other, [party.assassin], "Assassinate")
    assert answer == party.choose(party.good[0], [party.assassin], "Assassinate")


def test_it_goes_by_sight_checks_and_reveals_and_never_by_what_is_hidden():
    roles = (
        *("assassin", "oberon", "evil_lancelot", "revealer", "good_lancelot"),
        *("troublemaker", "merlin", "percival", "servant", "servant"),
    )
    state = begin(Deal(roles, first_leader=0, assassin=0), Options())
    assert view(state, 0).seen_as_evil == {2, 3}
    assert view(state, 1).seen_as_evil == view(state, 7).seen_as_evil == set()
    # He who began Evil may be Good now, and is still not Merlin.
    state = state.with_board(lancelots_swapped=True)
    for checked in (5, 6):
        state = learn_from(state, LadyUsed(0, checked))
    assert view(state, 0).seen_as_evil == {2, 3, 5}
    assert view(state.announcing(Revealed(3, "revealer")), 1).seen_as_evil == {3}
