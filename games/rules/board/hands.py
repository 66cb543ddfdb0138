"""Who holds which plot card, and who is asked about one next. The board alone tells."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from games.rules.board import Ask, Board, Phase
from games.rules.board.events import PlotDecided, PlotGiven, PlotsDrawn, Voted
from games.rules.variants.plots import PLOT_CARDS, Effect, Occasion, Reach


class HeldPlot(NamedTuple):
    seat: int
    card: str


def held_plots(board: Board) -> list[HeldPlot]:
    """In the order received."""
    return _piles(board)[0]


def plots_to_give(board: Board) -> list[str]:
    return _piles(board)[1]


def _piles(board: Board) -> tuple[list[HeldPlot], list[str]]:
    held: list[HeldPlot] = []
    to_give: list[str] = []
    for event in board.history if board.options.plot_cards else ():
        match event:
            case PlotsDrawn():
                own = [card for card in event.cards if PLOT_CARDS[card].leader_keeps]
                held += [HeldPlot(event.leader, card) for card in own]
                to_give = [card for card in event.cards if card not in own]
            case PlotGiven(holder=None):
                # The leader's own go too, or an absent leader would cost one more turn.
                held = [each for each in held if not PLOT_CARDS[each.card].leader_keeps]
                to_give = []
            case PlotGiven(holder=int(holder)):
                held.append(HeldPlot(holder, to_give.pop(0)))
            case PlotDecided() if not event.is_kept:
                held.remove(HeldPlot(event.holder, event.card))
                if event.taken is not None and event.target is not None:
                    held.remove(HeldPlot(event.target, event.taken))
                    held.append(HeldPlot(event.holder, event.taken))
    return held, to_give


def first_voters(board: Board) -> tuple[int, ...]:
    held = held_plots(board)
    return tuple(sorted({s for s, card in held if PLOT_CARDS[card].effect is Effect.VOTE_FIRST}))


def takeable_plots(board: Board, taker: int) -> list[HeldPlot]:
    """Each once. A card for use at once is as good as spent, so it cannot be taken."""
    held = sorted(set(held_plots(board)))
    return [each for each in held if each.seat != taker and PLOT_CARDS[each.card].can_be_kept]


def decided_since_vote(board: Board) -> list[PlotDecided]:
    """None during a vote, which begins the count afresh."""
    if board.phase is Phase.VOTE:
        return []
    recent = takewhile(lambda event: not isinstance(event, Voted), reversed(board.history))
    return [event for event in recent if isinstance(event, PlotDecided)]


def exposed_members(board: Board) -> list[int]:
    """Those of the team whose card will be shown to all."""
    exposing = (each for each in decided_since_vote(board) if each.does(Effect.EXPOSE_CARD))
    return [each.target for each in exposing if each.target is not None]


def would_end_game(board: Board, card: str) -> bool:
    """If it were played on the present team."""
    is_fifth = board.proposal is not None and board.is_last_proposal
    return is_fifth and PLOT_CARDS[card].effect is Effect.OVERTURN


def gift_due(board: Board) -> Ask | None:
    to_give = plots_to_give(board)
    others = tuple(seat for seat in board.seats if seat != board.leader)
    return Ask(board.leader, to_give[0], others) if to_give else None


def asks_due(board: Board, *occasions: Occasion) -> Iterator[Ask]:
    """For each occasion, from the leader in seat order. Whoever has kept a card is not asked
    about it again before the next vote."""
    held = list(dict.fromkeys(held_plots(board)))
    if not held:
        return
    held.sort(key=lambda each: (each.seat - board.leader) % board.size)
    decided = decided_since_vote(board)
    kept = {HeldPlot(each.holder, each.card) for each in decided if each.is_kept}
    for occasion in occasions:
        for each in held:
            card = PLOT_CARDS[each.card]
            if card.occasion is not occasion or each in kept:
                continue
            ask = ask_about(board, *each)
            if card.effect is Effect.TAKE_LEAD:
                is_taken = any(earlier.does(Effect.TAKE_LEAD) for earlier in decided)
                if not is_taken and each.seat != board.coming_leader:
                    yield ask
            elif ask.targets or card.reach is Reach.NOBODY or not card.can_be_kept:
                yield ask


def ask_about(board: Board, seat: int, card: str) -> Ask:
    return Ask(seat, card, tuple(sorted(_in_reach(board, seat, card))))


def _in_reach(board: Board, seat: int, card: str) -> set[int]:
    match PLOT_CARDS[card].reach:
        case Reach.NOBODY:
            return set()
        case Reach.OTHER_PLAYER:
            return set(board.seats) - {seat}
        case Reach.NEIGHBOUR:
            return {(seat - 1) % board.size, (seat + 1) % board.size}
        case Reach.MEMBER:
            return set(board.team)
        case Reach.OTHER_MEMBER:
            done = {each.target for each in decided_since_vote(board) if each.card == card}
            return set(board.team) - done - {seat}
        case Reach.OTHER_HOLDER:
            return {each.seat for each in takeable_plots(board, seat)}
