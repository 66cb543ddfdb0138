"""Every network that the weights file must hold."""

from games.inference.habits.blueprints import HABITS
from games.inference.suspicion.scoring import BLUEPRINT as SUSPICION

BLUEPRINTS = [SUSPICION, *HABITS]
