"""A player's collection, from the games that the user may see."""

from typing import Any

from games.stats.careers import Career
from games.stats.rates import Rate
from games.wording.awards import AWARD_NAMES, goal_text


def awards_context(career: Career) -> dict[str, Any]:
    milestones = [
        {
            "name": AWARD_NAMES[each.milestone],
            "goal": goal_text(each.milestone),
            "rate": Rate(each.so_far, each.needed),
        }
        for each in career.milestones()
    ]
    return {
        "awards": [(AWARD_NAMES[feat], times) for feat, times in career.awards.most_common()],
        "milestones": milestones,
    }
