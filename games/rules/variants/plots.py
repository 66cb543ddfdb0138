"""Every plot card. A plain new card is one entry here and one in games.wording.variants."""

from dataclasses import dataclass
from enum import Enum, auto

# How many the leader draws before each quest, by the number of players.
PLOTS_DRAWN = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}
LARGE_DECK_FROM = 7


class Occasion(Enum):
    """When a card acts, in the order that a turn has them."""

    AT_ONCE = auto()
    BEFORE_TEAM = auto()
    EVERY_VOTE = auto()
    APPROVED = auto()
    # After APPROVED, so that no card is spent on a team that is then overturned.
    SETTING_OUT = auto()
    CARDS_IN = auto()


class Effect(Enum):
    TAKE_LEAD = auto()
    OVERTURN = auto()
    EXPOSE_CARD = auto()
    SEE_CARD = auto()
    VOTE_FIRST = auto()
    TAKE_PLOT = auto()
    SEE_SIDE = auto()
    SHOW_SIDE = auto()


class Reach(Enum):
    """Whom a card is played on."""

    NOBODY = auto()
    OTHER_PLAYER = auto()
    NEIGHBOUR = auto()
    MEMBER = auto()
    # One whom no such card has been played on during this quest.
    OTHER_MEMBER = auto()
    OTHER_HOLDER = auto()


@dataclass(frozen=True)
class PlotCard:
    key: str
    # In the small deck and in the large one.
    copies: tuple[int, int]
    occasion: Occasion
    effect: Effect
    reach: Reach = Reach.NOBODY
    leader_keeps: bool = False

    @property
    def can_be_kept(self) -> bool:
        return self.occasion is not Occasion.AT_ONCE


# fmt: off
PLOT_CARDS: dict[str, PlotCard] = {card.key: card for card in (
    PlotCard("lead_to_victory", (2, 2), Occasion.BEFORE_TEAM, Effect.TAKE_LEAD),
    PlotCard("king_returns", (1, 3), Occasion.APPROVED, Effect.OVERTURN),
    PlotCard("we_found_you", (0, 1), Occasion.SETTING_OUT, Effect.EXPOSE_CARD, Reach.MEMBER),
    PlotCard("ambush", (2, 2), Occasion.CARDS_IN, Effect.SEE_CARD, Reach.OTHER_MEMBER),
    PlotCard("charge", (1, 2), Occasion.EVERY_VOTE, Effect.VOTE_FIRST),
    PlotCard("restore_honor", (1, 1), Occasion.AT_ONCE, Effect.TAKE_PLOT, Reach.OTHER_HOLDER),
    PlotCard("are_you_the_one", (0, 2), Occasion.AT_ONCE, Effect.SEE_SIDE, Reach.NEIGHBOUR),
    PlotCard("true_nature", (0, 1), Occasion.AT_ONCE, Effect.SHOW_SIDE, Reach.OTHER_PLAYER),
    PlotCard("strength", (0, 1), Occasion.AT_ONCE, Effect.SHOW_SIDE, Reach.OTHER_PLAYER,
             leader_keeps=True),
)}
# fmt: on


def plot_deck(size: int) -> tuple[str, ...]:
    is_large = size >= LARGE_DECK_FROM
    return tuple(key for key, card in PLOT_CARDS.items() for _ in range(card.copies[is_large]))
