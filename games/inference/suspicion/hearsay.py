"""What players say, as evidence: how likely each world makes the claims that stand.

The rates are reasoned, not fitted, since the real games have no claims. None is 0 or 1: people
lie, and tap the wrong button.
"""

from collections import Counter, defaultdict
from math import comb

import numpy as np

from games.inference.suspicion.knowledge import Worlds
from games.inference.suspicion.seating import Array, evil_counts, evil_teams, mask_of
from games.rules.board import Board, Claim, LancelotDrawn
from games.rules.claims import Check, public_checks
from games.rules.roles import PLAIN_ROLE, Role, Side
from games.rules.timeline import TeamTurn, stepped_events, team_turns, timeline
from games.rules.view import View

# How often Good announces the opposite of what it saw, and Merlin keeps an Evil result quiet.
SLIPS, MERLIN_COVERS = 0.03, 0.1
# How often Evil speaks well of a fellow, and ill of a Good player.
VOUCHES, FRAMES = 0.8, 0.35
# How often an Evil member's card is Fail.
PLAYS_FAIL = 0.75
# How often a Good role is claimed: by its holder, by another Good player, and by all of Evil.
HOLDER_CLAIMS, GOOD_BLUFFS, EVIL_BLUFFS = 0.3, 0.02, 0.2
# Claiming an Evil role is mostly a joke, which Evil makes this much more often.
CONFESSES = 1.5


def likelihood(view: View, worlds: Worlds) -> Array:
    """For each world, up to a common factor. A seat learns nothing from its own words."""
    board = view.board
    chances = np.ones(len(worlds.dealt))
    if not board.claims:
        return chances
    checks = public_checks(board)
    claimants: defaultdict[str, list[int]] = defaultdict(list)
    for claim, weight in last_words(board).items():
        if view.me and claim.seat == view.me.seat:
            continue
        if claim.check is not None:
            chances *= _announced(claim, checks[claim.check], view, worlds) ** weight
        elif claim.role and weight == 1:
            claimants[claim.role].append(claim.seat)
    for role, seats in claimants.items():
        chances *= _claimed(board.role(role), seats, view, worlds)
    return chances


def last_words(board: Board) -> dict[Claim, float]:
    """Each seat's last word on each subject, with its weight. A substitute has the same secrets.

    One correction is free. Each further change halves the weight, and a role is then not believed.
    """
    last = {(claim.seat, claim.check): claim for claim in board.claims}
    said = Counter((claim.seat, claim.check) for claim in board.claims if not claim.is_withdrawal)
    return {
        claim: 0.5 ** max(said[subject] - 2, 0)
        for subject, claim in last.items()
        if not claim.is_withdrawal
    }


def showed_evil(check: Check, view: View, evil: Array) -> Array:
    """For each Evil team, the chance that another's check showed Evil, or a Fail."""
    board, me, turn = view.board, view.me, check.turn
    is_evil = evil >> check.about & 1 > 0
    if me and me.seat == check.about:
        if not check.source.shows_card:
            shown = board.role(me.role).seems(turn.lancelots_swapped) is Side.EVIL
        else:
            turns = team_turns(timeline(View(board, me, None)))
            shown = next(each.own_fail for each in turns if each.step == turn.step)
        return np.full(len(evil), float(shown))
    if not check.source.shows_card:
        return np.where(is_evil, 1 - _disguised(board, Side.EVIL), _disguised(board, Side.GOOD))
    assert isinstance(turn, TeamTurn)
    if (success := turn.known_card(check.about)) is not None:
        return np.full(len(evil), float(not success))
    if check.about != turn.flipped:
        return is_evil * _share_failing(turn, evil)
    assert turn.result is not None
    if not turn.result.fails:
        return np.ones(len(evil))
    # A flipped Fail became Success, so the Fails that were counted came from other members.
    others = np.bitwise_count(evil & mask_of(set(turn.result.team) - {check.about}))
    chances: Array = PLAYS_FAIL * (is_evil & (others >= turn.result.fails))
    return chances


