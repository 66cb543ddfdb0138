"""Judging a leader's team, against the others that they could have picked."""

import numpy as np
from msgspec.structs import replace

from games.inference.coach import evidence, stakes
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness, sureness_of
from games.inference.coach.standpoint import Standpoint
from games.inference.suspicion.seating import Array, evil_teams, mask_of, overlap, seats_of
from games.rules.board import ProposedTeam
from games.rules.moves import Propose

# Teams whose chances of being safe differ by less are alike, and by more are clearly not.
ALIKE, CLEAR = 0.07, 0.15
# Excalibur is in the wrong hands if another member is less likely to be Evil by this much.
SAFER_HANDS = 0.35


def judge_proposal(at: Standpoint, move: Propose) -> Judgement:
    assert move.quest is not None
    choice = _Choice(at, move, move.quest)
    if at.is_evil:
        return choice.for_evil()
    judged = choice.for_merlin() if at.is_merlin else choice.for_good()
    return judged if judged.grade is Grade.MISTAKE else _handing(at, move) or judged


class _Choice:
    """Teams are indices into Standpoint.teams."""

    def __init__(self, at: Standpoint, move: Propose, quest: int) -> None:
        self.at, self.move, self.quest = at, move, quest
        self.teams, self.chosen = at.teams(quest), at.place_of(move.team, quest)
        self.safety, self.looks = at.safety(quest), at.looks(quest)
        self.own = float(self.safety[self.chosen])
        self.with_leader: list[int] = np.flatnonzero(self.teams >> at.seat & 1).tolist()
        self.blind = float(self.safety[self.with_leader].mean())
        self.stake = at.team_stake * (1 if at.board.is_last_proposal else stakes.APPROVED)
        # Of teams that are alike, the one that the table would trust, with the leader on it.
        self.appeal = 0.01 * self.looks + 0.001 * (self.teams >> at.seat & 1)
        self.safest = int(np.argmax(self.safety + self.appeal))

    def for_good(self) -> Judgement:
        at, behind = self.at, float(self.safety[self.safest]) - self.own
        sureness = self._sureness(self.safest, [self.chosen])
        if behind >= CLEAR and sureness > Sureness.GUESS:
            best = Clue(Fact.BEST_CHANCE, chance=self.own + behind)
            clues = [*self._doubts(), best, *evidence.at_stake(at)]
            return self._mistake(self.safest, behind * self.stake, sureness, clues)
        clues = [*evidence.for_team(at, self.move.team), self._chance()]
        if behind > ALIKE or self.own - self.blind < ALIKE:
            clues += [Clue(Fact.BEST_CHANCE, chance=self.own + behind)]
            return Judgement(at.decision, Grade.FAIR, ALIKE * self.stake, Sureness.GUESS, clues)
        clues += [Clue(Fact.BLIND_CHANCE, chance=self.blind), *evidence.at_stake(at)]
        sureness = self._sureness(self.chosen, self.with_leader)
        gain = (self.own - self.blind) * self.stake
        return Judgement(at.decision, Grade.GOOD, gain, sureness, clues)

    def for_merlin(self) -> Judgement:
        """The other choice is the safest team or, if he took that, the one a servant would."""
        at, is_safe = self.at, self.safety[self.safest] - self.own < CLEAR
        other = int(np.argmax(self.looks + 0.01 * self.safety)) if is_safe else self.safest
        gain = (self.own - float(self.safety[other])) * self.stake
        exposure = self._exposure(self.chosen) - self._exposure(other)
        # Only the better informed of the two can give him away.
        exposure = exposure if exposure * gain > 0 else 0
        blind = Clue(Fact.BLIND_CHANCE, chance=self.blind)
        facts = [self._chance(), blind] if is_safe else self._doubts()
        clues = [*facts, *evidence.at_stake(at), *evidence.cover(at, gain, exposure)]
        net, is_urgent = gain - exposure, at.board.is_match_point
        if net < -2 * evidence.NOTICEABLE and not (is_safe and is_urgent):
            sureness = self._sureness(other, [self.chosen]) if is_urgent else Sureness.GUESS
            return self._mistake(other, -net, self._with_cover(sureness, clues), clues)
        if is_safe:
            net = (self.own - self.blind) * self.stake - max(exposure, 0)
        if net < evidence.NOTICEABLE:
            return Judgement(at.decision, Grade.FAIR, abs(net), Sureness.GUESS, clues)
        sureness = self._sureness(self.chosen, self.with_leader)
        sureness = self._with_cover(sureness, clues) if is_safe else Sureness.GUESS
        return Judgement(at.decision, Grade.GOOD, net, sureness, clues)

    def for_evil(self) -> Judgement:
        """The best team can fail, and looks safe enough to be approved."""
        at, board = self.at, self.at.board
        trust = self.looks / max(float(self.looks.max()), 1e-9)
        goes = np.ones_like(trust) if board.is_last_proposal else 0.3 + 0.45 * trust
        worth = goes * (self.safety - at.next_team(self.quest)) * at.team_stake
        # With more Evil aboard than it takes, they may all play Fail.
        evil_aboard = np.bitwise_count(self.teams & mask_of(at.known_evil))
        is_crowded = evil_aboard > board.fails_needed(self.quest)
        best = int(np.argmax(worth + 0.01 * self.appeal - is_crowded))
        can_fail, is_urgent = self.own < 0.5, board.is_match_point
        clues = [evidence.could_it_fail(at, self.move.team, self.quest, self.own)]
        if can_fail and not board.is_last_proposal:
            clues += [Clue(Fact.LOOKED_SAFE, chance=float(self.looks[self.chosen]))]
        loss = float(worth[best] - worth[self.chosen])
        if not can_fail and is_urgent and loss > 0:
            sureness = min(self._sureness(self.chosen, [best]), Sureness.LIKELY)
            return self._mistake(best, loss, sureness, clues + evidence.at_stake(at))
        is_plain = self.looks[best] - self.looks[self.chosen] > CLEAR and not board.is_last_proposal
        if can_fail and is_plain and loss > evidence.NOTICEABLE:
            clues += [Clue(Fact.OTHER_LOOKED_SAFE, chance=float(self.looks[best]))]
            return self._mistake(best, loss, Sureness.GUESS, clues)
        if not can_fail or is_plain or not (trust[self.chosen] > 0.5 or board.is_last_proposal):
            # Early on, a clean team buys trust.
            return Judgement(at.decision, Grade.FAIR, abs(loss) / 2, Sureness.GUESS, clues)
        sureness = Sureness.LIKELY if is_urgent and self.own < 0.1 else Sureness.GUESS
        clues += evidence.at_stake(at)
        return Judgement(at.decision, Grade.GOOD, abs(float(worth[self.chosen])), sureness, clues)

    def _chance(self) -> Clue:
        return evidence.chance_of_safety(self.at, self.quest, self.own)

    def _doubts(self) -> list[Clue]:
        facts = evidence.against_team(self.at, self.move.team, self.quest)
        return [*facts, self._chance()] if self.own or not (facts and self.at.is_merlin) else facts

    def _sureness(self, team: int, others: list[int]) -> Sureness:
        """That this team is the safe one, when only one of it and another is."""
        board, chances = self.at.board, self.at.belief.chances.sum(1)
        aboard = overlap(self.teams[[team, *others]], evil_teams(board.size))
        is_safe: Array = aboard < board.fails_needed(self.quest)
        own, other = is_safe[0], is_safe[1:].mean(0)
        return sureness_of(float(own * (1 - other) @ chances), float(~own * other @ chances))

    @staticmethod
    def _with_cover(sureness: Sureness, clues: list[Clue]) -> Sureness:
        is_a_trade = any(clue.kind in (Fact.WORTH_THE_RISK, Fact.TOO_DEAR) for clue in clues)
        return min(sureness, Sureness.LIKELY) if is_a_trade else sureness

    def _exposure(self, team: int) -> float:
        proposal = ProposedTeam(self.at.seat, self.quest, seats_of(self.teams[team]))
        return self.at.exposure_by_vote(proposal, approve=True)

    def _mistake(self, team: int, loss: float, sureness: Sureness, clues: list[Clue]) -> Judgement:
        seats = seats_of(self.teams[team])
        holder = None if self.move.excalibur is None else _safest_hands(self.at, seats)
        better = replace(self.move, team=seats, excalibur=holder)
        return Judgement(self.at.decision, Grade.MISTAKE, loss, sureness, clues, better)


def _handing(at: Standpoint, move: Propose) -> Judgement | None:
    """None unless a Good leader had a clearly safer member to give Excalibur to."""
    if move.excalibur is None:
        return None
    evil, holder = at.belief.evil, _safest_hands(at, move.team)
    risk = evil[move.excalibur] - evil[holder]
    if risk < SAFER_HANDS:
        return None
    clues = [Clue(Fact.CHANCE_EVIL, (seat,), evil[seat]) for seat in (move.excalibur, holder)]
    loss, better = risk * at.team_stake * stakes.APPROVED, replace(move, excalibur=holder)
    return Judgement(at.decision, Grade.MISTAKE, loss, Sureness.GUESS, clues, better)


def _safest_hands(at: Standpoint, team: tuple[int, ...]) -> int:
    others = (seat for seat in team if seat != at.seat)
    return min(others, key=lambda seat: at.sign * at.belief.evil[seat])
