"""python -m benchmarks.computers.options: computer players with options and expansions."""

import argparse
from itertools import product
from random import Random

from msgspec.structs import replace

from benchmarks.computers.strength import time_decisions
from benchmarks.support.intervals import odds_ratio, row, share
from benchmarks.support.pairings import COMPUTER, OPPONENTS, RULE_BASED, Variant, good_wins, wins
from games.inference import computer
from games.rules.deal import BALANCED, EVERY_EXPANSION, PRESETS, Options
from games.rules.moves import SeatMove
from games.rules.roles import Side
from games.rules.variants.ladies import OtherLady
from games.rules.view import View

_LANCELOTS = ("good_lancelot", "evil_lancelot")
VARIANTS = {
    "Lady": Variant(options=Options(lady=True)),
    "Lovers": Variant(PRESETS["lovers"]),
    "Excalibur": Variant(options=Options(excalibur=True)),
    "Targeting": Variant(options=Options(targeting=True)),
    "Lancelots": Variant(("merlin", "guinevere", "assassin", *_LANCELOTS)),
    "Other roles": Variant(("merlin", "cleric", "troublemaker", "lunatic", "brute", "revealer")),
    "All together": Variant(
        ("merlin", "lover", "lover", "troublemaker", "trickster", "brute", *_LANCELOTS),
        EVERY_EXPANSION,
        size=8,
    ),
    "Plot cards": Variant(options=Options(plot_cards=True)),
    "Wraith": Variant((*BALANCED[5], "wraith")),
    "Merlin sees roles": Variant(options=Options(merlin_sees_roles=True)),
    "Lady of the Sea": Variant(options=Options(lady=OtherLady.SEA)),
    "Ref of the Rain": Variant(options=Options(lady=OtherLady.RAIN)),
    "Sire of the Sea": Variant(options=Options(lady=OtherLady.SIRE)),
    "Secret votes": Variant(options=Options(secret_votes=True)),
}

# The most that a decision can have to weigh.
HEAVIEST = Variant(
    ("merlin", "percival", "morgana", "wraith", *_LANCELOTS),
    Options(OtherLady.SEA, excalibur=True, targeting=True, plot_cards=True, secret_votes=True),
    size=10,
)


def deaf(view: View, rng: Random) -> SeatMove:
    """A computer player that makes claims, but moves as if there were none."""
    return computer.choose_move(replace(view, board=replace(view.board, claims=())), rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each game and pairing")
    parser.add_argument("--only", choices=VARIANTS, nargs="+", default=list(VARIANTS))
    given = parser.parse_args()
    variants = {name: VARIANTS[name] for name in given.only}
    time_decisions(HEAVIEST, 20)

    pairings = list(product(Side, OPPONENTS.items()))
    columns = (f"As {side.title()}, against {name}" for side, (name, _) in pairings)
    row("Game", *columns, "Good wins, computers alone")
    for name, variant in variants.items():
        ratios = (
            odds_ratio(
                *(wins(variant, side, us, them, given.games) for us in (COMPUTER, RULE_BASED))
            )
            for side, (_, them) in pairings
        )
        row(name, *ratios, share(good_wins(variant, COMPUTER, COMPUTER, given.games)))

    print()
    row("Game", "Good wins, weighing claims", "Good wins, deaf to them", "Odds ratio")
    for name, variant in variants.items():
        if variant.options.lady or variant.options.excalibur or variant.options.plot_cards:
            ours, theirs = (
                good_wins(variant, us, COMPUTER, given.games) for us in (COMPUTER, deaf)
            )
            row(name, share(ours), share(theirs), odds_ratio(ours, theirs))


if __name__ == "__main__":
    main()
