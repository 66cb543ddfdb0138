"""A player's turn: votes, cards, and picks that are then confirmed.

None of these changes anything before it might refuse, so a run of them needs no savepoints.
"""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.ahead.plots import open_ahead
from games.rules.ahead.prospects import prospects_of
from games.rules.board import Event, Phase
from games.rules.board.hands import exposed_members, would_end_game
from games.rules.engine import drafts
from games.rules.moves import Assassinate, CastVote, DraftEdit, PlayCard, Propose, WarnOf
from games.rules.roles import Side
from games.rules.state import Insight, glimpse_in
from games.rules.view import PlayerView
from games.services import play
from games.services.actions.checks import Seen, is_of_latest_team, seat_in_play
from games.wording.refusals import refusing


class StepOver(Refused):
    """The game has moved on. `view` is what the player would see now."""

    def __init__(self, text: str, view: PlayerView) -> None:
        super().__init__(text)
        self.view = view


class VoteCast(Struct, frozen=True):
    approve: bool
    can_change: bool
    # Every vote is in, so only seconds are left to change it.
    is_closing: bool
    # Their prompt now offers them to prepare a team.
    leads_next: bool
    # They hold a plot card that a step would have to ask them about.
    is_undecided: bool


class CardPlayed(Struct, frozen=True):
    # What it counts as.
    success: bool
    # Their side or role made it count as the other card.
    overruled: bool
    side: Side
    can_change: bool
    # Played during the vote, so that a rejection voids it.
    ahead: bool
    still_to_vote: bool
    # A plot card will show it to all.
    is_exposed: bool


class TeamProposed(Struct, frozen=True):
    team: tuple[int, ...]


class TargetsNamed(Struct, frozen=True):
    named: tuple[int, ...]


class AssassinWarned(Struct, frozen=True):
    """Nobody was named, and the picks are cleared. Their draft has whom they were warned of."""


class HolderWarned(Struct, frozen=True):
    """The plot card would end the game, so it takes a second press."""

    card: str


class Announced(Struct, frozen=True):
    """They learned nothing by it: all that happened is public."""

    event: Event


Confirmed = TeamProposed | TargetsNamed | AssassinWarned | HolderWarned | Insight | Announced


def look(loaded: LoadedGame, player: Player | None, seen: Seen) -> PlayerView:
    """What their seat knows, by a button of any step."""
    return loaded.view(seat_in_play(loaded, player, seen))


def vote(loaded: LoadedGame, player: Player | None, seen: Seen, *, approve: bool) -> VoteCast:
    seat = seat_in_play(loaded, player, seen)
    position = _position(seat)
    if not _takes_votes(loaded, seen):
        raise StepOver(_("That vote is over."), loaded.view(seat))
    with refusing():
        play.make_move(loaded, CastVote(position, approve))
    is_open = _takes_votes(loaded, seen)
    can_change = is_open and position not in loaded.board.first_voters
    decided = {each.card for each in loaded.state.resolves if each.seat == position}
    held = {ask.card for ask in open_ahead(loaded.board) if ask.seat == position}
    leads_next = gets_prompts(loaded, seat) and prospects_of(loaded.board, position)
    return VoteCast(
        approve,
        can_change,
        is_closing=can_change and loaded.is_closing,
        leads_next=bool(leads_next),
        is_undecided=is_open and not loaded.is_solo and not held <= decided,
    )


def gets_prompts(loaded: LoadedGame, seat: Seat) -> bool:
    return bool(loaded.is_unhurried and seat.player.notify and seat.player.reachable)


