"""Shorthand for playing games through the rules."""

from contextlib import suppress
from random import Random

from games.rules.ahead.deciding import (
    CardAhead,
    ClosePlan,
    ShowTeam,
    TickFate,
    UntickFate,
    VoteAhead,
)
from games.rules.ahead.plots import PlotAhead, open_ahead
from games.rules.board import Claim, Phase
from games.rules.board.hands import takeable_plots
from games.rules.claims import public_checks, roles_to_announce, with_claim
from games.rules.deal import (
    Deal,
    Options,
    TwoFails,
    assassin_candidates,
    build_deck,
    deal_cards,
    hunted_roles,
)
from games.rules.engine import flow
from games.rules.engine.play import apply
from games.rules.moves import (
    Aim,
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    HandExcalibur,
    Inspect,
    KeepPlot,
    Pick,
    PlayCard,
    PlayPlot,
    Propose,
    TimeOut,
    Unpick,
)
from games.rules.refusals import IllegalMove
from games.rules.roles import ROLES, SPECIAL_ROLES, Side
from games.rules.state import Fate
from games.rules.variants.ladies import LADIES
from games.rules.variants.plots import PLOT_CARDS, Effect

FIVE = "merlin percival servant assassin morgana"
SEVEN = "merlin percival servant servant assassin morgana oberon"


def new_game(roles=FIVE, *, lancelot_cards=(), leader_draws=(), plots="", **options):
    """A game with the roles in the given seat order, led first by seat 0.

    `plots` are the plot cards in the order drawn. None are drawn after them.
    """
    roles = tuple(roles.split())
    assassin = next(iter(assassin_candidates(roles)), None)
    deal = Deal(roles, assassin, 0, leader_draws, lancelot_cards, tuple(plots.split()))
    return flow.begin(deal, Options(**{"plot_cards": bool(plots), **options}))


def give(state, *holders):
    for holder in holders:
        state = apply(state, GivePlot(state.board.leader, state.board.asked.card, holder))
    return state


def play_plot(state, target=None, taken=None):
    return apply(state, PlayPlot(state.board.asked.seat, state.board.asked.card, target, taken))


def keep_plot(state):
    return apply(state, KeepPlot(state.board.asked.seat, state.board.asked.card))


def propose(state, team=None, **extras):
    board = state.board
    team = team or range(board.team_size(board.open_quests[0]))
    return apply(state, Propose(board.leader, tuple(team), **extras))


def vote(state, approve=None, absent=()):
    first = state.board.first_voters
    for seat in sorted(state.board.seats, key=lambda seat: seat not in first):
        if seat not in absent:
            state = apply(state, CastVote(seat, approve is None or seat in approve))
    return state


def reject(state, times=1):
    for _ in range(times):
        state = vote(propose(state), approve=())
    return state


def quest(state, fails=(), team=None, **extras):
    """Send a team that includes everyone in `fails`, who press Fail."""
    size = state.board.team_size(extras.get("quest", state.board.open_quests[0]))
    team = team or list(dict.fromkeys([*fails, *state.board.seats]))[:size]
    state = vote(propose(state, team, **extras))
    for seat in team:
        state = apply(state, PlayCard(seat, seat not in fails))
    return state


def claim(state, seat, role=None, **more):
    made = Claim(state.board.step, seat, role=role, **more)
    return state.with_board(claims=with_claim(state.board, made))


def random_claim(state, rng):
    """The state after some claim, true or not, or as it was if that claim is refused."""
    board = state.board
    checks = public_checks(board)
    with suppress(IllegalMove):
        if checks and rng.random() < 0.5:
            check = rng.choice(checks)
            side = rng.choice([*Side, None])
            roles = roles_to_announce(board, check) if side is Side.EVIL else ()
            return claim(
                state, check.seat, rng.choice([*roles, None]), check=check.number, side=side
            )
        return claim(state, rng.choice(board.seats), rng.choice([*board.deck, None]))
    return state


