"""What just happened, and which seats are on offer."""

from collections.abc import Sequence
from typing import assert_never

from django.utils.translation import gettext as _

from games.models import Notice, NoticeKind, Seat, Vacancy
from games.models.loaded_game import LoadedGame
from games.rules import board as events
from games.wording.names import seat_name
from games.wording.outcomes import event_lines
from telegram_bot.screens.markup import name_markup, naming

# After a long silence, /history has the rest.
MOST_EVENTS = 4
MOST_NOTICES = 4


def news_lines(
    loaded: LoadedGame, happened: Sequence[events.Event], notices: Sequence[Notice]
) -> list[str]:
    names, lines = naming(loaded.seats), []
    for event in happened[-MOST_EVENTS:]:
        headline, *details = event_lines(event, names)
        lines += [f"{event_sign(event)} {headline}", *details]
    told = (_notice_line(loaded, notice) for notice in notices[-MOST_NOTICES:])
    return lines + list(dict.fromkeys(told))


def event_sign(event: events.Event) -> str:
    match event:
        case events.Voted():
            return "👍" if event.approved else "👎"
        case events.QuestPlayed():
            return "✅" if event.succeeded else "❌"
        case events.LadyUsed():
            return "🌊"
        case events.ExcaliburUsed():
            return "⚔️"
        case events.Assassinated():
            return "🗡"
        case events.LeadPassed() | events.DutyLapsed():
            return "⏱"
        case events.LancelotDrawn() | events.Revealed():
            return "🎭"
        case _:
            assert_never(event)


def vacancy_lines(loaded: LoadedGame) -> list[str]:
    texts = {
        Vacancy.LEFT: _("%(name)s has left. Anyone outside the game may take the seat."),
        Vacancy.KICKED: _("%(name)s was removed. Anyone outside the game may take the seat."),
        Vacancy.ABSENT: _(
            "%(name)s keeps missing turns. Anyone outside the game may take the seat."
        ),
    }
    volunteering = _("%(volunteer)s offers to replace %(name)s. Another player must accept.")
    lines = []
    for seat in [] if loaded.is_solo else loaded.seats:
        names = {
            "name": name_markup(seat.name),
            "volunteer": name_markup(volunteer_name(loaded, seat)),
        }
        if seat.vacancy:
            text = volunteering if seat.volunteer_id else texts[Vacancy(seat.vacancy)]
            lines.append(f"🪑 {text % names}")
        elif seat.thrown_out:
            text = (
                _("%(name)s was removed from the group, and must send me /start to play on.")
                if seat.player.reachable is False
                else _("%(name)s was removed from the group, and plays on in private with me.")
            )
            lines.append(f"🪑 {text % names}")
    return lines


def volunteer_name(loaded: LoadedGame, seat: Seat) -> str:
    if (player := seat.volunteer) is None:
        return ""
    taken = [stint.name for stint in loaded.stints if stint.player != player]
    return seat_name(player, taken)


def _notice_line(loaded: LoadedGame, notice: Notice) -> str:
    texts = {
        NoticeKind.EXTENDED: "⏱ " + _("The deadline was extended."),
        NoticeKind.RESUMED: "▶️ " + _("The game goes on."),
        NoticeKind.RETURNED: "🪑 " + _("%(name)s is back."),
        NoticeKind.SUBSTITUTED: "🪑 " + _("%(name)s takes over from %(former)s."),
    }
    holders = [name_markup(seat.name) for seat in loaded.stints if seat.position == notice.position]
    former, name = ["", "", *holders][-2:]
    return texts.get(NoticeKind(notice.kind), "") % {"name": name, "former": former}
