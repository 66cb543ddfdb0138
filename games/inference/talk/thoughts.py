"""What each computer made of its own choices, in a finished game. Import this late: it loads NumPy.

A computer keeps no diary, so this asks its mind again, with the view that it had: what it believed,
and how likely it was to draw the move that it made.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, assert_never

from games.inference.computer.cards import duty, fail_chance
from games.inference.computer.excalibur import flip_would_show
from games.inference.computer.mind import SURE, Mind
from games.inference.computer.naming import guesses
from games.inference.computer.teams import approval_chance, team_chances
from games.inference.decisions import ChosenMove, decisions
from games.inference.habits.beliefs import beliefs_throughout
from games.inference.habits.features import place_of, possible_teams
from games.inference.level import Level
from games.inference.suspicion import Suspicion
from games.inference.talk.holders import Occupant, holders_at
from games.inference.talk.ideas import Idea, Musing, Thought
from games.inference.talk.picks import on_gift, on_inspection, on_plot
from games.rules.board.hands import exposed_members
from games.rules.deal import MAX_PROPOSALS
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
)
from games.rules.state import State
from games.rules.variants.plots import PLOT_CARDS, Effect

# Next to the safest team: one below the first is plainly poor, and one above the second is fine.
POOR, FINE = 0.5, 0.9
# A move that is drawn less often than the first is rare, and more often than the second, usual.
RARE, USUAL = 0.1, 0.5


class _Odds(NamedTuple):
    """That a team, and the safest of its size, has too few Evil members to sink the quest."""

    chance: float
    best: float

    @property
    def merit(self) -> float:
        return self.chance / self.best if self.best else 1


def thoughts_of(
    steps: Sequence[State], holders: list[Occupant], level: Level, seat: int | None = None
) -> list[Thought]:
    """Of one seat or of all, in order. A live game is refused with GameIsLive."""
    made = [
        each
        for each in decisions(steps, seat)
        if holders_at(holders, each.step)[each.move.seat].is_computer
    ]
    beliefs = beliefs_throughout([each.view for each in made]) if made else []
    return [
        Thought(step, move, tuple(_musings(Mind(view, Random(0), level, beliefs=held), move)))
        for (step, move, view), held in zip(made, beliefs, strict=True)
    ]


def _musings(mind: Mind, move: ChosenMove) -> Iterator[Musing]:
    match move:
        case Propose():
            return _on_proposal(mind, move)
        case CastVote():
            return _on_vote(mind, approve=move.approve)
        case PlayCard():
            return _on_card(mind, success=move.success)
        case Flip():
            return _on_flip(mind, move.target)
        case Inspect():
            return on_inspection(mind, move.target)
        case GivePlot():
            return on_gift(mind, move)
        case PlayPlot() if PLOT_CARDS[move.card].effect is Effect.OVERTURN:
            return _on_overturn(mind)
        case PlayPlot():
            return on_plot(mind, move)
        case KeepPlot():
            raise AssertionError("A card that is kept is no decision.")
        case Assassinate():
            return _on_assassination(mind, move.named)
        case _:
            assert_never(move)


def _on_proposal(mind: Mind, move: Propose) -> Iterator[Musing]:
    assert move.quest is not None
    own = _odds(mind, mind.belief, move.team, move.quest)
    yield from _beliefs(mind, own, move.team, move.quest)
    # Among many teams each is unlikely, so it counts together with all that are no likelier.
    chances = team_chances(mind, move.quest)
    picked = chances[place_of(mind.board, move.team, move.quest)]
    chance = float(chances[chances <= picked].sum())
    if chance < RARE:
        yield from _draw(chance)
    else:
        servants = _odds(mind, mind.cover, move.team, move.quest) if _hides(mind) else own
        yield from _motive(mind, own, servants, chance, backing=True)


def _on_vote(mind: Mind, *, approve: bool) -> Iterator[Musing]:
    board = mind.board
    assert board.proposal is not None
    quest = board.proposal.quest
    own = _odds(mind, mind.belief, board.team, quest)
    yield from _beliefs(mind, own, board.team, quest)
    if approve and (board.is_last_proposal or board.leader == mind.seat):
        yield Musing(Idea.FIFTH_TEAM if board.is_last_proposal else Idea.OWN_TEAM)
        return
    chance = approval_chance(mind) if approve else 1 - approval_chance(mind)
    if mind.votes_unseen and mind.has_secret:
        yield Musing(Idea.UNSEEN_VOTE)
    vetoes = tuple(sorted(mind.holders_of(Effect.OVERTURN) - {mind.seat}))
    is_fourth = board.rejections == MAX_PROPOSALS - 2
    if approve and is_fourth and not mind.is_evil and any(mind.belief.evil[s] for s in vetoes):
        yield Musing(Idea.FEARS_FIFTH, vetoes)
    elif chance >= RARE:
        servants = _odds(mind, mind.cover, board.team, quest) if _hides(mind) else own
        yield from _motive(mind, own, servants, chance, backing=approve)
    yield from _draw(chance)


def _on_overturn(mind: Mind) -> Iterator[Musing]:
    board = mind.board
    assert board.proposal is not None
    if board.is_last_proposal:
        yield Musing(Idea.OVERTURN_WINS if mind.is_evil else Idea.NOT_TODAY)
        return
    quest = board.proposal.quest
    yield from _beliefs(mind, _odds(mind, mind.belief, board.team, quest), board.team, quest)
    yield Musing(Idea.WANTS_ANOTHER_TEAM)


def _beliefs(mind: Mind, own: _Odds, team: tuple[int, ...], quest: int) -> Iterator[Musing]:
    if mind.is_evil:
        yield _on_sinking(own)
        return
    if known := tuple(seat for seat in mind.known_evil if seat in team):
        yield Musing(Idea.SURE_OF_EVIL, known)
        if mind.board.fails_needed(quest) > 1:
            yield Musing(Idea.TAKES_TWO_FAILS)
    yield Musing(Idea.SAFEST_TEAM if own.merit >= SURE else Idea.TEAM_ODDS, (), *own)


def _motive(
    mind: Mind, own: _Odds, servants: _Odds, chance: float, *, backing: bool
) -> Iterator[Musing]:
    """For a move that is not rare. One that its own beliefs call for needs little more."""
    if mind.is_evil:
        is_against_own, is_cover = _can_sink(own) != backing, _hides(mind)
    else:
        is_against_own = _goes_against(own, backing=backing)
        # Where a servant would think no better of the move, there is nothing to hide.
        gap = (servants.merit - own.merit) * (1 if backing else -1)
        is_cover = _hides(mind) and gap > 1 - SURE
    if is_against_own and is_cover and _goes_against(servants, backing=backing):
        yield Musing(Idea.PLAYS_SERVANT)
    elif is_against_own and is_cover:
        yield Musing(Idea.BACKS_TO_HIDE if backing else Idea.REJECTS_TO_HIDE, (), *servants)
    elif chance >= USUAL and is_against_own:
        yield Musing(Idea.HABIT)
    elif chance >= USUAL and _hides(mind):
        yield Musing(Idea.FITS_COVER)


def _goes_against(odds: _Odds, *, backing: bool) -> bool:
    return odds.merit < POOR if backing else odds.merit >= FINE


def _draw(chance: float) -> Iterator[Musing]:
    """What there is to say of luck, for a move that had this chance."""
    if chance <= 0:
        # An earlier release made it, or another program whose record was imported.
        yield Musing(Idea.NOT_TODAY)
    elif chance < USUAL:
        yield Musing(Idea.AGAINST_ODDS if chance < RARE else Idea.IN_TWO_MINDS, chance=chance)


def _on_card(mind: Mind, *, success: bool) -> Iterator[Musing]:
    """Only Evil has a choice."""
    board = mind.board
    assert board.proposal is not None
    own = _odds(mind, mind.belief, board.team, board.proposal.quest)
    yield _on_sinking(own)
    chance = 1 - fail_chance(mind) if success else fail_chance(mind)
    if chance >= RARE and own.chance <= SURE:
        yield from _card_motive(mind, board.proposal.quest, chance, success=success)
    yield from _draw(chance)


def _card_motive(mind: Mind, quest: int, chance: float, *, success: bool) -> Iterator[Musing]:
    turn = duty(mind, quest) if mind.style.teamwork else 0
    if mind.is_at_stake and not success:
        yield Musing(Idea.FAIL_WINS if mind.evil_needs_one else Idea.LAST_CHANCE)
    elif not success:
        yield from [Musing(Idea.OWES_FAIL)] * (turn > 0)
    elif mind.seat in exposed_members(mind.board):
        yield Musing(Idea.CARD_WILL_SHOW)
    elif turn < 0:
        fellows = {*mind.known_evil} & {*mind.board.team} - {mind.seat}
        yield Musing(Idea.LEAVES_FAIL, tuple(sorted(fellows)))
    elif _hides(mind):
        yield Musing(Idea.WINS_TRUST)
    elif chance >= USUAL:
        yield Musing(Idea.HABIT)


def _on_flip(mind: Mind, target: int | None) -> Iterator[Musing]:
    """Of the one whose card it flipped, or else of the likeliest to have played Fail."""
    if flip_would_show(mind):
        yield Musing(Idea.FLIP_WOULD_SHOW if target is None else Idea.NOT_TODAY)
        return
    evil = mind.belief.evil
    seat = max(mind.board.candidates, key=evil.__getitem__) if target is None else target
    if target is not None or not mind.is_evil:
        yield Musing(Idea.SEAT_ODDS, (seat,), evil[seat])
    if _hides(mind) and not mind.is_evil:
        yield Musing(Idea.SERVANTS_ODDS, (seat,), mind.cover.evil[seat])
    else:
        yield Musing(Idea.NO_FLIP_HELPS if target is None else Idea.FLIP_HELPS)


def _on_assassination(mind: Mind, named: tuple[int, ...]) -> Iterator[Musing]:
    chances, merlin = guesses(mind), mind.belief.merlin
    chance = chances.get(tuple(sorted(named)), 0)
    yield Musing(Idea.LOVERS_ODDS if len(named) > 1 else Idea.MERLIN_ODDS, named, chance)
    if len(named) == 1:
        other = max({*mind.board.seats} - {*named}, key=merlin.__getitem__)
        yield Musing(Idea.OTHER_MERLIN, (other,), merlin[other])
    if mind.level is Level.EASY and chance < max(chances.values()):
        yield Musing(Idea.HUNCH)


def _hides(mind: Mind) -> bool:
    """It plays mostly from its disguise."""
    return mind.candour < 0.5


def _odds(mind: Mind, belief: Suspicion, team: tuple[int, ...], quest: int) -> _Odds:
    safety = mind.safety(belief, possible_teams(mind.board, quest), quest)
    return _Odds(float(safety[place_of(mind.board, team, quest)]), float(safety.max()))


def _can_sink(odds: _Odds) -> bool:
    return odds.chance <= 0.5


def _on_sinking(odds: _Odds) -> Musing:
    if odds.chance < 1 - SURE:
        return Musing(Idea.CAN_SINK)
    if odds.chance > SURE:
        return Musing(Idea.CANNOT_SINK)
    return Musing(Idea.MAY_SINK, chance=1 - odds.chance)
