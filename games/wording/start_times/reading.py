"""Finding a day and a time among words, in any of the bot's languages."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.refused import Refused

_WEEKDAYS = (
    "monday mon montag mo lunes lun segunda понедельник пн دوشنبه 周一",
    "tuesday tues tue dienstag di martes mar terça terca ter вторник вт سهشنبه 周二",
    "wednesday wed mittwoch mi miércoles miercoles mié mie quarta qua среда среду ср چهارشنبه 周三",
    "thursday thurs thur thu donnerstag do jueves jue quinta qui четверг чт پنجشنبه 周四",
    "friday fri freitag fr viernes vie sexta sex пятница пятницу пт جمعه 周五",
    "saturday sat samstag sonnabend sa sábado sabado sáb sab суббота субботу сб شنبه 周六",
    "sunday sun sonntag so domingo dom воскресенье вс یکشنبه 周日 周天",
)
_DAYS_AHEAD = (
    "today heute hoy hoje сегодня امروز 今天",
    "tomorrow tmrw morgen mañana manana amanhã amanha завтра فردا 明天",
    "übermorgen pasadomañana depoisdeamanhã послезавтра پسفردا 后天",
)
_HALVES = (
    "am morning morgens früh vormittags manhã manha madrugada утра صبح 上午 早上",
    "pm afternoon nachmittag nachmittags tarde عصر بعدازظهر 下午",
    "night evening abend abends noche noite вечера вечером شب 晚上",
)
MORNING, AFTERNOON, EVENING = range(3)
_NEXT = "next próxima proxima próximo proximo"
_FILLERS = f"at on this o'clock um uhr el este esta na no nesta neste à às ao на в во {_NEXT}"
# Brazilians write 20:30 as 20h30. Elsewhere, or beside another time, that is a turn length.
_HOUR_AFTER_A_PORTUGUESE_DAY = (
    r"^(?!.*\d(?:[:.]\d\d| ?[ap]\.?m))"
    r"(.*\b(?:hoje|\w*amanh[ãa]|segunda|ter[çc]a|quarta|quinta|sexta|s[áa]bado|domingo"
    r"|ter|qua|qui|sex|s[áa]b|dom)[.,]? \d\d?)"
)
_TRADITIONAL_TO_SIMPLIFIED = str.maketrans("週禮後點鐘", "周礼后点钟")
# Spellings that the word lists above know in one form, in order.
_REWRITES = {
    r"\u200c|(?<=یک) (?=شنبه)|(?<=دو|سه) (?=شنبه)|(?<=پنج) (?=شنبه)|(?<=چهار) (?=شنبه)": "",
    r"(?<=pasado) (?=mañana)|(?<=پس) (?=فردا)": "",
    r"\bروز (?=\w*شنبه|جمعه)": " ",
    r"بعد ?از ?ظهر": " pm ",
    r"\bam (?=\w+(tag|woch|abend)\b)|\ba las? |\bde la (?=tarde|noche)|\bin the ": " ",
    r"\bde la mañana\b|(?<![a-z])a\.m\.?": " am ",
    r"(?<![a-z])p\.m\.?|(?<=:\d\d) дня\b": " pm ",
    r"[- ]feira\b": "",
    r"(?<!\d)(?<!\d )\bseg\b": "segunda",
    r"\bdepois de amanh[ãa]\b": "depoisdeamanhã",
    r"\b[àa]s (\d\d?)[h:](\d\d)\b": r" \1:\2",
    r"\b[àa]s (\d\d?)(?: ?(?:horas|hs?))?\b(?![:.]\d)": r" \1:00",
    r"\b(\d\d?) ?(?:horas|h)(?= da )": r"\1:00",
    rf"{_HOUR_AFTER_A_PORTUGUESE_DAY}h(\d\d)\b": r"\1:\2",
    rf"{_HOUR_AFTER_A_PORTUGUESE_DAY}hs?\b": r"\1:00",
    r"\b(d[ae]|a) (?=manh[ãa]|madrugada|tarde|noite)": " ",
    r"\btonight\b|\besta no(che|ite)\b|امشب|今晚": " today night ",
    r"\b(12 ?)?(noon|midday|meio[- ]dia)\b": " 12 pm ",
    r"\b(12 ?)?(midnight|meia[- ]noite)\b": " 12 night ",
    r"明晚": " tomorrow night ",
    r"星期|礼拜": "周",
    r"点半": ":30 ",
    r"点(?=\d\d?分?(\s|$))": ":",
    r"(?<=:\d\d) ?(h|分)(?!\w)|点钟?|(?<!\d )ساعت(?= \d)|[,،](?!\d)": " ",
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_CLOCK = re.compile(r"(\d\d?)(?:[:.]([0-5]\d))?")


class TypedStart(NamedTuple):
    hour: int
    minute: int
    # One of _HALVES, or None if it may be either.
    half: int | None
    # At most one of these three.
    weekday: int | None
    days_ahead: int | None
    day: date | None
    # As in “next Friday”, which on a Friday is a week on.
    is_not_today: bool = False


def split_start(typed: str) -> list[tuple[TypedStart, str]]:
    """Each way to read this as a start time and something else, which may be a turn length."""
    text = plain = _plain(typed)
    for pattern, instead in _REWRITES.items():
        text = re.sub(pattern, instead, text)
    day = None
    if found := _DATE.search(text):
        with suppress(ValueError):
            day, text = date.fromisoformat(found[0]), text.replace(found[0], " ", 1)
    weekday, text = _take(_WEEKDAYS, text)
    days_ahead, text = _take(_DAYS_AHEAD, text)
    half, text = _take(_HALVES, text)
    words = re.sub(_any_of(_FILLERS), " ", text).split()
    days_named = sum(each is not None for each in (weekday, days_ahead, day))
    is_next = bool(re.search(_any_of(_NEXT), text))
    readings = []
    for word, rest in ((words[0], words[1:]), (words[-1], words[:-1])) if words else ():
        if not (clock := _CLOCK.fullmatch(word)) or days_named > 1:
            continue
        hour, minute = int(clock[1]), int(clock[2] or 0)
        # A number with nothing to mark it as a time is a turn length that lacks its unit.
        is_marked = clock[2] or words != plain.split()
        if is_marked and (hour, minute) <= (24, 0) and not (half == MORNING and hour > 12):
            its_half = MORNING if half is None and word.startswith("0") else half
            start = TypedStart(hour, minute, its_half, weekday, days_ahead, day, is_next)
            readings.append((start, " ".join(rest)))
    if not readings and days_named == 1:
        raise Refused(_("At what time? Add one such as 20:00 or 8pm."))
    return readings


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed[:80]).casefold().replace("ي", "ی").replace("ك", "ک")
    text = text.translate(_TRADITIONAL_TO_SIMPLIFIED)
    return "".join(str(unicodedata.decimal(each, each)) for each in text).replace("٫", ".")


def _take(meanings: tuple[str, ...], text: str) -> tuple[int | None, str]:
    """The place of the first of these lists that has a word in the text, and the text without."""
    for number, words in enumerate(meanings):
        rest, count = re.subn(_any_of(words), " ", text, count=1)
        if count:
            return number, rest
    return None, text


def _any_of(words: str) -> str:
    """As whole words, though digits and Chinese need no space beside them."""
    letter = r"[^\W\d\u4e00-\u9fff]"
    spelt = (rf"(?<!{letter}){w}(?!{letter})\.?" if w < "\u4e00" else w for w in words.split())
    return "|".join(spelt)
