"""Computers make no move ahead. They keep nobody waiting long, and their timing tells nothing."""

from random import Random

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.rules.deal import Deal, Options, build_deck
from games.rules.moves import Propose
from games.services import clock, play


def deal_again(loaded, role):
    """The first computer has that role, and the first person leads."""
    computer = next(seat.position for seat in loaded.seats if seat.player.is_computer)
    roles = list(build_deck(5, None))
    roles.remove(role)
    roles.insert(computer, role)
    leader = loaded.people[0].position
    loaded.begin(Deal(tuple(roles), roles.index("assassin"), leader), Options())
    return leader, computer


def voting(bot, role="servant"):
    """Four people, on a team of their leader and the computer. It has not been posted yet."""
    party = bot.party(4).open()
    for label in ("Add computer", "Start game"):
        party.press(party.users[0], label)
    team = deal_again(loaded := party.loaded, role)
    play.make_move(loaded, Propose(team[0], team))
    loaded.save()
    return party


def approve_with_card_ahead(party):
    party.bot.settle()
    party.leader.press(party.leader.chat.last, "Approve")
    party.bot.settle()
    party.leader.press(party.leader.chat.last, "Card: Success")
    for user in party.users:
        user.press(party.message, "Approve")
    party.bot.settle()


@pytest.mark.parametrize("role", ["merlin", "assassin"])
def test_a_vote_and_a_quest_take_seven_seconds_each_whatever_the_computers_role(bot, role):
    approve_with_card_ahead(party := voting(bot, role))
    phases = []
    for seconds in (6.5, 1, 6, 1):
        bot.wait(seconds)
        phases.append(party.loaded.board.phase)
    assert phases == [Phase.VOTE, Phase.QUEST, Phase.QUEST, Phase.PROPOSE]


def test_in_a_pause_a_computers_moves_count_as_peoples_do(bot):
    party = voting(bot)
    party.say(party.users[0], "/pause")
    approve_with_card_ahead(party)
    bot.wait(15)
    assert party.loaded.board.results[0] is True
    assert (party.loaded.is_paused, party.loaded.game.deadline) == (True, None)


def test_in_a_pause_that_everyone_has_left_they_wait(bot):
    party = voting(bot)
    party.users[0].say(party.group, "/pause")
    for user in party.users:
        user.say(party.group, "/leave")
    bot.wait(10)
    assert (party.loaded.board.deserted, party.loaded.board.voted) == (True, ())


def test_in_private_a_pause_stops_the_computers(bot):
    ann = bot.tg.user("Ann")
    bot.press(ann, bot.say(ann, ann.chat, "/newgame"), "Start game")
    loaded = LoadedGame.read(Game.objects.get().pk)
    _person, computer = deal_again(loaded, "servant")
    loaded.set_state(loaded.state.with_board(leader=computer))
    loaded.save()
    bot.say(ann, ann.chat, "/pause")
    bot.wait(10)
    assert LoadedGame.read(loaded.game.pk).board.phase is Phase.PROPOSE


def test_the_wait_before_a_strike_is_drawn_alike_whoever_the_assassin_is(bot, monkeypatch):
    loaded, now, waits = voting(bot).loaded, timezone.now(), set()
    for assassin in loaded.board.seats:
        monkeypatch.setattr(clock, "chance", Random(0))
        state = replace(loaded.state, duty_holders=(assassin,))
        loaded.set_state(state.with_board(phase=Phase.ASSASSIN))
        clock.start(loaded, now)
        waits.add(loaded.game.computers_move_at - now)
    (wait,) = waits
    assert clock.COMPUTER_DELAY < wait < clock.COMPUTER_DELAY + clock.LONGEST_PONDER
