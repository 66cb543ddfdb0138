"""Computer players. Each choice is made from one seat's view and nothing else."""

from games.inference.computer.choices import choose_move

__all__ = ["choose_move"]
