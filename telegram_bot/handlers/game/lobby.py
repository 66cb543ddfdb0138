"""Opening a lobby, sitting down, and starting."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.facts.gathering import game_facts
from games.models.loaded_game import LoadedGame
from games.models.setup import DEFAULT_TURN, LIVE_PACE
from games.refused import Refused
from games.services.actions import seats
from games.services.actions.checks import Seen
from games.services.seating import lobby
from games.waiting import actions as waiting
from games.wording.buttons import quoted
from games.wording.durations import parse_turn, require_unit, seconds_in
from games.wording.names import inert, isolated, shortened
from games.wording.start_times.reading import TypedStart, split_start
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.dispatch import require_allowed
from telegram_bot.handlers.game.looking import repost, show_again
from telegram_bot.handlers.personal.erasure import seated_answer
from telegram_bot.handlers.registry import Where, command, on_press
from telegram_bot.handlers.requests import Answer, Command, Press, Request
from telegram_bot.models import Priority
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.filling.topics import SecondTopic
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.markup import POPUP_LENGTH, escape, telegram_length
from telegram_bot.screens.seat.where import topic_label


@command("newgame", gettext_lazy("Open a lobby; add a turn length or start time: 5m, 20:00"))
def new_game(command: Command) -> None:
    turn, start = _turn_and_start(command.argument)
    if start is None:
        _require_no_game(command)
    elif planned := next((game for game in command.games_here if game.starts_at), None):
        # Its message may be days old, and /status shows a game that is on instead.
        command.reply(lobby.already_planned())
        repost(planned)
        return
    require_allowed(command)
    seats.new_game(command.group, command.topic, command, turn_seconds=turn, start=start)


def _turn_and_start(typed: str) -> tuple[int | None, TypedStart | None]:
    """Whatever can be read as a turn length alone is one, as `20h` is."""
    paces = {"": None, "live": LIVE_PACE, "slow": DEFAULT_TURN}
    paces |= {_("Live").casefold(): LIVE_PACE, _("Slow").casefold(): DEFAULT_TURN}

    def is_turn(words: str) -> bool:
        return words.casefold() in paces or seconds_in(words) is not None

    def turn(words: str) -> int | None:
        return paces[words.casefold()] if words.casefold() in paces else parse_turn(words)

    if is_turn(typed):
        return turn(typed), None
    require_unit(typed)
    for start, rest in split_start(typed):
        if is_turn(rest):
            return turn(rest), start
    text = _("I cannot read “%(text)s”. Try a turn length (5 min), a time (friday 20:00), or both.")
    raise Refused(text % {"text": inert(typed[:30])})


def _require_no_game(request: Request) -> None:
    if any(game.starts_at is None for game in request.games_here):
        raise Refused(_("A game is already on here. /status shows it."))


@on_press("again", most=2)
def play_again(press: Press) -> Answer:
    # Whoever asks second for another game wants the same one as whoever asked first.
    for loaded in lobby.open_lobbies(press.group, press.topic):
        arrival = waiting.join_or_wait(loaded, press.player, Seen.now(loaded))
        loaded.save()
        if arrival is not loaded:
            return Answer(_turned_away(press, loaded, arrival), alert=True)
        return seated_answer(press, _seated(loaded))
    _require_no_game(press)
    require_allowed(press)
    loaded = seats.new_game(press.group, press.topic, press, after=press.named_game)
    if not press.is_private:
        throttle.spend_post(press.chat.id, press.user.id, "again", instead="/newgame")
    if press.named_game:
        waiting.call_last_table(loaded, after=press.named_game)
    return seated_answer(press, _("A new lobby is open, and you are its host."))


@command("join", gettext_lazy("Join the lobby, or take your seat back"), menu=Where.GROUP)
def join_by_command(command: Command) -> None:
    loaded, player = command.loaded, command.player
    is_offered = seats.ask_for_offered_seat(loaded, player)
    arrival = loaded if is_offered else waiting.join_or_wait(loaded, player, Seen.now(loaded))
    if arrival is loaded:
        show_again(command)
    else:
        command.reply(escape(_turned_away(command, loaded, arrival)))


@on_press("join", "ready", most=3)
def join(press: Press) -> Answer:
    loaded, was_seated = press.loaded, press.seat is not None
    arrival = waiting.join_or_wait(loaded, press.player, press.seen)
    if arrival is not loaded:
        return Answer(_turned_away(press, loaded, arrival), alert=True)
    if was_seated:
        return Answer(_readiness(loaded))
    if press.player.reachable or press.player.wants_forgetting:
        return seated_answer(press, _seated(loaded))
    hint = _("Press %(button)s so that I can write to you, or use %(other)s later.")
    buttons = {"button": quoted("Get my role in private"), "other": quoted("My role")}
    return Answer(f"{_seated(loaded)} {hint % buttons}", alert=True)


def _seated(loaded: LoadedGame) -> str:
    return _("You are in. Players: %(count)d.") % {"count": len(loaded.seats)}


def _readiness(loaded: LoadedGame) -> str:
    if loaded.is_playing:
        return _("The roles are dealt.")
    if lobby.is_for_later(loaded):
        return _("You are ready. The game starts early only if everyone is.")
    return _("You are ready.")


def _turned_away(request: Request, missed: LoadedGame, to: LoadedGame | waiting.Queued) -> str:
    why = _("This game has already started.") if missed.is_playing else _("The table is full.")
    if isinstance(to, LoadedGame):
        text = _("You have a seat at another table, in the topic %(topic)s.")
        topic = isolated(inert(shortened(topic_label(game_facts(to)), 40)))
        return f"{why} {text % {'topic': topic}}"
    if to.needs_topic:
        queue([SecondTopic(missed.game.pk).to(place_of(missed.game)[0], Priority.STEP)])
    text = _("You are number %(place)d on the waiting list.") % {"place": to.place}
    if to.may_get_table:
        table = _("A second table can open once five are waiting: %(count)d so far.")
        text += " " + table % {"count": to.waiting}
    if request.player.reachable:
        then = _("I will tell you in private when there is a seat.")
    else:
        then = _("Start @%(bot)s in private, so that I can tell you of a seat.")
        then %= {"bot": identity.username}
    whole = f"{why} {text} {then}"
    return whole if telegram_length(whole) <= POPUP_LENGTH else f"{text} {then}"


@command("leave", gettext_lazy("Leave, and offer your seat to the group"), menu=Where.GROUP)
def leave_by_command(command: Command) -> None:
    loaded = command.loaded
    is_in_game = any(command.player.pk in (s.player_id, s.volunteer_id) for s in loaded.seats)
    if not is_in_game and waiting.leave_list(loaded, command.player.telegram_id):
        command.reply(_("You are off the waiting list."))
        return
    seats.leave(loaded, command.player)
    if not command.is_private:
        show_again(command)
    elif not loaded.is_solo:
        command.reply(_("You have left the game, and your seat is on offer."))


@on_press("leave")
def leave(press: Press) -> str:
    if not press.seat and waiting.leave_list(press.loaded, press.user.id):
        return _("You are off the waiting list.")
    seats.leave_lobby(press.loaded, press.seated_player, press.seen)
    return _("You have left the lobby.")


@command("begin", gettext_lazy("Deal the roles and start"), menu=Where.GROUP)
def begin(command: Command) -> None:
    seats.start(command.loaded, command, Seen.now(command.loaded))
    if not command.loaded.is_playing:
        show_again(command)


@on_press("start")
def start(press: Press) -> Answer:
    seats.start(press.loaded, press, press.seen)
    if not (press.seat or press.loaded.is_playing):
        return Answer(_("The game starts once its players are ready."), alert=True)
    return Answer(_readiness(press.loaded), alert=not press.loaded.is_playing)
