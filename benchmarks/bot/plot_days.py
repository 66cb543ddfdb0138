"""How much longer plot cards make a slow game.

python -m benchmarks.bot.plot_days GAMES.jsonl.gz [PLAYERS [HOW_MANY]] plays the games of `days`
again with plot cards, which are given and aimed at random. A holder plays a card at one chance in
three, The King Returns only on a team that they voted against, short of a fifth. The same team is
then proposed and approved again, so each costs a whole proposal.
"""

import sys
from enum import IntEnum
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from benchmarks.bot.days import Ahead, Rerun, days_of, read_games
from benchmarks.support.intervals import row
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Phase
from games.rules.board.hands import takeable_plots
from games.rules.deal import Options
from games.rules.moves import Pick, PickPlot
from games.rules.timeline import team_turns, timeline
from games.rules.variants.plots import PLOT_CARDS, Effect, plot_deck
from games.services.actions import ahead, turns

CHANCE_TO_PLAY = 1 / 3


class Haste(IntEnum):
    """Each includes those before it."""

    ASKED = 0
    WITH_THE_VOTE = 1
    BEFORE_CHARGE = 2


class PlotRerun(Rerun):
    def __init__(self, record, allowed, haste):
        self.haste, self.dice = haste, Random(f"plots {record['id']}")
        super().__init__(record, allowed)

    def begin(self, deal):
        deck = plot_deck(len(deal.roles))
        shuffled = tuple(self.dice.sample(deck, len(deck)))
        self.loaded.begin(replace(deal, plot_cards=shuffled), Options(plot_cards=True))

    def real_teams(self):
        decided = team_turns(timeline(self.loaded.view()))
        return [turn.proposal.team for turn in decided if not turn.overturned_by]

    def move(self, seat):
        return self.decide_ahead(seat) or self.vote_before_charge(seat) or super().move(seat)

    def decide_ahead(self, seat):
        if self.haste < Haste.WITH_THE_VOTE:
            return False
        decided = {each.card for each in self.loaded.state.resolves if each.seat == seat}
        for ask in open_ahead(self.loaded.board):
            if ask.seat == seat and ask.card not in decided:
                target = self.dice.choice(ask.targets or [None])
                self.act(ahead.decide, seat, PlotAhead(ask.card, self.plays(ask), target))
                return True
        return False

    def vote_before_charge(self, seat):
        board = self.loaded.board
        if self.haste < Haste.BEFORE_CHARGE or not board.is_first_vote or seat in board.voted:
            return False
        # The last of the first votes may close the vote, so their card goes first.
        if seat in board.first_voters:
            return False
        self.take_turn(seat)
        return True

    def take_turn(self, seat):
        board, ask = self.loaded.board, self.loaded.board.asked
        if ask is None:
            super().take_turn(seat)
        elif board.phase is Phase.PLOT and not self.plays(ask):
            self.act(turns.decline, seat)
        else:
            if board.phase is Phase.PLOT and PLOT_CARDS[ask.card].effect is Effect.TAKE_PLOT:
                self.act(
                    turns.edit_draft, seat, PickPlot(*self.dice.choice(takeable_plots(board, seat)))
                )
            elif ask.targets:
                self.act(turns.edit_draft, seat, Pick(self.dice.choice(ask.targets)))
            self.act(turns.confirm, seat)

    def plays(self, ask):
        card = PLOT_CARDS[ask.card]
        if card.effect is Effect.OVERTURN and (
            ask.seat in self.real()["approved_by"] or self.loaded.board.is_last_proposal
        ):
            return False
        return not card.can_be_kept or self.dice.random() < CHANCE_TO_PLAY


def main(records):
    row("Made ahead", "Without", *(haste.name.replace("_", " ").capitalize() for haste in Haste))
    for allowed in Ahead:
        plain = [days_of(Rerun, record, allowed) for record in records]
        cells = []
        for haste in Haste:
            days = [days_of(PlotRerun, record, allowed, haste) for record in records]
            ratio = fmean(days) / fmean(plain)
            errors = [each - ratio * before for each, before in zip(days, plain, strict=True)]
            margin = 1.96 * stdev(errors) / len(days) ** 0.5 / fmean(plain)
            cells.append(f"{ratio:.2f} ± {margin:.2f}")
        row(allowed.name.title(), f"{fmean(plain):.2f} days", *cells)


if __name__ == "__main__":
    main(read_games(sys.argv[1], *map(int, sys.argv[2:])))
