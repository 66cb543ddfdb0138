from collections import Counter
from typing import NamedTuple, Self

from games.rules.board import Board
from games.rules.deal import MAX_PLAYERS, NEWEST, Options, Rulebook, hunted_roles
from games.rules.roles import Role
from games.rules.variants.plots import PLOT_CARDS, Effect, plot_deck


class GameRules(NamedTuple):
    """All that one game's rules depend on."""

    # None for a game whose players have not gathered.
    size: int | None
    deck: tuple[str, ...]
    options: Options
    rulebook: Rulebook = NEWEST

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(board.size, board.deck, board.options, board.rulebook)

    @property
    def roles(self) -> list[Role]:
        """Each once."""
        return [self.rulebook.roles[key] for key in dict.fromkeys(self.deck)]

    @property
    def hunted(self) -> Counter[str]:
        return hunted_roles(self.deck, self.rulebook)

    @property
    def plots(self) -> tuple[str, ...]:
        """The plot deck, with every copy."""
        return plot_deck(self.size or MAX_PLAYERS) if self.options.plot_cards else ()

    @property
    def plots_check_sides(self) -> bool:
        checking = (Effect.SEE_SIDE, Effect.SHOW_SIDE)
        return any(PLOT_CARDS[key].effect in checking for key in self.plots)

    @property
    def has_loyalty_checks(self) -> bool:
        has_cleric = any(role.checks_first_leader for role in self.roles)
        return bool(self.options.lady) or has_cleric or self.plots_check_sides
