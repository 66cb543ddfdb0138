"""Lengths of time as people type and read them."""

import re
import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refused import Refused
from games.wording.names import inert

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST_TURN, LONGEST_TURN = 10, 7 * DAY

# Every language that the bot speaks is understood in every chat.
_SPELLINGS = {
    1: "s sec secs second seconds sek sekunde sekunden seg segundo segundos "
    "с сек секунда секунды секунд ثانیه 秒 秒钟 秒鐘",
    MINUTE: "m min mins minute minutes minuten minuto minutos "
    "м мин минута минуту минуты минут دقیقه 分 分钟 分鐘",
    HOUR: "h hr hrs hour hours std stunde stunden hora horas "
    "ч час часа часов ساعت 时 小时 个小时 時 小時 個小時",
    DAY: "d day days tag tage día días dia dias д дн день дня дней روز 天",
    7 * DAY: "w wk wks week weeks woche wochen semana semanas "
    "нед неделя неделю недели недель هفته 周 週 星期",
    30 * DAY: "mo month months monat monate mes mês meses мес месяц месяца месяцев ماه 个月 個月",
    365 * DAY: "y yr year years jahr jahre año años ano anos год года лет سال 年",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_PART = r"(\d+(?:[.,]\d{1,2})?|\.\d{1,2})[\s-]*([^\W\d]+)\.?(?:[\s,+]|(?:and|e)\b)*"


def seconds_in(typed: str) -> int | None:
    """Of `90s`, `5 min`, `2H`, `1h30m`, `1h30`, `1,5 hours` or `a day`. None for anything else."""
    text = re.sub(r"^(an?|one|uma?) ", "1 ", _plain(typed))
    text = re.sub(r"(?<=h)(\s*\d\d)$", r"\1m", text)
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART})+", text) else []
    if not parts or any(unit not in _UNITS for _number, unit in parts):
        return None
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in parts))


def require_unit(typed: str) -> None:
    if (text := _plain(typed)).isdecimal():
        raise Refused(
            _("%(number)s what? Add a unit, as in %(number)sm or %(number)sh.")
            % {"number": inert(text)}
        )


def parse_turn(typed: str) -> int:
    require_unit(typed)
    if (seconds := seconds_in(typed)) is None:
        raise Refused(
            _("I cannot read “%(text)s” as a turn length. Try 90s, 5 min, 1h30m or 1 day.")
            % {"text": inert(typed[:30])}
        )
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refused(_("A turn can last from 10 seconds to 7 days."))
    return seconds


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed[:60]).casefold().strip()


def duration_text(seconds: int) -> str:
    days, seconds = divmod(seconds, DAY)
    hours, seconds = divmod(seconds, HOUR)
    minutes, seconds = divmod(seconds, MINUTE)
    parts = (
        (days, ngettext("%(count)d day", "%(count)d days", days)),
        (hours, ngettext("%(count)d hour", "%(count)d hours", hours)),
        (minutes, ngettext("%(count)d minute", "%(count)d minutes", minutes)),
        (seconds, ngettext("%(count)d second", "%(count)d seconds", seconds)),
    )
    return " ".join(text % {"count": count} for count, text in parts if count)
