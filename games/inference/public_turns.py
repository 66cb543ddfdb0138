"""A game's teams and votes as the table saw them while it was played."""

from games.rules.board import Board
from games.rules.timeline import TeamTurn, team_turns, timeline
from games.rules.view import View


def public_turns(board: Board) -> list[TeamTurn]:
    """Secret votes are sealed, even on a board whose ending has filled the names in."""
    turns = team_turns(timeline(View(board, None, None)))
    for turn in turns if board.options.secret_votes else ():
        turn.vote = turn.vote.sealed()
    return turns
