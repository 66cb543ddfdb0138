"""Turning a game that has ended into the rows that statistics read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC

from django.utils.timezone import localdate
from msgspec import to_builtins

from games.in_person.scorecard import Scorecard
from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Board
from games.rules.deal import Options
from games.rules.roles import ROLES
from games.rules.timeline import Turn, absences, assassination, team_turns, timeline
from games.stats.collection import awards_by_player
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


def option_key(field: str, value: object) -> str:
    """As in `excalibur=true` and `lady=sea`."""
    return f"{field}={value}".lower()


def _option_keys(options: Options) -> str:
    return " ".join(sorted(option_key(*each) for each in to_builtins(options).items()))


def summarise(loaded_games: Sequence[LoadedGame]) -> None:
    """Write what statistics read, for dealt games that have just ended or been imported."""
    games, seats = [], list[SeatSummary]()
    for loaded in loaded_games:
        turns = timeline(loaded.view())
        games.append(game := _game_summary(loaded, turns))
        seats += _seat_summaries(loaded, turns, game)
    GameSummary.objects.bulk_create(games)
    SeatSummary.objects.bulk_create(seats)


def summarise_scorecards(cards: Mapping[LoadedGame, Scorecard]) -> None:
    """The same for games of which only the result is known."""
    GameSummary.objects.bulk_create(
        GameSummary(
            game_id=loaded.game.pk,
            group_id=loaded.game.group_id,
            with_computers=loaded.has_computers,
            day=localdate(loaded.game.finished_at, UTC),
            size=len(card.sides),
            deck=" ".join(card.known_roles),
            options=_option_keys(loaded.setup.options),
            lancelots_swapped=card.lancelots_swapped,
            winner=card.winner,
            ending=card.ending or "",
        )
        for loaded, card in cards.items()
    )
    SeatSummary.objects.bulk_create(
        seat for loaded, card in cards.items() for seat in _seats_on_scorecard(loaded, card)
    )


def _seats_on_scorecard(loaded: LoadedGame, card: Scorecard) -> Iterator[SeatSummary]:
    with_computers = loaded.has_computers
    for position, seat in enumerate(loaded.seats):
        role, side = card.roles[position], card.sides[position]
        # A hit may have been on the Lovers.
        is_found = card.hit and (position in card.named if card.named else _hit_on_merlin(card))
        yield SeatSummary(
            game_id=loaded.game.pk,
            player_id=seat.player_id,
            group_id=loaded.game.group_id,
            with_computers=with_computers,
            role=role or "",
            side=side,
            won=side is card.winner,
            found_as_merlin=is_found if role == "merlin" else None,
            hit_as_assassin=card.hit if position == card.assassin else None,
            good_votes=0,
            right_votes=0,
            award="",
        )


def _hit_on_merlin(card: Scorecard) -> bool | None:
    return None if "lover" in card.roles else True


def _game_summary(loaded: LoadedGame, turns: list[Turn]) -> GameSummary:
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
        options=_option_keys(board.options),
        lancelots_swapped=board.lancelots_swapped,
        winner=board.ending.winner if board.ending else "",
        ending=board.ending or "",
        proposals=len(team_turns(turns)),
        quests=board.quests_played,
        length=bisect_right(list(LENGTHS), max(seconds, 0)) - 1,
        timeouts=len(list(absences(turns))),
    )


def _seat_summaries(
    loaded: LoadedGame, turns: list[Turn], game: GameSummary
) -> Iterator[SeatSummary]:
    state, board = loaded.state, loaded.board
    strike, awards = assassination(turns), awards_by_player(loaded)
    for position, votes in enumerate(_votes_as_good(turns, board.size)):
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
                award=awards.get(player_id, ""),
            )


def _last_step(stint: Seat, board: Board) -> int:
    return board.step if stint.until_step is None else stint.until_step


def _votes_as_good(turns: list[Turn], size: int) -> list[list[bool]]:
    """For each seat, whether each vote was right."""
    votes: list[list[bool]] = [[] for _ in range(size)]
    for turn in team_turns(turns):
        for seat, is_right in turn.judged_votes().items():
            votes[seat].append(is_right)
    return votes
