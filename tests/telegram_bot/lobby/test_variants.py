import pytest

from games.models.setup import Setup
from games.rules.deal import Options
from games.rules.variants.ladies import OtherLady
from games.wording.options import OPTION_TEXTS
from tests.support.games.stored import play_on

VARIANTS = ("Lady of the Sea", "Plot cards", "Merlin sees roles", "Secret votes", "Wraith")


def in_setup(bot, *labels, size=5):
    """Its host has never started the bot, so Setup opens in the group."""
    party = bot.party(size, started=False).open()
    for label in ("Setup", *labels):
        party.press(party.users[0], label)
    return party


def test_they_are_all_under_expansions_and_the_group_remembers_them(bot):
    party = in_setup(bot, "First game")
    assert not [name for name in VARIANTS if name in str(party.message.labels) + party.message.text]
    for label in ("Expansions", *VARIANTS, "Done", "Start game"):
        party.press(party.users[0], label)
    options = Options(OtherLady.SEA, plot_cards=True, merlin_sees_roles=True, secret_votes=True)
    assert party.loaded.board.options == options
    play_on(party.loaded)
    bot.settle()
    party.open()
    assert party.loaded.setup == Setup(
        ("merlin", "assassin", "wraith"), options, is_deck_remembered=True
    )
    assert "Also in play: " + ", ".join(VARIANTS[:-1]) in party.message.text


def test_a_lady_says_which_one_she_replaces(bot):
    party = in_setup(bot, "Lady of the Lake", "Expansions")
    answer = party.press(party.users[0], "Ref of the Rain")
    assert answer.startswith("On: Ref of the Rain\nReplaces “Lady of the Lake”")
    assert "After each failed quest" in answer
    assert "Replaces “Ref of the Rain”" in party.press(party.users[0], "Lady of the Sea")
    assert party.press(party.users[0], "Lady of the Sea") == "Off: Lady of the Sea"
    assert party.loaded.setup.options == Options()


def test_a_choice_that_races_with_start_is_either_dealt_or_refused(bot):
    party = in_setup(bot, "Expansions")
    host, page = party.users[0], party.message
    before, after = (page.button(label).callback_data for label in ("Plot cards", "Secret votes"))
    presses = [host.press_data(page, data) for data in (before, f"start:{party.game_id}:0:", after)]
    bot.settle()
    assert "already started" in presses[-1].answer.text
    assert party.loaded.board.options == party.loaded.setup.options == Options(plot_cards=True)


def test_merlin_seeing_roles_without_merlin_is_explained_and_allowed(bot):
    party = in_setup(bot, "No special roles", "Expansions")
    assert "Without Merlin, nobody sees roles." in party.press(party.users[0], "Merlin sees roles")
    party.press(party.users[0], "Done")
    assert "⚠️ Without Merlin" in party.message.text
    assert party.press(party.users[0], "Start game") == "The roles are dealt."


@pytest.mark.parametrize(("size", "is_pointless"), [(6, True), (7, False)])
def test_only_the_large_plot_deck_gives_the_trickster_a_point(bot, size, is_pointless):
    party = in_setup(bot, "First game", "Expansions", size=size)
    assert "Trickster changes nothing" in party.press(party.users[0], "Trickster")
    party.press(party.users[0], "Plot cards")
    bot.wait(2)
    assert ("Trickster changes nothing" in party.message.text) == is_pointless


def test_buttons_that_are_already_in_a_chat_keep_their_options():
    assert [(field, value) for field, value, *_texts in OPTION_TEXTS[:7]] == [
        *(("lady", True), ("excalibur", True), ("targeting", True)),
        *(("two_fails", "fourth_and_fifth"), ("two_fails", "never")),
        *(("random_leader", True), ("fifth_unvoted", True)),
    ]
