"""The one place in which a loaded game becomes public facts."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from msgspec.structs import replace

from games.facts.public import (
    GameFacts,
    InLine,
    LobbyFacts,
    NoticeFacts,
    SeatFacts,
    StepFacts,
    Volunteer,
)
from games.models import Notice, NoticeKind, Player, Seat, Status, Vacancy
from games.models.loaded_game import LoadedGame
from games.services import cancelling, clock, hooks
from games.services.restoring import was_restored_to_this_step
from games.services.seating.lobby import has_room, is_reserved
from games.wording.durations import LONGEST_TURN
from games.wording.names import SeatNames, names_of, seat_name


def seat_names(loaded: LoadedGame) -> SeatNames:
    """All that the answer to a move needs."""
    return names_of(loaded.stints)


def seat_facts(loaded: LoadedGame, seat: Seat) -> SeatFacts:
    player = seat.player
    return SeatFacts(
        id=seat.pk,
        player_id=player.pk,
        telegram_id=player.telegram_id,
        name=seat.name,
        position=seat.position,
        from_step=seat.from_step,
        language=player.language,
        telegram_language=player.telegram_language,
        is_reachable=bool(player.reachable),
        is_computer=player.is_computer,
        is_host=loaded.is_host(player),
        is_asleep=clock.sleeps_at(loaded, seat, timezone.now()),
        is_replaced=seat.until_step is not None,
        misses=seat.misses,
        missed_last_deadline=seat.misses_running > 0,
        vacancy=Vacancy(seat.vacancy) if seat.vacancy else None,
        kept_until=seat.kept_until,
        is_thrown_out=seat.thrown_out,
        is_cut_off=seat.thrown_out and player.reachable is False,
        is_welcome_in_private=seat.is_welcome_in_private,
        is_given_up=seat.is_given_up,
        is_ready=seat.is_ready,
        is_barred=seat.is_barred,
    )


def game_facts(loaded: LoadedGame) -> GameFacts:
    """It makes no query."""
    game = loaded.game
    stints = {seat.pk: seat_facts(loaded, seat) for seat in loaded.stints}
    return GameFacts(
        id=game.pk,
        edition=game.edition,
        step=loaded.step,
        status=Status(game.status),
        setup=loaded.setup,
        longest_turn=(game.group and game.group.longest_turn) or LONGEST_TURN,
        group_title=None if game.group is None or loaded.is_solo else game.group.title,
        topic=game.topic,
        topic_name=game.group.topic_names.get(str(game.topic), "") if game.group else "",
        group_language=loaded.group_language,
        is_solo=loaded.is_solo,
        seats=tuple(stints[seat.pk] for seat in loaded.seats),
        stints=tuple(stints.values()),
        deadline=game.deadline,
        is_paused=loaded.is_paused,
        kept_seats=len(game.reserved_for) if not loaded.is_dealt and is_reserved(loaded) else 0,
    )


def lobby_facts(loaded: LoadedGame) -> LobbyFacts:
    are_kept = is_reserved(loaded)
    return LobbyFacts(
        game=game_facts(loaded),
        has_guest_list=bool(loaded.game.reserved_for),
        kept_until=loaded.game.reserved_until if are_kept else None,
        kept_for=_missing_guests(loaded) if are_kept else (),
        starts_at=loaded.game.starts_at,
        ready_until=loaded.game.ready_until,
        missed_start=loaded.game.missed_start,
        waiting=() if has_room(loaded) or loaded.is_dealt else _waiting(loaded),
    )


def step_facts(
    loaded: LoadedGame, notices: Iterable[Notice] = (), deadline: datetime | None = None
) -> StepFacts:
    """A step whose clock starts on delivery is told with the `deadline` that it will have."""
    game = game_facts(loaded)
    return StepFacts(
        game=replace(game, deadline=deadline or game.deadline),
        notices=tuple(_notice_facts(loaded, each) for each in notices if _is_news(loaded, each)),
        volunteers=tuple(
            _volunteer(loaded, seat, seat.volunteer) for seat in loaded.seats if seat.volunteer
        ),
        for_cancelling=len(cancelling.in_favour(loaded)),
        needed_to_cancel=cancelling.votes_needed(loaded),
        is_displaced=loaded.game.displaced,
        is_just_restored=was_restored_to_this_step(loaded),
    )


def _missing_guests(loaded: LoadedGame) -> tuple[str, ...]:
    """As they would be called if they sat down now."""
    seated = [seat.player_id for seat in loaded.seats]
    missing = Player.objects.filter(pk__in=loaded.game.reserved_for).exclude(pk__in=seated)
    taken = list(seat_names(loaded))
    for player in missing.order_by("pk"):
        taken.append(seat_name(player, taken))
    return tuple(taken[len(seated) :])


def _waiting(loaded: LoadedGame) -> tuple[InLine, ...]:
    players = (player for each in hooks.installed() for player in each.next_in_line(loaded))
    return tuple(InLine(seat_name(player, ()), player.telegram_id) for player in players)


def _is_news(loaded: LoadedGame, notice: Notice) -> bool:
    """Whether it still holds, and is worth telling with the present step."""
    seat = None if notice.position is None else loaded.seats[notice.position]
    is_of_this_step, started = notice.step == loaded.step, loaded.game.clock_started_at
    match notice.kind:
        case NoticeKind.EXTENDED:
            # A pause, extra time or a substitute brings another deadline.
            return is_of_this_step and started is not None and notice.at >= started
        case NoticeKind.RESUMED:
            return is_of_this_step and not loaded.is_paused
        case NoticeKind.RETURNED:
            return seat is not None and seat.player_id == notice.player_id and not seat.vacancy
    return notice.kind == NoticeKind.SUBSTITUTED


def _notice_facts(loaded: LoadedGame, notice: Notice) -> NoticeFacts:
    holders = [seat.name for seat in loaded.stints if seat.position == notice.position]
    former_name, name = ["", "", *holders][-2:]
    return NoticeFacts(NoticeKind(notice.kind), name, former_name)


def _volunteer(loaded: LoadedGame, seat: Seat, player: Player) -> Volunteer:
    taken = [stint.name for stint in loaded.stints if stint.player != player]
    return Volunteer(seat.pk, player.pk, seat_name(player, taken))
