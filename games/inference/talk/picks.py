"""A computer's thoughts on a player whom it picked, with the Lady or a plot card."""

from collections.abc import Iterator

from games.inference.computer.mind import SURE, Mind
from games.inference.level import Level
from games.inference.talk.ideas import Idea, Musing
from games.rules.moves import GivePlot, PlayPlot
from games.rules.variants.plots import PLOT_CARDS, Effect


def on_inspection(mind: Mind, target: int) -> Iterator[Musing]:
    if mind.board.options.lady_shows_holder:
        return _on_pick(mind, target, Idea.TRUSTS)
    return _on_check(mind, target)


def on_gift(mind: Mind, move: GivePlot) -> Iterator[Musing]:
    effect = PLOT_CARDS[move.card].effect
    if effect is Effect.SHOW_SIDE:
        return _on_check(mind, move.target)
    return _on_pick(mind, move.target, Idea.WATCHES if effect is Effect.VOTE_FIRST else Idea.TRUSTS)


def on_plot(mind: Mind, move: PlayPlot) -> Iterator[Musing]:
    """For any card but one that overturns a team."""
    target = mind.board.leader if move.target is None else move.target
    match PLOT_CARDS[move.card].effect:
        case Effect.SEE_SIDE:
            yield from _on_check(mind, target)
        case Effect.SHOW_SIDE:
            yield from _on_pick(mind, target, Idea.TRUSTS)
        case Effect.TAKE_LEAD:
            yield from (_odds_of(mind, target), Musing(Idea.WANTS_LEAD))
        case Effect.TAKE_PLOT:
            yield from (_odds_of(mind, target), Musing(Idea.WANTS_PLOT))
        case _:
            yield from _on_pick(mind, target, Idea.WATCHES)


def _on_check(mind: Mind, target: int) -> Iterator[Musing]:
    yield _odds_of(mind, target)
    if len(mind.board.candidates) == 1:
        return
    if mind.level is Level.EASY:
        yield Musing(Idea.AT_RANDOM)
    elif mind.knows_sides:
        yield Musing(Idea.SERVANTS_ODDS, (target,), mind.cover.evil[target])
    else:
        yield Musing(Idea.SEEKS_DOUBT)


def _on_pick(mind: Mind, target: int, aim: Idea) -> Iterator[Musing]:
    yield _odds_of(mind, target)
    if len(mind.board.candidates) == 1:
        return
    if mind.is_evil and aim is Idea.TRUSTS and mind.belief.evil[target] > SURE:
        yield Musing(Idea.FAVOURS_FELLOW)
    elif mind.has_secret or mind.candour < 1:
        yield Musing(Idea.SERVANTS_ODDS, (target,), mind.cover.evil[target])
    else:
        yield Musing(aim)


def _odds_of(mind: Mind, seat: int) -> Musing:
    return Musing(Idea.SEAT_ODDS, (seat,), mind.belief.evil[seat])
