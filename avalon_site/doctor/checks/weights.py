"""Whether computer players can move, and finished games can be analysed."""

from avalon_site.doctor.findings import Finding, failure, ok
from games.inference.learning import weights_file
from games.inference.networks import BLUEPRINTS


def check() -> Finding:
    try:
        for blueprint in BLUEPRINTS:
            weights_file.load(blueprint, weights_file.WEIGHTS)
    except weights_file.WeightsRefused as refused:
        return failure(f"{refused.problem} Computer players cannot move.", refused.FIX)
    return ok("The weights of the computer players match this release.")
