import msgspec

from games.leagues.scoring.points import Credit
from games.leagues.scoring.ranking import Ranking, Standing, rank


def ranked(games, by="total", count=2, tiebreaks=(), withdrawn=()):
    """Each game gives points by player. Those with points won, against the rest."""
    standings = {}
    for game in games:
        credits = [
            Credit(p, won > 0, won > 0, 1, max(won, 0), 0, max(-won, 0), 0) for p, won in game
        ]
        stored = msgspec.json.encode(credits).decode()
        for credit in credits:
            standings.setdefault(credit.player, Standing(credit.player)).add_game(credit, stored)
    for player in withdrawn:
        standings[player].withdrawn = True
    table = rank(standings.values(), Ranking(by, count, tiebreaks))
    return [(row.rank, row.player, row.score, row.tiebreak) for row in table]


def test_an_average_needs_the_minimum_of_games():
    table = ranked([[(1, 11), (2, 9)], [(2, 0)]], "average")
    assert table == [(1, 2, 4.5, None), (None, 1, 11, None)]


def test_best_games_drop_losses_but_not_penalties():
    assert ranked([[(1, 11)], [(1, 9)], [(1, 8)], [(1, -2)]], "best") == [(1, 1, 18, None)]


def test_players_whom_no_tiebreak_parts_share_a_rank():
    table = ranked([[(1, 9), (2, 9), (3, 0)]], tiebreaks=["wins", "head_to_head"])
    assert [row[0] for row in table] == [1, 1, 3]


def test_tiebreaks_apply_in_the_order_chosen_and_are_named():
    games = [[(1, 10), (2, 0)], [(2, 5)], [(2, 5)]]
    assert ranked(games, tiebreaks=["wins", "head_to_head"])[0] == (1, 2, 10, "wins")
    assert ranked(games, tiebreaks=["head_to_head", "wins"])[0] == (1, 1, 10, "head_to_head")


def test_stronger_opponents_break_a_tie():
    games = [[(1, 9), (3, 0)], [(2, 9), (4, 0)], [(4, 5)]]
    assert ranked(games, tiebreaks=["wins", "opponents"])[0] == (1, 2, 9, "opponents")


def test_whoever_withdrew_is_listed_last_without_a_rank():
    assert ranked([[(1, 9), (2, 0)]], withdrawn=[1]) == [(1, 2, 0, None), (None, 1, 9, None)]
