import pytest
from django.utils import translation
from msgspec.structs import replace

from games.facts.gathering import game_facts
from games.models.setup import Setup
from games.rules.deal import Options
from games.rules.roles import Side
from games.rules.state import Insight, Source
from games.rules.view import view
from games.wording.roles import role_name
from telegram_bot.screens.markup import POPUP_LENGTH, telegram_length
from telegram_bot.screens.seat.secrets import role_popup
from tests.support.games.stored import dealt_game, make_player

SEEING_ROLES = Options(merlin_sees_roles=True)


def test_merlin_alone_sees_roles_and_whoever_sees_evil_is_told_that_one_is_hidden(bot):
    party = bot.party().start(setup=Setup(("merlin", "morgana", "wraith"), SEEING_ROLES))
    merlin, morgana, wraith = map(party.with_role, ("merlin", "morgana", "wraith"))
    for user in party.users:
        for text in (user.chat.bot_messages[0].text, party.press(user, "My role")):
            assert (f"Evil: {morgana.name} (Morgana)" in text) == (user is merlin)
            assert ("1 Evil player is hidden from you." in text) == (user in (merlin, morgana))
            assert wraith.name not in text
    assert "Merlin (Good): Sees Evil, except Wraith." in merlin.chat.bot_messages[0].text


def merlin_who_learned(name, insights):
    roles = ("merlin", "good_lancelot", "evil_lancelot", "assassin", "trickster", "revealer")
    players = [make_player(f"{name}{seat}") for seat in range(10)]
    loaded = dealt_game(players, setup=Setup(roles, SEEING_ROLES))
    seat = loaded.state.deal.roles.index("merlin")
    learned = tuple(Insight(seat, source, (seat + 1) % 10, *rest) for source, *rest in insights)
    return view(replace(loaded.state, insights=learned), seat), game_facts(loaded)


@pytest.mark.parametrize("letter", ["W", "😀"])
def test_the_popup_keeps_every_role_that_merlin_sees_however_much_he_learns(db, settings, letter):
    learned = [(Source.PLOT, Side.GOOD), (Source.LADY, Side.EVIL, "evil_lancelot")] * 3
    seen, game = merlin_who_learned(letter * 100, learned)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            popup = role_popup(seen, game)
            assert telegram_length(popup) <= POPUP_LENGTH, language
            assert all(f"({role_name(key)})" in popup for key in seen.me.seen_roles), language
            assert "/myrole" in popup


def test_the_popup_has_all_that_was_learned_while_there_is_room(db):
    popup = role_popup(*merlin_who_learned("A", [(Source.LADY, Side.GOOD)] * 2))
    assert popup.count("shows as Good") == 2
    assert "/myrole" not in popup