def _share_failing(turn: TeamTurn, evil: Array) -> Array:
    """For each Evil team, the chance that one of its members on this quest played Fail."""
    if turn.result is None or turn.flipped is not None:
        return np.full(len(evil), PLAYS_FAIL)
    unseen = {*turn.result.team} - {each.seat for each in turn.cards_shown}
    fails = turn.result.fails - sum(not each.success for each in turn.cards_shown)
    shares: Array = fails / np.maximum(np.bitwise_count(evil & mask_of(unseen)), max(fails, 1))
    return shares


def _is_common_knowledge(check: Check) -> bool:
    turn = check.turn
    if not (check.source.shows_card and isinstance(turn, TeamTurn)):
        return False
    return bool(turn.result and not turn.result.fails) or turn.known_card(check.about) is not None


def _disguised(board: Board, side: Side) -> float:
    """The share of a side's cards that a loyalty check gets wrong."""
    roles = [role for role in board.roles(board.deck) if role.side is side]
    return sum(role.fools_loyalty_checks for role in roles) / len(roles)


def _announced(claim: Claim, check: Check, view: View, worlds: Worlds) -> Array:
    teams = evil_teams(view.board.size)
    evil = teams[worlds.team(check.turn.lancelots_swapped)]
    # The Lancelots may have swapped between the check and the words.
    evil_since = teams[worlds.team(_were_swapped(view.board, claim.step))]
    shown = showed_evil(check, view, evil)
    is_merlin = (worlds.merlin == claim.seat) & ("merlin" in view.board.deck)
    keeps_quiet = np.where(is_merlin, MERLIN_COVERS, SLIPS)
    good_accuses = shown * (1 - keeps_quiet) + (1 - shown) * SLIPS
    on_good = shown * (1 - SLIPS) + (1 - shown) * FRAMES
    evil_accuses = np.where(evil_since >> check.about & 1, 1 - VOUCHES, on_good)
    if _is_common_knowledge(check):
        # Everyone can tell what the card was, so Evil has no reason to lie.
        evil_accuses = good_accuses
    accuses = np.where(evil_since >> claim.seat & 1, evil_accuses, good_accuses)
    return accuses if claim.side is Side.EVIL else 1 - accuses


def _were_swapped(board: Board, step: int) -> bool:
    swap = LancelotDrawn(swapped=True)
    events = stepped_events(timeline(View(board, None, None))) if swap in board.history else ()
    return sum(at < step and event == swap for at, event in events) % 2 == 1


def _claimed(role: Role, seats: list[int], view: View, worlds: Worlds) -> Array:
    """Merlin counts as any Good player: were his words a tell, he could mislead the assassin."""
    size = view.board.size
    by_evil = np.bitwise_count(evil_teams(size)[worlds.dealt] & mask_of(seats)).astype(int)
    chances: Array
    if role.side is Side.EVIL:
        chances = CONFESSES**by_evil
    elif role.hunted or role.key in PLAIN_ROLE.values():
        # A decoy would claim to be Merlin as readily as he would, and anyone to be a servant.
        chances = np.ones(len(by_evil))
    else:
        by_good = _by_good(role, len(seats), view)[len(seats) - by_evil]
        chances = by_good * (EVIL_BLUFFS / evil_counts()[size]) ** by_evil
    return chances


def _by_good(role: Role, most: int, view: View) -> Array:
    """The chance that 0 to `most` given Good players all claim this role."""
    board = view.board
    unseen = list(board.deck)
    if view.me:
        unseen.remove(view.me.role)
    cards = [key for key in unseen if board.role(key).side is Side.GOOD]
    copies, others = cards.count(role.key), len(cards) - cards.count(role.key)
    chances = np.ones(most + 1)
    for count in range(min(most, len(cards)) + 1):
        chances[count] = sum(
            comb(copies, honest)
            * comb(others, count - honest)
            * HOLDER_CLAIMS**honest
            * GOOD_BLUFFS ** (count - honest)
            for honest in range(count + 1)
        ) / comb(len(cards), count)
    return chances