def play_card(
    loaded: LoadedGame, player: Player | None, seen: Seen, *, success: bool
) -> CardPlayed:
    seat = seat_in_play(loaded, player, seen)
    before = loaded.view(seat)
    if not takes_cards(loaded, seen):
        raise StepOver(_("That step is over."), before)
    me, ahead, state = before.me, before.board.is_before_quest, loaded.state
    is_exposed = me.seat in exposed_members(before.board)
    if is_exposed and seen.step != loaded.step:
        # That button's message did not warn them.
        raise StepOver(_("Your card will be shown to all, so I am asking you again."), before)
    with refusing():
        play.make_move(loaded, PlayCard(me.seat, success))
    counted = state.counted_card(me.seat, success)
    return CardPlayed(
        success=counted,
        overruled=counted != success,
        side=me.side,
        can_change=takes_cards(loaded, seen),
        ahead=ahead,
        still_to_vote=before.board.phase is Phase.VOTE and me.vote is None,
        is_exposed=is_exposed,
    )


def edit_draft(
    loaded: LoadedGame, player: Player | None, seen: Seen, change: DraftEdit
) -> PlayerView:
    """The view that it returns has their draft."""
    seat = _seat_in_step(loaded, player, seen)
    with refusing():
        loaded.edit_draft(_position(seat), change)
    return loaded.view(seat)


def confirm(
    loaded: LoadedGame, player: Player | None, seen: Seen, *, is_double_tap: bool = False
) -> Confirmed:
    """Make the move that they have drafted."""
    seat = _seat_in_step(loaded, player, seen)
    view = loaded.view(seat)
    before, draft = view.me, view.me.draft
    if not set(view.hopeless_targets) <= set(draft.warned_of):
        loaded.edit_draft(before.seat, WarnOf(view.hopeless_targets))
        return AssassinWarned()
    ask = view.board.asked if before.awaited else None
    if ask and would_end_game(view.board, ask.card) and (is_double_tap or not draft.warned_of):
        loaded.edit_draft(before.seat, WarnOf(view.board.team))
        return HolderWarned(ask.card)
    if draft.warned_of and not (draft.seats or ask):
        # The second half of a double tap.
        return AssassinWarned()
    with refusing():
        move = drafts.drafted_move(loaded.state, before.seat)
        play.make_move(loaded, move)
    if isinstance(move, Propose):
        return TeamProposed(move.team)
    if isinstance(move, Assassinate):
        return TargetsNamed(move.named)
    return outcome_of(loaded, view)


def outcome_of(loaded: LoadedGame, before: PlayerView) -> Insight | Announced:
    """Of the move with a Lady, Excalibur or a plot card that this seat has just made."""
    event, me = loaded.board.news_since(before.board)[0], before.me
    glimpse = glimpse_in(event, before.board.options)
    if glimpse and glimpse.seat == me.seat:
        return loaded.view(loaded.seats[me.seat]).me.insights[len(me.insights)]
    return Announced(event)


def decline(loaded: LoadedGame, player: Player | None, seen: Seen) -> str | None:
    """Leave the step's power unused. Returns the plot card that they keep, if it was one."""
    seat = _seat_in_step(loaded, player, seen)
    ask = loaded.board.asked
    with refusing():
        play.make_move(loaded, drafts.declining_move(loaded.board, _position(seat)))
    return ask.card if ask else None


def _seat_in_step(loaded: LoadedGame, player: Player | None, seen: Seen) -> Seat:
    seat = seat_in_play(loaded, player, seen)
    if seen.step != loaded.step:
        raise StepOver(_("That step is over."), loaded.view(seat))
    return seat


def _takes_votes(loaded: LoadedGame, seen: Seen) -> bool:
    """A vote can have two steps, and the buttons of the first go on working."""
    board = loaded.board
    return board.step == seen.step or (board.phase is Phase.VOTE and is_of_latest_team(board, seen))


def takes_cards(loaded: LoadedGame, seen: Seen) -> bool:
    """The buttons for playing ahead go on working until that team's cards are in."""
    board = loaded.board
    is_open = board.is_before_quest or board.phase is Phase.QUEST
    return board.step == seen.step or (is_open and is_of_latest_team(board, seen))


def _position(seat: Seat) -> int:
    assert seat.position is not None
    return seat.position
