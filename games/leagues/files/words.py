"""A sheet's words for roles, sides, endings and months, in every language that we have."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.utils import dates, translation

from games.rules.board import Ending
from games.rules.roles import ROLES, Side
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name

WON, LOST = "won", "lost"

_Meaning = TypeVar("_Meaning")
_ALSO_SIDES = {
    Side.GOOD: "blue, resistance, Gute, die Guten, bueno, buenos, el bien, o bem, bom, bons, "
    "resistência, мирный, 正义, 正義",
    Side.EVIL: "bad, red, spy, spies, die Bösen, malo, malos, el mal, o mal, mau, maus, "
    "espião, espiões, злой, 邪恶, 邪惡",
}
_ALSO_ROLES = {"servant": "Loyal Servant of Arthur, loyal", "minion": "Minion of Mordred"}
# Not the Persian yes and no: its no is also its word for Good.
_OWN_RESULTS = {
    WON: "won, win, winner, w, yes, y, true, 1, x, ✓, ✔, gewonnen, Sieg, ja, wahr, ganó, victoria, "
    "sí, ganhou, venceu, vitória, sim, برد, برنده, победа, выиграл, выиграла, да, "
    "胜, 赢, 胜利, 是, 勝, 贏, 勝利",
    LOST: "lost, loss, lose, loser, l, no, n, false, 0, verloren, Niederlage, nein, falsch, "
    "perdió, derrota, perdeu, não, باخت, بازنده, поражение, проиграл, проиграла, нет, "
    "负, 输, 失败, 否, 負, 輸, 敗, 失敗",
}
_ALSO_ENDINGS = {
    Ending.THREE_SUCCESSES: "3 successes",
    Ending.ASSASSIN_MISSED: "Merlin survived",
    Ending.ASSASSIN_HIT: "Merlin killed, Merlin assassinated, Merlin found, assassinated",
    Ending.THREE_FAILS: "3 fails, 3 quests failed",
    Ending.FIVE_REJECTIONS: "5 rejections",
}
_TOTALS = (
    "total, totals, subtotal, sum, average, Summe, Gesamt, suma, جمع, مجموع, итого, всего, сумма, "
    "soma, média, 合计, 总计, 合計, 總計"
)
_BESIDE_A_TOTAL = re.compile(r"\b(\d+|grand|points|players|games)\b")
# Persian is often typed with the Arabic forms of two letters.
_ONE_FORM = str.maketrans("يك", "یک", "\u200c")


@lru_cache(maxsize=2**14)
def bare(text: str) -> str:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_ONE_FORM))
    unmarked = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", unmarked)) or text


def in_every_language(
    spell: Callable[[], Iterable[tuple[object, _Meaning]]],
) -> dict[str, _Meaning]:
    """`spell` gives words, each with its meaning. The first meaning of a word holds."""
    meanings: dict[str, _Meaning] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for word, meaning in spell():
                meanings.setdefault(bare(str(word)), meaning)
    return meanings


@cache
def role_words() -> dict[str, str]:
    """To a role's key, or a side."""
    names = in_every_language(lambda: ((role_name(key), key) for key in ROLES))
    return _listed(_ALSO_ROLES) | {bare(key): key for key in ROLES} | names | _side_words()


@cache
def winner_words() -> dict[str, str]:
    """To the side that won, or to whether this player did."""
    wins = in_every_language(lambda: ((words, side) for side, words in WINNERS.items()))
    return _listed(_OWN_RESULTS) | wins | _side_words()


@cache
def ending_words() -> dict[str, str]:
    told = in_every_language(lambda: ((words, ending) for ending, words in ENDINGS.items()))
    return _listed(_ALSO_ENDINGS) | {bare(ending): ending for ending in Ending} | told


@cache
def month_words() -> dict[str, int]:
    forms = (dates.MONTHS, dates.MONTHS_ALT, dates.MONTHS_3, dates.MONTHS_AP)
    return in_every_language(
        lambda: ((name, number) for form in forms for number, name in form.items())
    )


def is_total(name: str) -> bool:
    return _BESIDE_A_TOTAL.sub("", bare(name)).strip() in _total_words()


@cache
def _total_words() -> set[str]:
    return set(map(bare, _TOTALS.split(", ")))


def _side_words() -> dict[str, str]:
    names = in_every_language(lambda: ((name, side) for side, name in SIDE_NAMES.items()))
    return {**_listed(_ALSO_SIDES), **names}


def _listed(lists: Mapping[Any, str]) -> dict[str, str]:
    return {bare(word): meaning for meaning, words in lists.items() for word in words.split(", ")}
