"""Computer players. Each choice is made from one seat's view and nothing else."""

from games.inference.computer.choices import choose_ahead, choose_move
from games.inference.computer.claiming import announcements, choose_claim

__all__ = ["announcements", "choose_ahead", "choose_claim", "choose_move"]
