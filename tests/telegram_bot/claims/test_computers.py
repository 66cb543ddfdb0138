"""A computer's claims are stored and shown like anyone's, and cost the group no call."""

from random import Random

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.inference import computer
from games.inference.level import Level
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Claim
from games.rules.claims import MOST_CLAIMS, heard_claims, maker_of
from games.rules.deal import Options
from games.services.sweeps import computer_turns
from tests.games.replay.test_claims import lines as replay_lines
from tests.support.games.records import exported, imported
from tests.support.games.rules import new_game, quest
from tests.support.games.stored import play_on
from tests.telegram_bot.claims.test_announcements import offers


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(computer_turns, "chance", Random(0))


def a_computer_gets_the_lady(bot):
    """In a slow game, in place of someone who has left. It has yet to use her."""
    party = bot.party().start(setup=Setup(options=Options(lady=True)))
    party.quest()
    party.quest()
    holder = party.seated[party.loaded.board.lady]
    party.say(holder, "/leave")
    party.press(next(user for user in party.users if user is not holder), "Seat a computer")
    return party


def test_a_computer_announces_in_the_next_step_s_own_message(bot):
    party = a_computer_gets_the_lady(bot)
    calls = len(bot.tg.calls)
    bot.wait(60)
    (heard,) = heard_claims(party.loaded.view())
    maker = maker_of(heard.claim, party.loaded.stints)
    assert (heard.claim.holder, maker.player.is_computer) == (1, True)
    assert f"{maker.player.name} says “" in party.message.text
    assert offers(party.message) == []
    to_group = [c.method for c in bot.tg.calls[calls:] if c.chat_id == party.group.id]
    assert to_group.count("sendMessage") == 1
    assert [each for each in party.group.bot_messages if " says “" in each.text] == [party.message]


@pytest.mark.parametrize("is_paused", [False, True])
def test_its_announcement_is_in_the_replay_even_after_an_import(bot, rf, is_paused):
    party = a_computer_gets_the_lady(bot)
    if is_paused:
        party.say(next(filter(None, party.seated)), "/pause")
    bot.wait(60)
    assert party.loaded.is_paused == is_paused
    (claim,) = party.loaded.board.claims
    played = play_on(party.loaded)
    (line,) = replay_lines(rf, played, "claims")
    assert line.startswith(f"{played.seats[claim.seat].name} says “")

    content = exported()
    Game.objects.all().delete()
    assert imported(content) == (1, 0, [])
    again = LoadedGame.read(Game.objects.get().pk)
    assert again.board.claims == (claim,)
    assert replay_lines(rf, again, "claims") == [line]


def test_someone_who_plays_alone_hears_it_too(bot):
    uma = bot.tg.user("Uma")
    bot.say(uma, uma.chat, "/newgame")
    bot.press(uma, uma.chat.last, "Start game")
    loaded = LoadedGame.read(Game.objects.get().pk)
    holder = (loaded.people[0].position + 1) % 5
    loaded.set_state(quest(quest(new_game(lady=True))).with_board(lady_holders=(holder,)))
    loaded.stop_clock(timezone.now())
    loaded.announce()
    loaded.save()
    bot.wait(60)
    assert f"{loaded.seats[holder].player.name} says “" in uma.chat.last.text


def test_the_table_shows_it_too(bot, tables):
    party = a_computer_gets_the_lady(bot)
    bot.wait(60)
    assert "shows as" in tables.open(party.leader, party.game_id).html


def test_computers_move_and_speak_at_the_game_s_level(bot, monkeypatch):
    levels = []

    def noting(choose):
        return lambda view, rng, level: levels.append(level) or choose(view, rng, level)

    for name in ("choose_move", "choose_claim"):
        monkeypatch.setattr(computer, name, noting(getattr(computer, name)))
    party = a_computer_gets_the_lady(bot)
    easy = replace(party.loaded.setup, level=Level.EASY)
    Game.objects.filter(pk=party.game_id).update(setup=easy.to_stored())
    bot.wait(60)
    assert levels == [Level.EASY] * 2


def test_a_person_s_claim_after_a_computer_s_is_still_told_once(bot):
    party = a_computer_gets_the_lady(bot)
    bot.wait(60)
    party.say(party.leader, "/claim Merlin")
    bot.wait(60)
    told = [each for each in party.group.bot_messages if "I am Merlin" in each.text]
    assert len([each for each in told if each != party.message]) == 1


def test_two_bots_that_think_at_once_announce_once(bot):
    party = a_computer_gets_the_lady(bot)
    both = [LoadedGame.read(party.game_id) for _ in range(2)]
    for seen, chosen in [(each, computer_turns._choose(each)) for each in both]:
        computer_turns._make(seen, *chosen)
    assert len(party.loaded.board.claims) == 1


def test_a_seat_with_no_claims_left_still_moves(bot):
    party = a_computer_gets_the_lady(bot)
    loaded = party.loaded
    for number in range(MOST_CLAIMS):
        role = ("merlin", "servant")[number % 2]
        loaded.add_claim(Claim(loaded.step, loaded.board.lady, role=role))
    loaded.save()
    bot.wait(60)
    assert len(party.loaded.board.lady_holders) == 2
    assert len(party.loaded.board.claims) == MOST_CLAIMS
