"""One reminder a step for each awaited player: in private, or else by mention, never at night."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import SECRET_PHASES, Phase
from games.services import clock
from telegram_bot.models import Delivery, Priority, Telling
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.private import private_call
from telegram_bot.outbox.messages.steps import game_and_telling
from telegram_bot.outbox.queuing import Call, message_kind, queue, sending
from telegram_bot.outbox.queuing import delivery as new_delivery
from telegram_bot.screens.game.prompts import prompt_screen
from telegram_bot.screens.game.secrets import own_view
from telegram_bot.screens.game.step import clock_line, mentions, step_title
from telegram_bot.screens.languages import group_language
from telegram_bot.screens.markup import Screen, paragraphs

# Telegram is only known to notify this many mentions in one message.
MENTIONS_THAT_NOTIFY = 5
# A mention goes just after the private reminders, by when we know whom they failed to reach.
MENTION_LAG = timedelta(seconds=2)
_WHOLE_TABLE = "table"


@message_kind("reminder")
def reminder(delivery: Delivery) -> Call | None:
    def draw(loaded: LoadedGame, seat: Seat, telling: Telling) -> Screen | None:
        if (
            not _is_wanted(delivery, loaded, telling, seat.pk)
            or seat.player.reachable is False
            or seat.is_given_up
            or not own_view(loaded, seat).awaited
            or _put_off_until_morning(delivery, loaded, seat)
        ):
            return None
        reminded.append(seat.pk)
        return prompt_screen(loaded, seat, telling.message_id, reminder=True)

    reminded: list[object] = []
    call = private_call(delivery, draw)
    return call and replace(call, done=lambda _message: _record(delivery, reminded))


@message_kind("mention")
def group_mention(delivery: Delivery) -> Call | None:
    loaded, telling = game_and_telling(delivery)
    if not _is_wanted(delivery, loaded, telling, _WHOLE_TABLE):
        return None
    board, now = loaded.view().board, timezone.now()
    # Never a look at who has played, or who the assassin is: even sending nothing would tell.
    seats = [seat for seat in loaded.people if seat.position in board.might_be_awaited]
    times: Mapping[Seat | None, datetime]
    if board.phase in SECRET_PHASES:
        times = {None: _mention_time(loaded, None, now)}
    else:
        times = {
            seat: _mention_time(loaded, seat, now)
            for seat in seats
            if telling.reminded.get(str(seat.pk)) != board.step and not seat.is_given_up
        }
    out_of_reach = [seat for seat in seats if seat.player.reachable is False]
    reminded: list[object] = []
    named = [seat for seat in out_of_reach if seat in times and times[seat] <= now]
    if named:
        reminded += [seat.pk for seat in named[:MENTIONS_THAT_NOTIFY]]
    elif None in times and times[None] <= now and (out_of_reach or board.phase is Phase.ASSASSIN):
        named, reminded = [loaded.seats[position] for position in board.team], [_WHOLE_TABLE]
    later = [at for at in times.values() if at > now] + [now] * (len(named) > MENTIONS_THAT_NOTIFY)

    def done(_message: object = None) -> None:
        _record(delivery, reminded)
        if later:
            _queue_again(delivery, min(later))

    if not reminded:
        done()
        return None
    chat_id, topic = place_of(loaded.game)
    screen = _mention_screen(loaded, named[:MENTIONS_THAT_NOTIFY], now)
    silent = clock.anyone_sleeps(loaded, now)
    return Call(sending(chat_id, screen, topic=topic, silent=silent), done)


def _mention_time(loaded: LoadedGame, seat: Seat | None, now: datetime) -> datetime:
    due = max(now, clock.reminder_time(loaded, seat) + MENTION_LAG)
    night = clock.night_at(loaded, seat)
    return night.after_waking(due, timedelta()) if night else due


def _mention_screen(loaded: LoadedGame, named: list[Seat], now: datetime) -> Screen:
    assert loaded.game.group is not None
    with translation.override(group_language(loaded.game.group)):
        names = mentions(loaded, named, now)
        texts = {
            Phase.QUEST: _("Reminder for the team: %(names)s"),
            Phase.ASSASSIN: _("Reminder for the assassin"),
        }
        text = texts.get(loaded.board.phase, _("Reminder for %(names)s")) % {"names": names}
        lines = ["⏰ " + text, step_title(loaded.board), clock_line(loaded, loaded.game.deadline)]
    return Screen(paragraphs(lines))


def _is_wanted(delivery: Delivery, loaded: LoadedGame, telling: Telling, who: object) -> bool:
    step = delivery.payload["step"]
    is_running = loaded.step == step and loaded.game.deadline is not None
    return is_running and telling.reminded.get(str(who)) != step


def _put_off_until_morning(delivery: Delivery, loaded: LoadedGame, seat: Seat) -> bool:
    night, now = clock.night_at(loaded, seat), timezone.now()
    if night is None or not night.covers(now):
        return False
    _queue_again(delivery, night.after_waking(now, timedelta(minutes=1)))
    return True


def _queue_again(delivery: Delivery, due_at: datetime) -> None:
    key, about = delivery.key.partition(":")[2], delivery.payload
    again = new_delivery(
        delivery.kind, delivery.chat_id, Priority.SPARE, key=key, due_at=due_at, **about
    )
    queue([again])


def _record(delivery: Delivery, reminded: list[object]) -> None:
    if not reminded:
        return
    telling = Telling.objects.select_for_update().get(pk=delivery.payload["game"])
    telling.reminded.update(dict.fromkeys(map(str, reminded), delivery.payload["step"]))
    telling.save(update_fields=["reminded"])
