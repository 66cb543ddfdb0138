"""Judging whom a player picked out: with the Lady of the Lake, and as the assassin."""

from games.inference.coach import evidence, stakes
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness, sureness_of
from games.inference.coach.standpoint import Standpoint
from games.rules.moves import Assassinate, Inspect

# How much of a quest's swing it is worth to settle a side that was an even chance. An estimate.
LADY_WORTH = 0.25


def judge_inspection(at: Standpoint, move: Inspect) -> Judgement | None:
    """It is best spent on whoever is most in doubt. One who hides goes by the table's doubt."""
    if len(at.board.candidates) == 1 or at.board.options.lady_shows_holder:
        return None
    evil = at.mind.cover.evil if at.has_cover else at.belief.evil
    doubt = {seat: 4 * evil[seat] * (1 - evil[seat]) for seat in at.board.candidates}
    own, best = doubt[move.target], max(doubt, key=lambda seat: doubt[seat])
    stake, behind = LADY_WORTH * stakes.swing(at.board), doubt[best] - own
    kind = Fact.LOOKED_EVIL if at.has_cover else Fact.CHANCE_EVIL
    clues = [Clue(kind, (move.target,), evil[move.target])]
    if at.is_evil and move.target in at.known_evil:
        clues = [Clue(Fact.LADY_KEPT, (move.target,))]
        return Judgement(at.decision, Grade.GOOD, stake / 2, Sureness.GUESS, clues)
    if behind > 0.5 and not at.has_cover:
        clues += [Clue(kind, (best,), evil[best]), Clue(Fact.LADY_FOR_DOUBT)]
        better = Inspect(move.seat, best)
        return Judgement(at.decision, Grade.MISTAKE, behind * stake, Sureness.GUESS, clues, better)
    if behind > 0.15 or own < 0.5:
        return Judgement(at.decision, Grade.FAIR, behind * stake / 2, Sureness.GUESS, clues)
    clues += [Clue(Fact.LADY_FOR_DOUBT)]
    return Judgement(at.decision, Grade.GOOD, own * stake / 2, Sureness.GUESS, clues)


def judge_assassination(at: Standpoint, move: Assassinate) -> Judgement:
    if len(move.named) > 1 or not at.belief.with_merlin:
        return _at_lovers(at, move)
    (named,), merlin = move.named, at.belief.merlin
    best = max(at.board.seats, key=lambda seat: merlin[seat])
    clues = list(evidence.known_as_evil(at, [named])) or [_chance(at, named)]
    behind = merlin[best] - merlin[named]
    sureness = sureness_of(merlin[best], merlin[named])
    if sureness > Sureness.GUESS:
        clues += [_chance(at, best), *_record(at, best, beside=named)]
        better = Assassinate(move.seat, (best,))
        return Judgement(at.decision, Grade.MISTAKE, behind, sureness, clues, better)
    if named != best:
        # People hear the talk, and in real games their near misses do as well as the model's pick.
        clues += [_chance(at, best)]
        return Judgement(at.decision, Grade.FAIR, behind, Sureness.GUESS, clues)
    # Beside any other who could have been Merlin.
    others = (1 - merlin[named]) / max(sum(map(bool, merlin)) - 1, 1)
    clues += [Clue(Fact.LIKELIEST), *_record(at, named)]
    sureness = sureness_of(merlin[named], others)
    return Judgement(at.decision, Grade.GOOD, merlin[named] - others, sureness, clues)


def _at_lovers(at: Standpoint, move: Assassinate) -> Judgement:
    """The model has seen no Lovers. It knows only that nobody Evil is one."""
    if not (clues := list(evidence.known_as_evil(at, move.named))):
        return Judgement(at.decision, Grade.FAIR, 0, Sureness.GUESS, [Clue(Fact.LOVERS_UNKNOWN)])
    pair = sorted(at.board.seats, key=lambda seat: at.belief.evil[seat])[: len(move.named)]
    better = Assassinate(move.seat, tuple(sorted(pair)))
    return Judgement(at.decision, Grade.MISTAKE, 1 / at.board.size, Sureness.SURE, clues, better)


def _chance(at: Standpoint, seat: int) -> Clue:
    return Clue(Fact.CHANCE_MERLIN, (seat,), at.belief.merlin[seat])


def _record(at: Standpoint, seat: int, beside: int | None = None) -> list[Clue]:
    """How they voted on teams with Evil aboard, if that is what points to them."""
    votes = [turn.vote for turn in at.turns if at.known_evil.intersection(turn.proposal.team)]
    votes = [vote for vote in votes if not vote.is_sealed]
    against = sum(seat in vote.rejected_by for vote in votes)
    usual = len(votes) // 2 if beside is None else sum(beside in vote.rejected_by for vote in votes)
    record = Clue(Fact.VOTED_AGAINST_EVIL, (seat,), number=against, total=len(votes))
    return [record] if against > usual else []
