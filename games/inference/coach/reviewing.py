"""A player's review: each of their decisions judged, and the few that mattered most."""

from collections.abc import Iterable
from typing import assert_never

from games.inference.coach import evidence
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness
from games.inference.coach.naming import judge_assassination, judge_inspection
from games.inference.coach.proposals import judge_proposal
from games.inference.coach.quests import judge_card, judge_flip
from games.inference.coach.standpoint import Standpoint
from games.inference.coach.votes import judge_plot, judge_vote
from games.inference.decisions import ChosenMove, Decision
from games.rules.board import Phase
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
from games.rules.variants.plots import Effect

FEWEST, MOST = 2, 3
MOST_MISTAKES = 2
_CHANGE_THE_TEAM = (Effect.OVERTURN, Effect.TAKE_LEAD)
_TEST_A_MEMBER = (Effect.EXPOSE_CARD, Effect.SEE_CARD)
_MEASURED_ROLES = frozenset(
    ("merlin", "percival", "servant", "assassin", "morgana", "mordred", "oberon", "minion")
)


def judge(decision: Decision) -> Judgement | None:
    """From the seat's view and the move alone. None if there was no real choice."""
    at = Standpoint(decision)
    if (judged := _by_kind(at, decision.move)) is None:
        return None
    judged = _allowing_for_plots(at, judged)
    if not (_is_measured(at) or _is_by_rule(judged)):
        judged = judged._replace(sureness=min(judged.sureness, Sureness.LIKELY))
    return judged._replace(clues=evidence.change_of_side(at) + judged.clues)


def _allowing_for_plots(at: Standpoint, judged: Judgement) -> Judgement:
    """A move is no mistake if a card that was still to be played could have made it right."""
    if judged.grade is not Grade.MISTAKE or not _could_be_made_right(at):
        return judged
    clues = [clue for clue in judged.clues if clue.kind is not Fact.TOO_DEAR]
    clues += [Clue(Fact.PLOT_IN_HAND)]
    return Judgement(at.decision, Grade.FAIR, judged.weight / 2, Sureness.GUESS, clues)


def _could_be_made_right(at: Standpoint) -> bool:
    board, mind = at.board, at.mind
    match at.decision.move:
        case PlayCard(success=True):
            return bool(mind.holders_of(Effect.SEE_CARD) - {at.seat}) and not board.is_match_point
        case CastVote(approve=False) if board.is_last_proposal:
            return False
        case Propose() | CastVote():
            is_late = board.rejections >= MAX_PROPOSALS - 2
            is_open = is_late and bool(mind.holders_of(*_CHANGE_THE_TEAM))
            return is_open or at.seat in mind.holders_of(*_CHANGE_THE_TEAM, *_TEST_A_MEMBER)
        case _:
            return False


def _is_measured(at: Standpoint) -> bool:
    """Real games bear out "sure" only for games like them, and not at the assassination."""
    board, options = at.board, at.board.options
    plays_otherwise = options.excalibur or options.plot_cards or options.secret_votes
    is_plain = _MEASURED_ROLES.issuperset(board.deck) and not plays_otherwise
    return is_plain and not board.claims and board.phase is not Phase.ASSASSIN


def _is_by_rule(judged: Judgement) -> bool:
    """A fifth rejection loses, and so does naming someone Evil."""
    first = judged.clues[0].kind
    if isinstance(judged.decision.move, Assassinate):
        return first in (Fact.SEEN_EVIL, Fact.PROVEN_EVIL)
    return first is Fact.FIFTH_TEAM


def _by_kind(at: Standpoint, move: ChosenMove) -> Judgement | None:
    match move:
        case Propose():
            return judge_proposal(at, move)
        case CastVote():
            return judge_vote(at, move)
        case PlayCard():
            return judge_card(at, move)
        case Flip():
            return judge_flip(at, move)
        case Inspect():
            return judge_inspection(at, move)
        case Assassinate():
            return judge_assassination(at, move)
        case PlayPlot():
            return judge_plot(at, move)
        case GivePlot() | KeepPlot():
            return None
        case _:
            assert_never(move)


def review(decisions: Iterable[Decision]) -> list[Judgement]:
    """In the order of play. It has the worst mistake and the best move, if there were any."""
    judged = sorted(filter(None, map(judge, decisions)), key=lambda each: -each.weight)
    good, fair, mistakes = ([each for each in judged if each.grade is grade] for grade in Grade)
    # The assassin wants to hear of the assassination, however it is graded.
    last_word = [each for each in judged if isinstance(each.decision.move, Assassinate)]
    telling = [each for each in judged if each.grade is not Grade.FAIR]
    picked: list[Judgement] = []
    for each in (*last_word, *mistakes[:1], *good[:1], *telling):
        if len(picked) < MOST and _adds_to(picked, each):
            picked.append(each)
    for each in (*fair, *telling):
        # Nobody is left with nothing but faults, if anything else can be said.
        is_harsh = each.grade is Grade.FAIR and all(own.better for own in picked)
        if len(picked) < (MOST if is_harsh else FEWEST) and each not in picked:
            picked.append(each)
    return sorted(picked, key=lambda each: each.decision.step)


def _adds_to(picked: list[Judgement], new: Judgement) -> bool:
    mistakes = sum(each.grade is Grade.MISTAKE for each in (*picked, new))
    return mistakes <= MOST_MISTAKES and _lesson(new) not in map(_lesson, picked)


def _lesson(judged: Judgement) -> object:
    """Like moves are praised once, and faulted once a quest."""
    move, board = judged.decision.move, judged.decision.view.board
    kind = move if isinstance(move, CastVote) else type(move)
    return kind, board.quests_played if judged.better else None
