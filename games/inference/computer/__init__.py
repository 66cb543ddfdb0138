"""Computer players. Each choice is made from one seat's view and nothing else."""

from games.inference.computer.choices import choose_move
from games.inference.computer.claiming import choose_claim

__all__ = ["choose_claim", "choose_move"]
