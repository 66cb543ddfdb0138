from collections.abc import Sequence
from datetime import time

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Group, Player
from games.models.people import Starters
from games.services.people.nights import DEFAULT_NIGHT, Night, hours_of, night_of, zone_named
from games.services.people.preferences import AS_THE_GROUP, NO_NIGHT, parse_night
from games.services.people.topics import topic_name
from games.wording.durations import DAY, HOUR, LONGEST_TURN, MINUTE, duration_text
from games.wording.lists import labelled, listed
from games.wording.names import LONGEST, shortened
from telegram_bot.client import identity
from telegram_bot.screens.languages import AS_TELEGRAM
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    in_rows,
    name_markup,
    paragraphs,
    ticked,
)

MOST_GROUPS = 8
COMMON_ZONES = {
    "America/Los_Angeles": gettext_lazy("Los Angeles"),
    "America/New_York": gettext_lazy("New York"),
    "America/Mexico_City": gettext_lazy("Mexico City"),
    "America/Sao_Paulo": gettext_lazy("São Paulo"),
    "Europe/Lisbon": gettext_lazy("Lisbon"),
    "Europe/London": gettext_lazy("London"),
    "Europe/Berlin": gettext_lazy("Berlin"),
    "Europe/Moscow": gettext_lazy("Moscow"),
    "Asia/Tehran": gettext_lazy("Tehran"),
    "Asia/Kolkata": gettext_lazy("Delhi"),
    "Asia/Shanghai": gettext_lazy("Beijing"),
    "Asia/Hong_Kong": gettext_lazy("Hong Kong"),
    "Asia/Taipei": gettext_lazy("Taipei"),
    "Asia/Singapore": gettext_lazy("Singapore"),
    "Australia/Sydney": gettext_lazy("Sydney"),
}
COMMON_NIGHTS = ("22-7", "23-8", "1-10")
COMMON_LIMITS = (10 * MINUTE, HOUR, 12 * HOUR, DAY, 3 * DAY)
TOPICS_OFFERED = 8
_GAME_EXAMPLES = ("open admins", "start host", "turn 1 day", "topics here")
# A button's label, and the line that says so.
_STARTERS = {
    Starters.PLAYERS: (gettext_lazy("Players start"), gettext_lazy("Starting: any player")),
    Starters.HOST: (
        gettext_lazy("The host starts"),
        gettext_lazy("Starting: the host or an admin"),
    ),
    Starters.ADMINS: (gettext_lazy("Admins start"), gettext_lazy("Starting: admins")),
}


def settings_screen(owner: Player | Group, playing_in: Sequence[Group] = ()) -> Screen:
    """A player is shown the night that they have in each group that they are `playing_in`."""
    if isinstance(owner, Player):
        heading, hours = _("Your settings"), _player_lines(owner, playing_in)
        label = ticked(_("“Your move” messages"), owner.notify)
        more = [button(label, "notify", value=int(not owner.notify))]
    else:
        heading, hours = _("This group's settings"), _group_lines(owner)
        sharing = owner.shares_replays
        more = [
            button(ticked(_("Links to replays"), sharing), "share", value=int(not sharing)),
            button(_("Lobbies and turns") + " ›", "settings", value="games"),
        ]
    about = _("At night nobody is reminded, and a slow game's steps wait for the morning.")
    typing = _("For other choices, send <code>%(zone)s</code> or <code>%(night)s</code>.") % {
        "zone": "/settings zone Tokyo",
        "night": "/settings night 23:30-7:00",
    }
    languages = (
        button(ticked(name, code == translation.get_language()), "language", value=code)
        for code, name in settings.LANGUAGES
    )
    undo = [button(_("Use Telegram's language"), "language", value=AS_TELEGRAM)]
    has_chosen = isinstance(owner, Player) and bool(owner.language)
    rows = [
        *in_rows(languages, 2),
        undo * has_chosen,
        *_zone_rows(owner),
        *_night_rows(owner),
        *in_rows(more, 1),
    ]
    return Screen(paragraphs([bold(heading), *hours], [about, typing]), rows)


def game_settings_screen(group: Group, here: int) -> Screen:
    """A page of a group's settings, asked for in the topic `here`."""
    typing = _("For another length, send <code>%(turn)s</code>.") % {"turn": "/settings turn 2h"}
    about = [_("A league's tables follow their organiser instead."), typing]
    openers = (
        button(ticked(label, only_admins == group.only_admins_open), "openers", value=value)
        for label, value, only_admins in (
            (_("Anyone opens"), "anyone", False),
            (_("Admins open"), "admins", True),
        )
    )
    starters = (
        button(ticked(label, who == group.starters), "starters", value=who)
        for who, (label, _line) in _STARTERS.items()
    )
    turns = [
        button(ticked(f"⏱ {duration_text(s)}", s == group.longest_turn), "turn", value=f"{s}s")
        for s in COMMON_LIMITS
    ]
    turns.append(button(ticked(_("Any length"), not group.longest_turn), "turn", value="off"))
    rows = [
        list(openers),
        *in_rows(starters, 2),
        *in_rows(turns, 2),
        *_topic_rows(group, here),
        [button("‹ " + _("Back"), "settings")],
    ]
    return Screen(paragraphs([bold(_("Lobbies and turns")), *_game_lines(group)], about), rows)


