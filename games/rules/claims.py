"""What players say: who may say what, and, once there is a reveal, whether it was true.

A claim is accepted by the board alone, so nothing about it can depend on whether it is true.
"""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from msgspec import Struct

from games.rules.board import Board, Claim, Phase, PlotDecided
from games.rules.refusals import IllegalMove, Reason
from games.rules.roles import Side
from games.rules.state import Insight, Source, glimpse_in
from games.rules.timeline import PlotTurn, TeamTurn, events_of, step_of, team_turns, timeline
from games.rules.view import PlayerView, Reveal, View

# For one seat in one game. Taking a claim back is not counted, so it is always possible.
MOST_CLAIMS = 15


class _Stint(Protocol):
    @property
    def position(self) -> int | None: ...


_S = TypeVar("_S", bound=_Stint)


class Check(Struct, frozen=True):
    """Everyone saw `seat` learn the side or the card of `about`, and nobody else saw what."""

    # Among the game's checks, from 0.
    number: int
    source: Source
    seat: int
    about: int
    # The step in which it was made.
    step: int
    # As everyone saw it, even in a view that knows more.
    turn: TeamTurn | PlotTurn
    # The plot card that it was made with.
    plot: str | None = None

    @property
    def quest(self) -> int | None:
        """The quest that it belongs to, or came after. None if a plot card made it before one."""
        return self.turn.proposal.quest if isinstance(self.turn, TeamTurn) else None


class HeardClaim(Struct, frozen=True):
    """A claim, with what the rest of the game says about it."""

    claim: Claim
    # None unless it is an announcement, or takes one back.
    check: Check | None
    # The claim that it changes or takes back.
    replaces: Claim | None
    # Its maker has since changed it or taken it back.
    is_replaced: bool
    # SECRET, so None without a reveal. A withdrawal is neither true nor false.
    is_true: bool | None

    @property
    def stands(self) -> bool:
        return not (self.is_replaced or self.claim.is_withdrawal)


def public_checks(board: Board) -> list[Check]:
    checks: list[Check] = []
    for turn in timeline(View(board, None, None)):
        if not isinstance(turn, TeamTurn | PlotTurn):
            continue
        for event in events_of(turn):
            if glimpse := glimpse_in(event, board.options):
                plot = event.card if isinstance(event, PlotDecided) else None
                step = step_of(event, turn)
                checks.append(
                    Check(
                        len(checks), glimpse.source, glimpse.seat, glimpse.about, step, turn, plot
                    )
                )
    return checks


def fresh_checks(board: Board) -> list[Check]:
    """Those that are still news: nobody has announced them, and no vote has been decided since."""
    if not (board.options.lady or board.options.excalibur or board.options.plot_cards):
        return []
    votes = team_turns(timeline(View(board, None, None)))
    last_vote = votes[-1].vote_step if votes else 0
    announced = {claim.check for claim in board.claims}
    checks = public_checks(board)
    return [check for check in checks if check.step > last_vote and check.number not in announced]


def roles_to_announce(board: Board, check: Check) -> tuple[str, ...]:
    """Those that the check could have shown together with Evil."""
    if not (check.source is Source.LADY and board.options.lady_shows_role):
        return ()
    shown = (
        role.seeming_role
        for role in board.roles(board.deck)
        if role.seems(check.turn.lancelots_swapped) is Side.EVIL
    )
    return tuple(dict.fromkeys(shown))


def checks_behind(view: PlayerView, first_insight: int) -> list[Check]:
    """The seat's public checks, but for those that gave it an insight before that one."""
    earlier = len(_from_checks(view.me.insights[:first_insight]))
    return [check for check in public_checks(view.board) if check.seat == view.me.seat][earlier:]


def heard_claims(view: View) -> list[HeardClaim]:
    """Every claim so far, in order. Whoever reads claims reads them from here."""
    claims = view.board.claims
    checks = public_checks(view.board) if claims else []
    newest = {claim.subject: number for number, claim in enumerate(claims)}
    standing: dict[object, Claim | None] = {}
    heard = []
    for number, claim in enumerate(claims):
        heard.append(
            HeardClaim(
                claim,
                check=None if claim.check is None else checks[claim.check],
                replaces=standing.get(claim.subject),
                is_replaced=number != newest[claim.subject],
                is_true=_is_true(claim, view.reveal),
            )
        )
        standing[claim.subject] = None if claim.is_withdrawal else claim
    return heard


def shown_by(check: int, insights: Iterable[Insight]) -> Insight:
    """SECRET: what a check showed, given all the game's insights."""
    return _from_checks(insights)[check]


def _from_checks(insights: Iterable[Insight]) -> list[Insight]:
    """Nobody sees the Cleric look."""
    return [each for each in insights if each.source is not Source.CLERIC]


def maker_of(claim: Claim, stints: Iterable[_S]) -> _S:
    """Among all who have had a seat in the game, oldest first."""
    return [stint for stint in stints if stint.position == claim.seat][claim.holder]


def with_claim(board: Board, claim: Claim) -> tuple[Claim, ...]:
    """The board's claims after this one. Raises IllegalMove.

    Saying again what one has just said changes nothing.
    """
    _require_sayable(board, claim)
    earlier = [each for each in board.claims if each.subject == claim.subject]
    if earlier and (earlier[-1].role, earlier[-1].side) == (claim.role, claim.side):
        return board.claims
    if claim.is_withdrawal and not earlier:
        raise IllegalMove(Reason.NOTHING_CLAIMED)
    made = sum(each.seat == claim.seat and not each.is_withdrawal for each in board.claims)
    if made >= MOST_CLAIMS and not claim.is_withdrawal:
        raise IllegalMove(Reason.TOO_MANY_CLAIMS, most=MOST_CLAIMS)
    return (*board.claims, claim)


def _require_sayable(board: Board, claim: Claim) -> None:
    assert claim.side is None or claim.check is not None, "A side is said of a check."
    if board.phase is Phase.OVER:
        raise IllegalMove(Reason.GAME_OVER)
    if claim.seat not in board.seats:
        raise IllegalMove(Reason.NO_SUCH_SEAT)
    roles = board.deck
    if claim.check is not None:
        own = {check.number: check for check in public_checks(board) if check.seat == claim.seat}
        if claim.check not in own:
            raise IllegalMove(Reason.NOT_YOUR_CHECK)
        roles = roles_to_announce(board, own[claim.check]) if claim.side is Side.EVIL else ()
    if claim.role is not None and claim.role not in roles:
        raise IllegalMove(Reason.ROLE_NOT_IN_DECK)


def _is_true(claim: Claim, reveal: Reveal | None) -> bool | None:
    if reveal is None or claim.is_withdrawal:
        return None
    if claim.check is None:
        return claim.role == reveal.roles[claim.seat]
    shown = shown_by(claim.check, reveal.insights)
    return claim.side is shown.side and claim.role in (None, shown.role)
