"""Judging a vote or an overturn: the team on offer, against whatever would come in its place."""

from math import copysign

from games.inference.coach import evidence, stakes
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness, sureness_of
from games.inference.coach.standpoint import Standpoint
from games.rules.moves import CastVote, KeepPlot, PlayPlot
from games.rules.variants.plots import PLOT_CARDS, Effect

# A team is clearly better or worse than the next if its chance of being safe differs by this.
CLEAR = 0.15
# Backing a team that is less likely than this to be safe needs a reason.
POOR = 0.6
# A servant is taken to approve a team that looks at least this safe, next to the safest.
TRUSTED = 0.6


def judge_vote(at: Standpoint, move: CastVote) -> Judgement | None:
    board = at.board
    assert board.proposal is not None
    quest, safety = board.proposal.quest, at.offered_safety
    if move.approve and board.leader == move.seat:
        # It was judged as their proposal.
        return None
    if board.is_last_proposal:
        return _fifth(at, move, safety)
    lead = safety - at.next_team(quest)
    gain = (1 if move.approve else -1) * lead * at.team_stake * stakes.vote_decides(board)
    if at.has_cover:
        return _under_cover(at, move, safety, gain)
    clues = _about_team(at, safety, is_sound=lead > 0)
    if (leader := at.fifth_leader) is not None and at.belief.evil[leader] >= evidence.SUSPECT:
        clues += [Clue(Fact.FIFTH_LEADER, (leader,), at.belief.evil[leader])]
    sureness = _sureness(safety, backs_safety=lead > 0)
    # Doubting a team that may well hold Evil is no fault.
    is_pardoned = gain < 0 and not move.approve and sureness is Sureness.GUESS
    if abs(lead) < CLEAR or is_pardoned:
        return Judgement(at.decision, Grade.FAIR, abs(gain), Sureness.GUESS, clues)
    return _graded(at, move, gain, sureness, clues)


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
        gain, sureness = lead * at.team_stake, _sureness(safety, backs_safety=lead <= 0)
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


def _under_cover(at: Standpoint, move: CastVote, safety: float, gain: float) -> Judgement:
    """Cover counts where the vote that helps the side is not the one that a servant would cast."""
    proposal = at.board.proposal
    assert proposal is not None
    helpful = move.approve == (gain > 0)
    looks = at.looks(proposal.quest)
    looks_sound = looks[at.place_of(proposal.team, proposal.quest)] >= TRUSTED * looks.max()
    exposure = 0.0
    if helpful != looks_sound and not at.mind.votes_unseen:
        open_vote, quiet_vote = (
            at.exposure_by_vote(proposal, approve=each) for each in (helpful, not helpful)
        )
        exposure = copysign(max(open_vote - quiet_vote, 0), gain)
    net, backs_safety = gain - exposure, helpful != at.is_evil
    clues = _about_team(at, safety, is_sound=backs_safety) + evidence.cover(at, gain, exposure)
    # To vote against a clean team is too much to ask of Merlin, and so is to risk the last quest.
    is_excused = gain > 0 and (helpful or at.board.needs_one(success=False))
    is_close = abs(net) < evidence.NOTICEABLE * (1 if net > 0 else 2)
    if is_close or (net < 0 and is_excused):
        return Judgement(at.decision, Grade.FAIR, abs(net), Sureness.GUESS, clues)
    # What cover is worth is an estimate, so only the quest can make the coach sure.
    sureness = _sureness(safety, backs_safety=backs_safety) if gain * net > 0 else Sureness.GUESS
    if abs(exposure) > evidence.NOTICEABLE or not at.board.is_match_point:
        sureness = min(sureness, Sureness.LIKELY)
    return _graded(at, move, net, sureness, clues)


def _fifth(at: Standpoint, move: CastVote, safety: float) -> Judgement | None:
    """Everyone is expected to approve it, so only a Good player's Reject is worth a word."""
    board = at.board
    if move.approve or at.is_evil:
        return None
    succeeds = 1 - (1 - safety) * stakes.sabotage(board).by_team
    lost = stakes.good_wins(board, failures=1) + succeeds * stakes.swing(board)
    loss = lost * stakes.vote_decides(board)
    return _graded(at, move, -loss, Sureness.SURE, [Clue(Fact.FIFTH_TEAM)])


def _about_team(at: Standpoint, safety: float, *, is_sound: bool) -> list[Clue]:
    assert at.board.proposal is not None
    team, quest = at.board.team, at.board.proposal.quest
    if at.is_evil:
        return [evidence.could_it_fail(at, team, quest, safety), *evidence.at_stake(at)]
    facts = evidence.for_team(at, team) if is_sound else evidence.against_team(at, team, quest)
    if safety or not (facts and at.is_merlin):
        facts += [evidence.chance_of_safety(at, quest, safety)]
    if not at.is_merlin and safety <= at.next_team(quest) - CLEAR:
        facts += [Clue(Fact.BEST_CHANCE, chance=float(at.safety(quest).max()))]
    elif is_sound and safety < POOR:
        facts += [Clue(Fact.NEXT_CHANCE, chance=at.next_team(quest))]
    return facts + evidence.at_stake(at)


def _sureness(safety: float, *, backs_safety: bool) -> Sureness:
    right = safety if backs_safety else 1 - safety
    return sureness_of(right, 1 - right)


def _graded(
    at: Standpoint, move: CastVote, gain: float, sureness: Sureness, clues: list[Clue]
) -> Judgement:
    if gain > 0:
        return Judgement(at.decision, Grade.GOOD, gain, sureness, clues)
    better = CastVote(move.seat, not move.approve)
    return Judgement(at.decision, Grade.MISTAKE, -gain, sureness, clues, better)