def _game_lines(group: Group) -> list[str]:
    longest = duration_text(group.longest_turn or LONGEST_TURN)
    lines = [
        _("Opening a lobby: admins") if group.only_admins_open else _("Opening a lobby: anyone"),
        str(_STARTERS[Starters(group.starters)][1]),
        _("Longest turn: %(length)s") % {"length": longest},
    ]
    if not group.is_forum:
        return lines
    names = listed(name_markup(_short_name(group, topic)) for topic in group.game_topics)
    return [*lines, _("Topics for games: %(topics)s") % {"topics": names or _("Every topic")}]


def _topic_rows(group: Group, here: int) -> list[list[Button]]:
    """Telegram lists no topics to a bot, so these are the ones that it has come across."""
    if not group.is_forum:
        return []
    newest = sorted(map(int, group.topic_names), reverse=True)[:TOPICS_OFFERED]
    buttons = [button(ticked(_("Every topic"), not group.game_topics), "topics", value="all")]
    for topic in sorted({0, here, *group.game_topics, *newest}):
        is_on = topic in group.game_topics
        label = ticked(f"# {_short_name(group, topic)}", is_on)
        buttons.append(button(label, "topics", value=f"{'remove' if is_on else 'add'}-{topic}"))
    return in_rows(buttons, 2)


def _short_name(group: Group, topic: int) -> str:
    return shortened(topic_name(group, topic), LONGEST)


def typed_settings_screen(group: Group) -> Screen:
    """For an admin whose presses the bot could not recognise."""
    why = _("Telegram hides anonymous admins from me, so buttons cannot know you. Type instead:")
    examples = ("zone Tokyo", "night 23-8", "language de", "replays off", *_GAME_EXAMPLES)
    sharing = _("Links to replays: on") if group.shares_replays else _("Links to replays: off")
    return Screen(
        paragraphs(
            [bold(_("This group's settings")), *_group_lines(group), sharing],
            _game_lines(group),
            [why, *(f"<code>/settings@{identity.username} {each}</code>" for each in examples)],
        )
    )


def _group_lines(group: Group) -> list[str]:
    if not group.time_zone:
        return [_("Time zone: not set, so there is no night")]
    return [_zone_line(group), _night_line(night_of(None, group))]


def _player_lines(player: Player, playing_in: Sequence[Group]) -> list[str]:
    hours = hours_of(player)
    if player.time_zone and hours:
        return [_zone_line(player), _night_line(night_of(player, None))]
    lines = [_zone_line(player) if player.time_zone else _("Time zone: as each group has set it")]
    if hours == NO_NIGHT:
        return [*lines, _night_line(None)]
    if hours:
        text = _("Night: %(hours)s, but none in a group that has no time zone")
        lines.append(text % {"hours": _span(*hours)})
    else:
        lines.append(_("Night: as each group has set it"))
    return lines + [_night_in(group, player) for group in playing_in]


def _zone_line(owner: Player | Group) -> str:
    local = timezone.now().astimezone(zone_named(owner.time_zone))
    now = {"zone": owner.time_zone, "time": f"{local:%H:%M}"}
    return _("Time zone: %(zone)s, where it is now %(time)s") % now


def _night_line(night: Night | None) -> str:
    if night is None:
        return _("Night: none")
    return _("Night: %(hours)s") % {"hours": _span(night.starts, night.ends)}


def _night_in(group: Group, player: Player) -> str:
    night = night_of(player, group)
    hours = f"{_span(night.starts, night.ends)} ({night.zone})" if night else _("No night")
    return labelled(f"• {name_markup(group.title)}", hours)


def _span(starts: time, ends: time) -> str:
    return f"{starts:%H:%M}–{ends:%H:%M}"


def _zone_rows(owner: Player | Group) -> list[list[Button]]:
    zones = (
        button(ticked(city, zone == owner.time_zone), "zone", value=zone)
        for zone, city in COMMON_ZONES.items()
    )
    rows = in_rows(zones, 3)
    if isinstance(owner, Player) and owner.time_zone:
        rows.append([button(_("Use each group's time zone"), "zone", value=AS_THE_GROUP)])
    return rows


def _night_rows(owner: Player | Group) -> list[list[Button]]:
    chosen = hours_of(owner)
    if isinstance(owner, Group) and owner.time_zone:
        chosen = chosen or DEFAULT_NIGHT
    nights = [
        button(ticked(f"🌙 {hours}", parse_night(hours) == chosen), "night", value=hours)
        for hours in COMMON_NIGHTS
    ]
    nights.append(button(ticked(_("No night"), chosen == NO_NIGHT), "night", value="off"))
    if isinstance(owner, Player) and chosen:
        nights.append(button(_("Use each group's night"), "night", value=AS_THE_GROUP))
    return in_rows(nights, 2)
