"""Reading a game that is over for what a league cares about."""

from collections import Counter, defaultdict
from collections.abc import Collection

from games.in_person.scorecard import Scorecard, scorecard_of
from games.inference.level import Level
from games.leagues.scoring.outcome import Outcome, Participant
from games.models import NoticeKind, Seat, Status, Vacancy
from games.models.loaded_game import LoadedGame
from games.rules.board import Ending
from games.rules.roles import Side
from games.rules.timeline import absences, timeline
from games.rules.view import View


def outcome_of(loaded: LoadedGame, entered: Collection[int]) -> Outcome:
    if card := scorecard_of(loaded.game):
        return _outcome_on_card(card, loaded.seats, entered)
    view = loaded.view()
    reveal, ending = view.reveal, view.board.ending
    assert reveal is not None, "only a game that is over has an outcome"
    stints_of = defaultdict(list)
    for stint in loaded.stints:
        stints_of[stint.player_id].append(stint)
    first_in = {stint.position: stint for stint in reversed(loaded.stints)}
    unseen = _secret_absences(loaded, view)
    offers, participants = _offers(loaded), []
    for player, stints in stints_of.items():
        last = stints[-1]
        assert last.position is not None
        walked_out = any(_walked_out(loaded, stint) for stint in stints)
        stayed = last.until_step is None and not walked_out
        is_merlin = reveal.roles[last.position] == "merlin"
        is_assassin = reveal.duty_holders[-1:] == (last.position,)
        steps = sum(_steps_held(loaded, stint, offers) for stint in stints)
        participants.append(
            Participant(
                player=player,
                side=reveal.sides[last.position],
                share=round(steps / max(loaded.step - 1, 1), 3),
                entered=player in entered,
                merlin_survived=stayed and is_merlin and ending in _MERLIN_LIVES,
                assassin_hit=stayed and is_assassin and ending is Ending.ASSASSIN_HIT,
                timeouts=sum(stint.misses + unseen[stint.pk] for stint in stints),
                walked_out=walked_out,
                substitute=stints[0] is not first_in[last.position],
                computer=last.player.is_computer,
            )
        )
    winner, is_easy = ending.winner if ending else None, loaded.setup.level is Level.EASY
    return Outcome(loaded.board.deck, winner, tuple(participants), easy_computers=is_easy)


def _outcome_on_card(card: Scorecard, seats: list[Seat], entered: Collection[int]) -> Outcome:
    participants = (
        Participant(
            player=seat.player_id,
            side=card.sides[at],
            entered=seat.player_id in entered,
            merlin_survived=card.roles[at] == "merlin" and card.winner is Side.GOOD,
            assassin_hit=at == card.assassin and bool(card.hit),
            computer=seat.player.is_computer,
        )
        for at, seat in enumerate(seats)
    )
    deck = (*card.known_roles, *[""] * card.roles.count(None))
    return Outcome(deck, card.winner, tuple(participants))


_MERLIN_LIVES = (Ending.ASSASSIN_MISSED, Ending.ASSASSIN_LAPSED)


def _walked_out(loaded: LoadedGame, stint: Seat) -> bool:
    if stint.thrown_out and stint.vacancy != Vacancy.LEFT and stint.player.reachable is False:
        # An opponent has left them no way to play.
        return False
    if stint.vacancy:
        return stint.vacancy != Vacancy.KICKED or stint.misses_running > 0
    # A game stops when half of it is silent, so one miss can be enough to kill a game.
    is_silent = stint.misses_running > 0 and not stint.wants_cancel
    return is_silent and loaded.game.status != Status.FINISHED


def _offers(loaded: LoadedGame) -> dict[int | None, list[int]]:
    """By position, the steps in which it was offered."""
    steps = defaultdict(list)
    if any(stint.vacancy for stint in loaded.stints):
        offers = loaded.game.notices.filter(kind=NoticeKind.SEAT_OFFERED)
        for position, step in offers.values_list("position", "step"):
            steps[position].append(step)
    return steps


def _steps_held(loaded: LoadedGame, stint: Seat, offers: dict[int | None, list[int]]) -> int:
    first, end = max(stint.from_step, 1), stint.until_step or loaded.step
    if stint.vacancy:
        # A successor may give the seat up in the very step in which they took it.
        end = max((step for step in offers[stint.position] if first <= step < end), default=end)
    return end - first


def _secret_absences(loaded: LoadedGame, view: View) -> Counter[int]:
    """Quest cards and assassinations that were missed, by the id of the seat row."""
    return Counter(
        next(
            stint.pk
            for stint in reversed(loaded.stints)
            if stint.position == absence.seat and stint.from_step <= absence.step
        )
        for absence in absences(timeline(view))
        if absence.is_secret
    )
