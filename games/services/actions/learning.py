"""Starting a lesson, which is a guided first game against computers, and reading on in it."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.inference.level import Level
from games.models import Group, Player, Seat, Status
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.refused import Refused
from games.rules.deal import MIN_PLAYERS, PRESETS, Deal
from games.rules.roles import PLAIN_ROLE, Side
from games.services import lessons, moderation
from games.services.actions.checks import Seen, require_seat, require_step, unknown_button
from games.services.seating import lobby

_SETUP = Setup(roles=PRESETS["first_game"], level=Level.EASY, is_lesson=True)


def is_newcomer(telegram_id: int) -> bool:
    seats = Seat.objects.filter(player__telegram_id=telegram_id)
    return not seats.filter(game__status__in=(Status.PLAYING, Status.FINISHED)).exists()


def start_lesson(chat: Group, learner: Player) -> None:
    """In their private chat. If a lesson is on there already, its step is told again."""
    if tell_step_again(chat):
        return
    for loaded in LoadedGame.lock_all(chat.games.holding_topic()):
        if loaded.is_dealt:
            text = _("You have a game on here. Finish it or /cancel it, and then send /learn.")
            raise Refused(text)
        # Nothing is lost with a lobby: its setup is remembered.
        moderation.cancel(loaded, by=learner)
    loaded = lobby.open_lobby(group=chat, host=learner, setup=_SETUP)
    lobby.set_computers(loaded, by=learner, count=MIN_PLAYERS - 1)
    lobby.deal(loaded, dealer=_deal_for_learner)
    loaded.save()


def tell_step_again(chat: Group) -> bool:
    """Returns whether a lesson is on there."""
    for loaded in LoadedGame.lock_all(chat.games.holding_topic()):
        if loaded.setup.is_lesson:
            loaded.announce()
            loaded.save()
            return True
    return False


def read_on(loaded: LoadedGame, player: Player | None, seen: Seen) -> None:
    """They have read a step in which they have no move."""
    require_step(loaded, seen)
    require_seat(loaded, player)
    if not loaded.setup.is_lesson:
        raise unknown_button()
    lessons.call_computers(loaded)


def _deal_for_learner(loaded: LoadedGame, deck: tuple[str, ...]) -> Deal:
    """The learner is a plain servant, and leads second. All else is left to chance."""
    seat = loaded.seats.index(loaded.people[0])
    while True:
        deal = lobby.deal_by_chance(loaded, deck)
        if deal.roles[seat] == PLAIN_ROLE[Side.GOOD]:
            return replace(deal, first_leader=(seat - 1) % len(deck))
