"""What the players of twin games tap: each tap is a seat, an action and a value."""

from games.facts.gathering import game_facts
from games.rules.ahead.plots import open_ahead
from games.rules.ahead.prospects import open_to_votes, prospects
from games.rules.board import Phase
from games.rules.board.hands import held_plots, takeable_plots
from games.rules.claims import public_checks
from games.rules.engine.play import apply
from games.rules.moves import Flip, GivePlot, Inspect, PlayPlot
from games.rules.roles import Side
from games.rules.state import Fate
from games.rules.variants.plots import PLOT_CARDS, Effect
from games.rules.view import view
from telegram_bot.screens.game.shown import vote_ahead_row


def secret_taps(loaded, rng):
    state, board, bit = loaded.state, loaded.board, rng.randrange(2)
    taps = [
        (seat, "card", bit)
        for seat in board.team
        if loaded.is_unhurried or state.awaited != (seat,)
    ]
    if board.phase is Phase.VOTE:
        taps += [(seat, "vote", bit) for seat in board.voted[:2]]
        taps.append((rng.choice(board.team), "withdraw_card", ""))
    elif board.phase is not Phase.QUEST and state.awaited:
        taps += [(state.awaited[0], "pick", rng.choice(board.seats)) for _ in range(3)]
        taps += [(state.awaited[0], action, bit) for action in ("unpick", "aim", "sword")]
        if board.asked:
            taps += [(board.asked.seat, "take", f"{s}-{card}") for s, card in held_plots(board)[:2]]
    for ask in open_ahead(board):
        choice = f"{ask.card}-{rng.choice(ask.targets or [''])}"
        taps.append((ask.seat, "plot_ahead", choice))
        # Whoever is being asked would keep that card too, for all to see.
        taps += [] if board.asked else [(ask.seat, "keep_plots", "")]
    for team in open_to_votes(board):
        for action in ("vote_ahead", "card_ahead"):
            taps.append((rng.choice(team.team), action, f"{bit}{about(loaded, team)}"))
    if not board.shown:
        for fate, then in prospects(board).items():
            taps += [(then.leader, "plan_for", fate), (then.leader, "plan_pick", bit)]
    return taps


def about(loaded, team):
    return vote_ahead_row(game_facts(loaded), None, team)[0].data.split(":")[-1][1:]


def team_taps(board, rng, prefix=""):
    quest = rng.choice(board.open_quests)
    team = rng.sample(board.seats, board.team_size(quest))
    edits = [("clear", "")] + [("aim", quest)] * board.options.targeting
    edits += [("pick", seat) for seat in team]
    edits += [("sword", next(s for s in team if s != board.leader))] * board.options.excalibur
    return [(board.leader, prefix + action, value) for action, value in edits]


def public_taps(twins, rng):
    """The next moves, whose effect is the same in both games."""
    loaded, states = twins[0].party.loaded, [twin.party.loaded.state for twin in twins]
    board, seat = loaded.board, rng.choice(loaded.state.awaited)
    if board.phase is Phase.PROPOSE:
        return [*team_taps(board, rng), (seat, "confirm", "")]
    if board.phase is Phase.VOTE:
        taps, then = [], prospects(board).get(Fate.REJECTED)
        if then and not board.voted and rng.random() < 0.5:
            taps += [(then.leader, "plan_for", Fate.REJECTED), *team_taps(then, rng, "plan_")]
            taps += [(then.leader, "show", ""), (then.leader, "plan_done", "")]
        taps += [(seat, "vote_ahead", f"1{about(loaded, team)}") for team in open_to_votes(board)]
        taps += [(seat, "card", 1)] * (rng.random() < 0.3)
        later = (each for each in board.seats if each not in (*board.voted, *board.first_voters))
        first = board.might_be_awaited if board.is_first_vote else ()
        voters = [*later][: board.size // 2 + 1] + list(first)
        return taps + [(each, "vote", int(rng.random() < 0.7)) for each in voters]
    if board.phase is Phase.PLOT:
        card = PLOT_CARDS[board.asked.card]
        if card.can_be_kept and rng.random() < 0.4:
            return [(seat, "keep", "")]
        if card.effect is Effect.TAKE_PLOT:
            taken = rng.choice(takeable_plots(board, seat))
            return [(seat, "take", f"{taken.seat}-{taken.card}"), (seat, "confirm", "")]
        if not board.candidates:
            return [(seat, "confirm", "")]

    def looks_alike(target):
        move = _move_on(board, seat, target)
        one, other = (view(apply(state, move), twins[0].witness) for state in states)
        return one.board.history == other.board.history and one.me.insights == other.me.insights

    alike = list(filter(looks_alike, board.candidates))
    return [(seat, "pick", rng.choice(alike)), (seat, "confirm", "")] if alike else []


def _move_on(board, seat, target):
    if board.asked:
        return (GivePlot if board.phase is Phase.GIVE else PlayPlot)(seat, board.asked.card, target)
    return (Inspect if board.phase is Phase.LADY else Flip)(seat, target)


def with_votes_swapped(taps, board, witness):
    """Secret votes come to the same count from other players."""
    known = (witness, *board.first_voters) if board.options.secret_votes else board.seats
    hidden = [tap for tap in taps if tap[1] == "vote" and tap[0] not in known]
    swapped = {tap: (*tap[:2], other[2]) for tap, other in zip(hidden, hidden[::-1], strict=True)}
    return [swapped.get(tap, tap) for tap in taps]


def claim_tap(board, rng):
    if checks := public_checks(board):
        check = rng.choice(checks)
        return check.seat, "announce", f"{check.number}-{rng.choice(list(Side))}"
    seat = rng.choice(board.seats)
    return seat, "claim", f"{seat}-{rng.choice(board.deck)}"
