"""Sample games, for the demo and the benchmarks."""

from games.simulation.sample_games import simulate_games

__all__ = ["simulate_games"]
