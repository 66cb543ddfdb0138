"""Plot cards: judging a team that was overturned, and allowing for the cards in people's hands."""

from games.inference.coach import evidence, stakes
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness, sureness_of
from games.inference.coach.standpoint import Standpoint
from games.inference.coach.votes import CLEAR
from games.rules.deal import MAX_PROPOSALS
from games.rules.moves import CastVote, KeepPlot, PlayCard, PlayPlot, Propose
from games.rules.variants.plots import PLOT_CARDS, Effect

_CHANGE_THE_TEAM = (Effect.OVERTURN, Effect.TAKE_LEAD)
_TEST_A_MEMBER = (Effect.EXPOSE_CARD, Effect.SEE_CARD)


def judge_plot(at: Standpoint, move: PlayPlot) -> Judgement | None:
    """Only an overturn has a worth that can be reckoned."""
    board = at.board
    if PLOT_CARDS[move.card].effect is not Effect.OVERTURN:
        return None
    assert board.proposal is not None
    quest, safety = board.proposal.quest, at.offered_safety
    if board.is_last_proposal:
        gain, sureness = -at.sign * stakes.good_wins(board), Sureness.SURE
        clues = [Clue(Fact.FIFTH_TEAM)]
    else:
        lead = at.next_team(quest) - safety
        gain, right = lead * at.team_stake, 1 - safety if lead > 0 else safety
        sureness = sureness_of(right, 1 - right)
        clues = [
            evidence.chance_of_safety(at, quest, safety),
            Clue(Fact.NEXT_CHANCE, chance=at.next_team(quest)),
            *evidence.at_stake(at),
        ]
        # What it does for a disguise is not reckoned, so one who hides is given the benefit.
        if abs(lead) < CLEAR or (gain < 0 and at.has_cover and not board.is_match_point):
            return Judgement(at.decision, Grade.FAIR, abs(gain) / 2, Sureness.GUESS, clues)
    if gain > 0:
        return Judgement(at.decision, Grade.GOOD, gain, sureness, clues)
    kept = KeepPlot(move.seat, move.card)
    return Judgement(at.decision, Grade.MISTAKE, -gain, sureness, clues, kept)


def allowing_for_plots(at: Standpoint, judged: Judgement) -> Judgement:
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
