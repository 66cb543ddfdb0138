"""Who is Evil and who is Merlin, as far as one view can tell. docs/computer-players.md explains."""

from games.inference.suspicion.belief import Suspicion, suspicion, suspicions

__all__ = ["Suspicion", "suspicion", "suspicions"]
