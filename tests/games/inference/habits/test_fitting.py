from random import Random

from games.inference.computer.mind import Mind
from games.inference.computer.teams import approval_chance, team_chances
from games.inference.habits.fitting import fit_habits
from games.inference.learning.weights_file import shipped
from games.inference.level import Level
from games.inference.suspicion.scoring import BLUEPRINT
from games.replay.rebuilding import steps_of
from games.rules.board import Phase
from games.rules.deal import Options, build_deck
from games.rules.moves import Assassinate, CastVote, PlayCard, Propose
from games.rules.view import view
from games.simulation.self_play import play_game
from tests.support.games.rules import new_game, propose


def clannish(seen, rng):
    """Proposes itself and the next seats, and approves only a team that it is on."""
    board, seat = seen.board, seen.me.seat
    if board.phase is Phase.PROPOSE:
        places = range(board.team_size(board.open_quests[0]))
        return Propose(seat, tuple((seat + place) % board.size for place in places))
    if board.phase is Phase.VOTE:
        return CastVote(seat, seat in board.team or board.is_last_proposal)
    if board.phase is Phase.QUEST:
        return PlayCard(seat, True)
    return Assassinate(seat, ((seat + 1) % board.size,))


def test_computers_take_on_the_habits_of_the_games_that_they_were_fitted_to():
    deck, model = build_deck(5, None), shipped(BLUEPRINT)
    games = (play_game(deck, Options(), seed, good=clannish, evil=clannish) for seed in range(40))
    networks = {each.blueprint: each for each in [model, *fit_habits(map(steps_of, games), model)]}

    def mind(state, seat):
        return Mind(view(state, seat), Random(0), Level.EASY, networks.get)

    # The first of the possible teams is seats 0 and 1.
    assert team_chances(mind(new_game(), 0), 0)[0] > 0.8
    voting = propose(new_game(), [0, 1])
    assert approval_chance(mind(voting, 1)) > 0.8 > 0.2 > approval_chance(mind(voting, 2))
