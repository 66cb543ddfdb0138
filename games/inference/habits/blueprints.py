"""One network for each habit. Each gives the log of the odds of a move."""

from games.inference.habits.features import FEATURES
from games.inference.learning.network import Blueprint

PROPOSING = Blueprint("proposing", FEATURES, ("proposes_this_team",))
VOTING = Blueprint("voting", FEATURES, ("approves",))
FAILING = Blueprint("failing", FEATURES, ("plays_fail",))
HABITS = (PROPOSING, VOTING, FAILING)
