"""Playing a record's plot cards. The rules ask, and its entries answer in any order."""

from collections.abc import Iterable

from games.records.checking.complaints import BadRecord, require
from games.records.checking.playthrough import Playthrough
from games.records.format.course import DrawnPlots, PlayedPlot
from games.rules.board import Ask, Board, Phase, PlotDecided
from games.rules.board.hands import decided_since_vote, held_plots, takeable_plots
from games.rules.moves import GivePlot, KeepPlot, Move, PlayPlot, TimeOut
from games.rules.variants.plots import PLOT_CARDS, PLOTS_DRAWN, Effect, Occasion

_BEFORE_TEAM = (Occasion.AT_ONCE, Occasion.BEFORE_TEAM)
# Why a holder was never asked about a card.
_NEEDS = {
    Occasion.AT_ONCE: "It is played as soon as the cards have been given",
    Occasion.BEFORE_TEAM: "It needs another seat to lead, and only one is played between two votes",
    Occasion.EVERY_VOTE: "It acts by itself, and needs no entry",
    Occasion.APPROVED: "It needs an approved team that nobody has overturned",
    Occasion.SETTING_OUT: "It needs a team that goes",
    Occasion.CARDS_IN: "It needs the team's cards, and a member who is left to pick",
}


def give_plots(game: Playthrough, drawn: DrawnPlots) -> None:
    """At the start of a quest."""
    board, due = game.board, PLOTS_DRAWN[game.board.size]
    count = f"`plots_drawn` has {len(drawn)}, but with {board.size} players the leader draws {due}."
    require(len(drawn) == due, count)
    rest = list(drawn)
    while game.is_in(Phase.GIVE) and (ask := game.board.asked):
        entry = next(each for each in rest if each.card == ask.card)
        rest.remove(entry)
        if entry.timed_out:
            game.apply([TimeOut()])
        elif entry.to is None:
            raise BadRecord(f"In `plots_drawn`, {ask.card} needs `to`, or `timed_out`.")
        else:
            gift = f"The leader, seat {ask.seat}, cannot give {ask.card} to seat {entry.to}"
            require(ask.allows(entry.to), f"{gift}, only to {_seats(ask.targets)}.")
            game.apply([GivePlot(ask.seat, ask.card, entry.to)])
    for entry in rest:
        stopped = "the leader had run out of time, or the game was called off"
        require(entry.to is None, f"{entry.card} has no `to`, since {stopped}.")


class PlotEntries:
    """One list of `plots_played`."""

    def __init__(self, game: Playthrough, played: Iterable[PlayedPlot]) -> None:
        self._game, self._unused = game, list(played)

    def play_before_team(self) -> None:
        while self._game.is_in(Phase.PLOT) and self._game.board.proposal is None:
            self._answer()

    def play_on_team(self) -> None:
        while self._game.is_in(Phase.PLOT) and self._game.board.proposal:
            self._answer()

    def close_before_team(self) -> None:
        for decision in decided_since_vote(self._game.board) if self._unused else ():
            if decision.unasked and (entry := self._take(decision.holder, decision.card)):
                _require_only_choice(entry, decision)
        self._refuse(e for e in self._unused if PLOT_CARDS[e.card].occasion in _BEFORE_TEAM)

    def close(self) -> None:
        self._refuse(self._unused)

    def _take(self, holder: int, card: str) -> PlayedPlot | None:
        for number, entry in enumerate(self._unused):
            if (entry.holder, entry.card) == (holder, card):
                return self._unused.pop(number)
        return None

    def _answer(self) -> None:
        board = self._game.board
        ask = board.asked
        assert ask is not None
        if entry := self._take(ask.seat, ask.card):
            self._game.apply([_move(entry, ask, board)])
        else:
            must = f"Seat {ask.seat} must play {ask.card} at once"
            require(PLOT_CARDS[ask.card].can_be_kept, f"{must}, and `plots_played` lacks it.")
            self._game.apply([KeepPlot(ask.seat, ask.card)])

    def _refuse(self, unused: Iterable[PlayedPlot]) -> None:
        for entry in unused:
            who, card = f"Seat {entry.holder}", entry.card
            is_held = (entry.holder, card) in held_plots(self._game.board)
            require(is_held, f"{who} has no {card} to play.")
            raise BadRecord(f"{who} cannot play {card} here. {_NEEDS[PLOT_CARDS[card].occasion]}.")


def _move(entry: PlayedPlot, ask: Ask, board: Board) -> Move:
    if entry.timed_out:
        return TimeOut()
    whose = f"Seat {ask.seat}'s {ask.card}"
    if not ask.allows(entry.target):
        require(ask.targets, f"{whose} has no `target`.")
        stated = "" if entry.target is None else f", not seat {entry.target}"
        raise BadRecord(f"{whose} needs as its `target` {_seats(ask.targets)}{stated}.")
    leads = f"{whose} takes the lead from seat {board.leader}, not seat {entry.instead_of}."
    require(entry.instead_of in (None, board.leader), leads)
    taken = entry.taken
    if entry.effect is Effect.TAKE_PLOT:
        cards = [card for seat, card in takeable_plots(board, ask.seat) if seat == entry.target]
        taken = cards[0] if taken is None and len(cards) == 1 else taken
        holds = f"what seat {entry.target} holds: {' or '.join(cards)}"
        require(taken in cards, f"{whose} needs as `taken` {holds}.")
    return PlayPlot(ask.seat, ask.card, entry.target, taken)


def _require_only_choice(entry: PlayedPlot, made: PlotDecided) -> None:
    fits = entry.target in (None, made.target) and entry.taken in (None, made.taken)
    what = f"{made.taken} from seat {made.target}" if made.played else "nothing"
    complaint = f"Seat {made.holder}'s {made.card} has no choice: it takes {what}."
    require(fits and not entry.timed_out, complaint)


def _seats(seats: tuple[int, ...]) -> str:
    *others, last = map(str, seats)
    return f"seat {', '.join(others)} or {last}" if others else f"seat {last}"
