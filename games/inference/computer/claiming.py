"""What a computer player says of its checks and its role.

Every check is announced at once, and a role is claimed as often by either side, so that speaking
tells nothing. Only what is said can.
"""

from collections.abc import Iterator
from random import Random

from games.inference.level import Level
from games.inference.suspicion import suspicion
from games.inference.suspicion.hearsay import FRAMES, VOUCHES, last_words, showed_evil
from games.inference.suspicion.seating import evil_teams
from games.rules.board import Board, Claim, Phase, Revealed
from games.rules.claims import Check, fresh_checks, public_checks, roles_to_announce, shown_by
from games.rules.roles import Side, Sight
from games.rules.state import Insight
from games.rules.view import SeatView, View

# Below this chance of being true of a Good player, Evil tells a story less and less often.
BELIEVABLE = 0.15
# How often Percival names himself as he leads after a failed quest: first, and against a rival.
SPEAKS_UP, COUNTERS = 0.05, 0.4
PERCIVAL = "percival"


def choose_claim(view: View, rng: Random, level: Level = Level.STRONG) -> Claim | None:
    """What the view's seat says, if anything. Ask once, right after each of its own moves."""
    board, me = view.board, view.me
    assert me is not None
    if announcement := next(announcements(view, rng, level), None):
        return announcement
    has_just_led = board.phase is Phase.VOTE and board.leader == me.seat and me.vote is None
    if has_just_led and PERCIVAL in board.deck and rng.random() < _claims_percival(board, me):
        return Claim(board.step, me.seat, role=PERCIVAL)
    return None


def announcements(view: View, rng: Random, level: Level = Level.STRONG) -> Iterator[Claim]:
    """Of what the view's seat has just learned, which another's move may have shown it."""
    board, me = view.board, view.me
    assert me is not None
    if board.phase in (Phase.ASSASSIN, Phase.OVER):
        return
    for check in fresh_checks(board):
        if check.seat == me.seat:
            own_checks = [each.number for each in public_checks(board) if each.seat == me.seat]
            shown = shown_by(own_checks.index(check.number), me.insights)
            is_honest = me.side is Side.GOOD
            side = shown.side if is_honest else _story(check, shown.side, view, rng, level)
            role = _role_to_name(check, shown, board, rng) if side is Side.EVIL else None
            yield Claim(board.step, me.seat, role=role, check=check.number, side=side)


def _role_to_name(check: Check, shown: Insight, board: Board, rng: Random) -> str | None:
    """Where a check shows roles, a lie needs one too, and not one that has been shown to all."""
    if shown.side is Side.EVIL:
        return shown.role
    revealed = {event.role for event in board.history if isinstance(event, Revealed)}
    roles = [role for role in roles_to_announce(board, check) if role not in revealed]
    return rng.choice(roles) if roles else None


def _story(check: Check, shown: Side, view: View, rng: Random, level: Level) -> Side:
    """What Evil says that it saw."""
    if suspicion(view).evil[check.about] > 0.5:
        wanted = Side.GOOD if rng.random() < VOUCHES else shown
    else:
        wanted = Side.EVIL if rng.random() < FRAMES else shown
    if level is Level.EASY:
        return wanted
    dares = rng.random() * BELIEVABLE < _credit(wanted, check, view.board)
    return wanted if dares else wanted.other


def _credit(side: Side, check: Check, board: Board) -> float:
    """The chance that the check showed this, to those who take its maker for Good."""
    public = View(board, None, None)
    teams = suspicion(public).given(good=[check.seat]).chances.sum(1)
    evil = float(showed_evil(check, public, evil_teams(board.size)) @ teams)
    return evil if side is Side.EVIL else 1 - evil


def _claims_percival(board: Board, me: SeatView) -> float:
    """Merlin and Evil claim as often as the average of the other Good players, who may be him."""
    role = board.role(me.role)
    has_spoken = any(each.seat == me.seat and each.check is None for each in board.claims)
    rivals = [claim.seat for claim in last_words(board) if claim.role == PERCIVAL]
    if has_spoken or len(rivals) > 1 or not (rivals or False in board.results):
        return 0
    rate = COUNTERS * _boldness(rivals[0], board, me) if rivals else SPEAKS_UP
    if role.key == PERCIVAL:
        return rate
    if me.side is Side.EVIL or role.sees is Sight.EVIL:
        good = [each for each in board.roles(board.deck) if each.side is Side.GOOD]
        return rate / sum(each.sees is not Sight.EVIL for each in good)
    return 0


def _boldness(rival: int, board: Board, me: SeatView) -> float:
    """How readily it contradicts this player, from 0 to 1."""
    sight = board.role(me.role).sees
    # Percival holds back from one who may be Merlin. So must Merlin from one who may be Morgana,
    # or she could find him by who answers her.
    maybe_merlins = sum(Sight.MERLIN in role.shown_to for role in board.roles(board.deck))
    if sight is Sight.EVIL:
        return (rival in me.sees) / maybe_merlins
    if sight is Sight.MERLIN and rival in me.sees:
        return 1 - 1 / maybe_merlins
    return rival not in me.sees
