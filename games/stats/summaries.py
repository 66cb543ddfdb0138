"""Turning a game that has ended into the rows that statistics read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.timezone import localdate

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules import board as events
from games.rules.deal import MAX_PROPOSALS
from games.rules.roles import ROLES, Side
from games.rules.state import State
from games.stats.models import GameSummary, SeatSummary
from games.wording.durations import DAY, HOUR, MINUTE

# The bands that game lengths are counted in, by the second at which each begins.
LENGTHS = {
    0: "Under 15 min",
    15 * MINUTE: "15–30 min",
    30 * MINUTE: "30–60 min",
    HOUR: "1–6 hours",
    6 * HOUR: "6–24 hours",
    DAY: "1–3 days",
    3 * DAY: "3–7 days",
    7 * DAY: "Over a week",
}
_ROLE_ORDER = {key: place for place, key in enumerate(ROLES)}


def summarise(loaded_games: Sequence[LoadedGame]) -> None:
    """Write what statistics read, for dealt games that have just ended or been imported."""
    games = [_game_summary(loaded) for loaded in loaded_games]
    GameSummary.objects.bulk_create(games)
    SeatSummary.objects.bulk_create(
        seat
        for loaded, game in zip(loaded_games, games, strict=True)
        for seat in _seat_summaries(loaded, game)
    )


def _game_summary(loaded: LoadedGame) -> GameSummary:
    game, board = loaded.game, loaded.board
    assert game.finished_at is not None
    seconds = (game.finished_at - (game.started_at or game.finished_at)).total_seconds()
    return GameSummary(
        game_id=game.pk,
        group_id=game.group_id,
        with_computers=any(stint.player.is_computer for stint in loaded.stints),
        day=localdate(game.finished_at),
        size=board.size,
        deck=" ".join(sorted(board.deck, key=_ROLE_ORDER.__getitem__)),
        lancelots_swapped=board.lancelots_swapped,
        ending=board.ending or "",
        proposals=sum(isinstance(event, events.Voted) for event in board.history),
        quests=board.quests_played,
        length=bisect_right(list(LENGTHS), max(seconds, 0)) - 1,
        timeouts=_missed_deadlines(loaded.state),
    )


def _missed_deadlines(state: State) -> int:
    missed = sum(len(cards.absent) for cards in state.cards)
    for event in state.board.history:
        match event:
            case events.Voted():
                missed += len(event.absent)
            case (
                events.LeadPassed()
                | events.DutyLapsed()
                | events.LadyUsed(target=None)
                | events.ExcaliburUsed(timed_out=True)
            ):
                missed += 1
    return missed


def _seat_summaries(loaded: LoadedGame, game: GameSummary) -> Iterator[SeatSummary]:
    state, board = loaded.state, loaded.board
    last = board.history[-1] if board.history else None
    strike = last if isinstance(last, events.Assassinated) else None
    for position, votes in enumerate(_votes_as_good(state)):
        # Someone who left and later took the same seat again has two stints.
        steps_held: Counter[int] = Counter()
        stints = [stint for stint in loaded.stints if stint.position == position]
        for stint in stints:
            steps_held[stint.player_id] += _last_step(stint, board) - stint.from_step
        main_holder = steps_held.most_common(1)[0][0]
        role, side = state.role(position).key, state.side(position)
        for player_id in steps_held:
            stayed = player_id == stints[-1].player_id
            won = board.ending.winner is side if board.ending else None
            # The result is the main holder's, but leaving never spares anyone a loss.
            if player_id != main_holder and (won or stayed):
                won = None
            # Who cast which vote in a shared seat is not on the board, so none is judged.
            judged = votes if len(steps_held) == 1 and board.ending else []
            hit = strike.hit if strike and stayed else None
            yield SeatSummary(
                game_id=game.game_id,
                player_id=player_id,
                group_id=game.group_id,
                with_computers=game.with_computers,
                role=role,
                side=side,
                won=won,
                found_as_merlin=(
                    hit and position in strike.named if strike and role == "merlin" else None
                ),
                hit_as_assassin=hit if strike and position == strike.assassin else None,
                good_votes=len(judged),
                right_votes=sum(judged),
            )


def _last_step(stint: Seat, board: events.Board) -> int:
    return board.step if stint.until_step is None else stint.until_step


def _votes_as_good(state: State) -> list[list[bool]]:
    """For each seat, whether each vote was right. A fifth proposal leaves Good no choice."""
    seats = state.board.seats
    votes: list[list[bool]] = [[] for _ in seats]
    evil = {seat for seat in seats if state.role(seat).side is Side.EVIL}
    rejections = 0
    for event in state.board.history:
        if isinstance(event, events.LancelotDrawn) and event.swapped:
            evil ^= {seat for seat in seats if state.role(seat).swaps_sides}
        elif isinstance(event, events.Voted):
            if rejections < MAX_PROPOSALS - 1:
                is_clean = evil.isdisjoint(event.proposal.team)
                for seat in {*event.approved_by, *event.rejected_by} - evil:
                    votes[seat].append((seat in event.approved_by) == is_clean)
            rejections = 0 if event.approved else rejections + 1
    return votes