def random_setup(rng, size):
    """Any legal deck for the size, and any options."""
    special = []
    for key in rng.sample(SPECIAL_ROLES, rng.randrange(len(SPECIAL_ROLES))):
        wider = [*special, key, *filter(None, [ROLES[key].partner])]
        try:
            build_deck(size, wider)
        except IllegalMove:
            continue
        special = wider
    flags = ("excalibur", "targeting", "random_leader", "fifth_unvoted")
    variants = ("plot_cards", "merlin_sees_roles", "secret_votes")
    on = {flag: rng.random() < 0.35 for flag in flags + variants}
    on["lady"] = rng.random() < 0.45 and rng.choice([True, *LADIES])
    return tuple(special), Options(two_fails=rng.choice(list(TwoFails)), **on)


def random_move(state, rng, timeouts=0.05):
    board = state.board
    if rng.random() < timeouts:
        return TimeOut(patient=rng.random() < 0.5)
    seat = rng.choice(state.awaited)
    others = [other for other in board.candidates if other != seat]
    match board.phase:
        case Phase.PROPOSE:
            aim = rng.choice(board.open_quests)
            team = tuple(rng.sample(board.seats, board.team_size(aim)))
            holder = rng.choice([member for member in team if member != seat])
            return Propose(seat, team, aim, holder if board.options.excalibur else None)
        case Phase.VOTE if rng.random() < 0.1:
            return PlayCard(rng.choice(board.team), rng.random() < 0.6)
        case Phase.VOTE:
            return CastVote(seat, rng.random() < 0.6)
        case Phase.GIVE:
            return GivePlot(seat, board.asked.card, rng.choice(others))
        case Phase.PLOT:
            return _random_plot_move(board, rng)
        case Phase.QUEST:
            return PlayCard(seat, rng.random() < 0.6)
        case Phase.EXCALIBUR:
            return Flip(seat, rng.choice([None, *others]))
        case Phase.LADY:
            return Inspect(seat, rng.choice(others))
    count = rng.choice(list(hunted_roles(board.deck).values()))
    return Assassinate(seat, tuple(rng.sample(others, count)))


def _random_plot_move(board, rng):
    seat, card = board.asked.seat, PLOT_CARDS[board.asked.card]
    if card.can_be_kept and rng.random() < 0.6:
        return KeepPlot(seat, card.key)
    if card.effect is Effect.TAKE_PLOT:
        return PlayPlot(seat, card.key, *rng.choice(takeable_plots(board, seat)))
    return PlayPlot(seat, card.key, rng.choice(board.candidates or [None]))


def random_edit_ahead(state, rng):
    """A seat and an edit, from the board alone. Enough are allowed that teams get finished."""
    board, choice = state.board, rng.choice([True, True, False, None])
    seat = rng.choice(board.seats)
    if (asks := open_ahead(board)) and rng.random() < 0.2:
        ask = rng.choice(asks)
        return ask.seat, PlotAhead(ask.card, choice, rng.choice(ask.targets or [None]))
    if board.shown and rng.random() < 0.4:
        return seat, rng.choice([VoteAhead, CardAhead])(choice, rng.choice(board.shown))
    edits = {
        TickFate(rng.choice(list(Fate))): 10,
        Pick(seat): 40,
        Aim(rng.randrange(5)): 8 * board.options.targeting,
        HandExcalibur(seat): 8 * board.options.excalibur,
        VoteAhead(choice): 5,
        CardAhead(choice): 5,
        ShowTeam(): 5,
        Unpick(seat): 1,
        UntickFate(rng.choice(list(Fate))): 1,
        ClosePlan(): 1,
    }
    return (board.leader + 1) % board.size, rng.choices(list(edits), list(edits.values()))[0]


def random_game(seed, timeouts=0.05, claims=0.0):
    """Every state of a seeded game of any size, deck and options, the finished one last.

    `claims` is the chance of a claim before each move. The moves are the same whatever it is.
    """
    rng, talk = Random(seed), Random(f"claims {seed}")
    size = rng.randint(5, 10)
    special, options = random_setup(rng, size)
    states = [flow.begin(deal_cards(build_deck(size, special), options, rng), options)]
    while states[-1].board.phase is not Phase.OVER:
        if talk.random() < claims:
            states.append(random_claim(states[-1], talk))
        states.append(apply(states[-1], random_move(states[-1], rng, timeouts)))
    return states
