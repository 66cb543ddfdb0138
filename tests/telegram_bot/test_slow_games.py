import os

from tests.telegram_bot.slow_games import simulate


def test_slow_games_in_messy_groups_all_end_and_leak_nothing(bot):
    """SLOW_GAMES=200 runs the full simulation."""
    games = int(os.environ.get("SLOW_GAMES", "8"))
    counts = simulate(bot, games, seed=int(os.environ.get("SLOW_GAMES_SEED", "1")))
    print(dict(counts))
    assert counts["finished"] + counts["abandoned"] == games
    assert counts["finished"] > games / 2
    assert counts["substituted"]
    assert counts["call 429"]
