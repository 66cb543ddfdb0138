from games.leagues.scoring.ranking import Standings
from games.leagues.scoring.standing import RankBy, RankingRules, Standing, Tiebreak


class ListedAppearances:
    """Appearances from a list. Those with points won, against the rest."""

    def __init__(self, games):
        self.rows = [(n, p, won > 0, won > 0) for n, game in enumerate(games) for p, won in game]
        self.asked_about = set()

    def games_of(self, players):
        self.asked_about.update(players)
        return [(player, game) for game, player, *_rest in self.rows if player in players]

    def in_games(self, games):
        return [row for row in self.rows if row[0] in games]


def standings_after(games, by="total", count=2, tiebreaks=(), withdrawn=(), seen=None):
    """Each game gives points by player."""
    everyone = {}
    for player, points in (each for game in games for each in game):
        standing = everyone.setdefault(player, Standing(player, withdrawn=player in withdrawn))
        standing.add_games(1, max(points, 0), 1, points > 0, max(-points, 0))
    rules = RankingRules(RankBy(by), count, [*map(Tiebreak, tiebreaks)])
    return Standings(everyone.values(), rules, seen or ListedAppearances(games))


def ranked(*games_and_by, **rules):
    standings = standings_after(*games_and_by, **rules)
    return [(row.rank, row.player, row.score, row.tiebreak) for row in standings]


def test_an_average_needs_the_minimum_of_games():
    rows = ranked([[(1, 11), (2, 9)], [(2, 0)]], "average")
    assert rows == [(1, 2, 4.5, None), (None, 1, 11, None)]


def test_best_games_drop_losses_but_not_penalties():
    assert ranked([[(1, 11)], [(1, 9)], [(1, 8)], [(1, -2)]], "best") == [(1, 1, 18, None)]


def test_players_whom_no_tiebreak_parts_share_a_rank():
    rows = ranked([[(1, 9), (2, 9), (3, 0)]], tiebreaks=["wins", "head_to_head"])
    assert [row[0] for row in rows] == [1, 1, 3]


def test_tiebreaks_apply_in_the_order_chosen_and_are_named():
    games = [[(1, 10), (2, 0)], [(2, 5)], [(2, 5)]]
    assert ranked(games, tiebreaks=["wins", "head_to_head"])[0] == (1, 2, 10, "wins")
    assert ranked(games, tiebreaks=["head_to_head", "wins"])[0] == (1, 1, 10, "head_to_head")


def test_head_to_head_counts_each_of_two_games_that_look_the_same():
    games = [[(2, 5), (1, 0)], [(2, 5), (1, 0)], [(1, 10), (2, 0)]]
    assert ranked(games, tiebreaks=["head_to_head"])[0] == (1, 2, 10, "head_to_head")


def test_head_to_head_ignores_games_against_those_on_another_score():
    games = [[(1, 9), (3, 0)], [(2, 9)], [(3, 4)], [(4, 4)]]
    assert [row[0] for row in ranked(games, tiebreaks=["head_to_head"])] == [1, 1, 3, 3]


def test_only_the_ties_that_are_read_are_broken():
    games = [[(2, 9), (1, 0)], [(1, 9)], [(4, 5), (3, 0)], [(3, 5)]]
    seen = ListedAppearances(games)
    standings = standings_after(games, tiebreaks=["head_to_head"], seen=seen)
    assert (standings[0].player, seen.asked_about) == (2, {1, 2})
    assert (standings.of(3).rank, standings.of(5)) == (4, None)
    assert [(row.rank, row.player) for row in standings] == [(1, 2), (2, 1), (3, 4), (4, 3)]


def test_stronger_opponents_break_a_tie():
    games = [[(1, 9), (3, 0)], [(2, 9), (4, 0)], [(4, 5)]]
    assert ranked(games, tiebreaks=["wins", "opponents"])[0] == (1, 2, 9, "opponents")


def test_whoever_withdrew_is_listed_last_without_a_rank():
    assert ranked([[(1, 9), (2, 0)]], withdrawn=[1]) == [(1, 2, 0, None), (None, 1, 9, None)]
