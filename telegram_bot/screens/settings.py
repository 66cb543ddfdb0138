from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Group, Player
from games.preferences import NO_NIGHT, parse_night
from games.sleep import DEFAULT_NIGHT, zone_named
from telegram_bot.screens.markup import Screen, bold, button, in_rows, paragraphs, ticked

COMMON_ZONES = {
    "America/Los_Angeles": gettext_lazy("Los Angeles"),
    "America/New_York": gettext_lazy("New York"),
    "America/Mexico_City": gettext_lazy("Mexico City"),
    "America/Sao_Paulo": gettext_lazy("São Paulo"),
    "Europe/London": gettext_lazy("London"),
    "Europe/Berlin": gettext_lazy("Berlin"),
    "Europe/Moscow": gettext_lazy("Moscow"),
    "Asia/Tehran": gettext_lazy("Tehran"),
    "Asia/Kolkata": gettext_lazy("Delhi"),
    "Asia/Shanghai": gettext_lazy("Beijing"),
    "Asia/Singapore": gettext_lazy("Singapore"),
    "Australia/Sydney": gettext_lazy("Sydney"),
}
COMMON_NIGHTS = ("22-7", "23-8", "1-10")


def settings_screen(owner: Player | Group) -> Screen:
    night = DEFAULT_NIGHT
    if owner.night_starts is not None and owner.night_ends is not None:
        night = (owner.night_starts, owner.night_ends)
    if isinstance(owner, Player):
        heading, unset = _("Your settings"), _("Time zone: as each group has set it")
        switch = button(
            ticked(_("“Your move” messages"), owner.notify), "notify", value=int(not owner.notify)
        )
    else:
        heading, unset = _("This group's settings"), _("Time zone: not set, so there is no night")
        sharing = owner.shares_replays
        switch = button(ticked(_("Links to replays"), sharing), "share", value=int(not sharing))
    lines = [bold(heading), unset]
    if owner.time_zone:
        local = timezone.now().astimezone(zone_named(owner.time_zone))
        now = {"zone": owner.time_zone, "time": f"{local:%H:%M}"}
        lines[1] = _("Time zone: %(zone)s, where it is now %(time)s") % now
    if night[0] == night[1]:
        lines.append(_("Night: none"))
    elif owner.time_zone or owner.night_starts is not None:
        lines.append(_("Night: %(hours)s") % {"hours": f"{night[0]:%H:%M}–{night[1]:%H:%M}"})
    about = _("At night nobody is reminded, and a slow game's steps wait for the morning.")
    typing = _("For other choices, send <code>%(zone)s</code> or <code>%(night)s</code>.") % {
        "zone": "/settings zone Tokyo",
        "night": "/settings night 23:30-7:00",
    }
    languages = (
        button(ticked(name, code == translation.get_language()), "language", value=code)
        for code, name in settings.LANGUAGES
    )
    zones = (
        button(
            ticked(city, zone == owner.time_zone),
            "zone",
            value=zone,
        )
        for zone, city in COMMON_ZONES.items()
    )
    nights = [
        button(ticked(f"🌙 {hours}", parse_night(hours) == night), "night", value=hours)
        for hours in COMMON_NIGHTS
    ]
    nights.append(button(ticked(_("No night"), night == NO_NIGHT), "night", value="off"))
    rows = [*in_rows(languages, 3), *in_rows(zones, 3), *in_rows(nights, 2), [switch]]
    return Screen(paragraphs(lines, [about, typing]), rows)
