"""Judging what is done on a quest: an Evil player's card, and Excalibur."""

from itertools import product

import numpy as np
from msgspec.structs import replace

from games.inference.coach import evidence, stakes
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness, sureness_of
from games.inference.coach.standpoint import Standpoint
from games.inference.suspicion.knowledge import possible_deals
from games.inference.suspicion.seating import evil_teams, mask_of
from games.rules.board import CardShown, QuestPlayed
from games.rules.board.hands import exposed_members
from games.rules.moves import Flip, PlayCard
from games.rules.view import View

# A flip is clearly better or worse if the quest's chance differs by this much.
CLEAR = 0.2


def judge_card(at: Standpoint, move: PlayCard) -> Judgement:
    board = at.board
    assert board.proposal is not None
    needed = board.fails_needed(board.proposal.quest)
    fails = [0.0] * len(board.team)
    for failing, chance in _others_cards(at, stakes.sabotage(board).beside_fellow).items():
        fails[failing.bit_count()] += chance
    if fails[0] and not _could_have_no_fail(at):
        fails[:2] = 0, fails[0] + fails[1]
    # All three are for playing Fail, beside Success.
    gain = fails[needed - 1] * stakes.swing(board)
    exposure = sum(
        chance * (_exposure(at, count, success=False) - _exposure(at, count, success=True))
        for count, chance in enumerate(fails)
        if chance > 0.02
    )
    is_urgent = board.is_match_point and gain > 0
    # When a Success would end the quests, or a Fail the game, it is too late to earn trust.
    exposure = 0 if is_urgent else max(exposure, 0)
    sign = -1 if move.success else 1
    net = sign * (gain - exposure)
    clues = [*_company(at, needed), *evidence.at_stake(at)]
    exposed = exposed_members(board)
    if at.seat in exposed:
        clues += [Clue(Fact.CARD_TO_BE_SHOWN)]
        # Passing is then the plain move, whatever the estimates say.
        net = max(net, 0) if move.success and not is_urgent else net
    # In real games Evil does about as well by passing an opening quest of two as by failing it.
    if not board.quests_played and len(board.team) == 2:
        clues += [Clue(Fact.OPENING_PAIR)]
        return Judgement(at.decision, Grade.FAIR, evidence.NOTICEABLE, Sureness.GUESS, clues)
    fellows = len(at.known_evil.intersection(board.team) - {at.seat, *exposed})
    if fellows >= needed and gain < exposure:
        clues += [Clue(Fact.SPARE_FAIL)]
    elif gain and not is_urgent:
        clues += [
            Clue(Fact.IF_IT_FAILED, chance=1 - stakes.good_wins(board, failures=1)),
            Clue(Fact.IF_IT_SUCCEEDED, chance=1 - stakes.good_wins(board, successes=1)),
        ]
    clues += evidence.cover(at, sign * gain, sign * exposure)
    is_plain = is_urgent or not gain
    if abs(net) < evidence.NOTICEABLE * (1 if is_plain else 4):
        return Judgement(at.decision, Grade.FAIR, abs(net), Sureness.GUESS, clues)
    safety = at.offered_safety
    right = 1 - safety if is_urgent else safety
    sureness = sureness_of(right, 1 - right) if is_plain else Sureness.GUESS
    if net > 0:
        return Judgement(at.decision, Grade.GOOD, net, sureness, clues)
    better = PlayCard(move.seat, not move.success)
    return Judgement(at.decision, Grade.MISTAKE, -net, sureness, clues, better)


def judge_flip(at: Standpoint, move: Flip) -> Judgement:
    board = at.board
    assert board.proposal is not None
    spare = board.fails_needed(board.proposal.quest) - at.view.me.own_fails[-1]
    habit = stakes.sabotage(board)
    cards = _others_cards(at, habit.beside_fellow if at.is_evil else habit.by_team)
    succeeds = {
        target: sum(
            chance
            for failing, chance in cards.items()
            if (failing ^ (0 if target is None else 1 << target)).bit_count() < spare
        )
        for target in (None, *board.candidates)
    }
    own = succeeds.pop(move.target)
    other = max(succeeds, key=lambda target: at.sign * succeeds[target])
    lead = at.sign * (own - succeeds[other])
    clues = [Clue(Fact.CHANCE_SUCCESS, chance=own)]
    clues += [Clue(Fact.OTHERWISE_SUCCESS, chance=succeeds[other]), *evidence.at_stake(at)]
    weight = abs(lead) * stakes.swing(board)
    # A flip is public, so before the last quests one who hides has a reason to leave it be.
    is_hiding = at.has_cover and move.target is None and not board.is_match_point
    if abs(lead) < CLEAR or (lead < 0 and is_hiding):
        return Judgement(at.decision, Grade.FAIR, weight / 2, Sureness.GUESS, clues)
    sureness = sureness_of(abs(lead), max(1 - abs(lead), 0))
    if lead > 0:
        return Judgement(at.decision, Grade.GOOD, weight, sureness, clues)
    return Judgement(at.decision, Grade.MISTAKE, weight, sureness, clues, Flip(move.seat, other))


def _others_cards(at: Standpoint, habit: float) -> dict[int, float]:
    """The chance of each set of other members playing Fail, if each Evil one does so by habit."""
    others = [seat for seat in at.board.team if seat != at.seat]
    aboard, teams = evil_teams(at.board.size) & mask_of(others), at.belief.chances.sum(1)
    known = at.mind.cards_seen
    if not (known or at.board.is_match_point):
        # A fellow whose card will be shown cannot be counted on.
        known = {seat: True for seat in exposed_members(at.board) if seat != at.seat}
    others, aboard = [seat for seat in others if seat not in known], aboard & ~mask_of(known)
    failed = mask_of(seat for seat, success in known.items() if not success)
    chances = {}
    for cards in product((False, True), repeat=len(others)):
        failing = mask_of(seat for seat, fails in zip(others, cards, strict=True) if fails)
        passing = np.bitwise_count(aboard & ~failing)
        each = (aboard & failing == failing) * habit ** sum(cards) * (1 - habit) ** passing
        chances[failing | failed] = float(each @ teams)
    return chances


def _could_have_no_fail(at: Standpoint) -> bool:
    """Not if the table can tell that a role which must fail is aboard."""
    board = at.board
    assert board.proposal is not None
    if not any(role.must_fail for role in board.roles(board.deck)):
        return True
    clean = QuestPlayed(board.proposal.quest, board.team, 0, succeeded=True)
    _, ways = possible_deals(View(replace(board, history=(*board.history, clean)), None, None))
    return bool(ways.any())


def _exposure(at: Standpoint, others_fails: int, *, success: bool) -> float:
    assert at.board.proposal is not None
    quest, fails = at.board.proposal.quest, others_fails + (not success)
    shown = [CardShown(at.seat, success)] * (at.seat in exposed_members(at.board))
    succeeded = fails < at.board.fails_needed(quest)
    return at.exposure(*shown, QuestPlayed(quest, at.board.team, fails, succeeded))


def _company(at: Standpoint, needed: int) -> list[Clue]:
    fellows = sorted(at.known_evil.intersection(at.board.team) - {at.seat})
    company = Clue(Fact.FELLOW_ABOARD, tuple(fellows)) if fellows else Clue(Fact.ONLY_EVIL)
    return [Clue(Fact.TOOK_TWO), company] if needed > 1 else [company]
