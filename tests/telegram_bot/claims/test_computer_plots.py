"""Computers' plot cards cost a chat no step, and what one is shown it announces."""

from django.utils import timezone

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase, PlotDecided, PlotGiven
from games.rules.engine import flow
from games.rules.moves import CastVote
from games.services import play
from games.services.sweeps import computer_turns
from tests.support.games.rules import give, new_game, play_plot, propose


def against_computers(bot, position):
    """`position` is given the person's seat, and makes the state."""
    uma = bot.tg.user("Uma")
    bot.say(uma, uma.chat, "/newgame")
    bot.press(uma, uma.chat.last, "Start game")
    loaded = LoadedGame.read(Game.objects.get().pk)
    person = loaded.people[0].position
    loaded.set_state(position(person))
    loaded.game.computers_move_at = timezone.now()
    loaded.save()
    computer_turns.play_due()
    return LoadedGame.read(loaded.game.pk), person


def test_a_computer_decides_with_its_vote_and_is_never_asked(bot):
    def holder(person):
        return 3 if person == 2 else 2

    loaded, person = against_computers(
        bot, lambda person: propose(give(new_game(plots="king_returns"), holder(person)))
    )
    assert [(each.seat, each.card) for each in loaded.state.resolves] == [
        (holder(person), "king_returns")
    ]
    for seat in (*loaded.board.voted, person):
        play.make_move(loaded, CastVote(seat, True))
    assert isinstance(loaded.board.history[-1], PlotDecided)
    assert loaded.board.phase is not Phase.PLOT


def test_a_computer_announces_a_side_that_it_was_shown_without_waiting_for_its_turn(bot):
    def shown(person):
        state = new_game(plots="true_nature").with_board(leader=(person + 1) % 5)
        state = state.announcing(PlotGiven(state.board.leader, "true_nature", person))
        return play_plot(flow.await_team(state), (person + 2) % 5)

    loaded, person = against_computers(bot, shown)
    announced = [claim.seat for claim in loaded.board.claims if claim.check == 0]
    assert announced == [(person + 2) % 5]
