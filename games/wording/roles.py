from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules.roles import Side
from games.wording.lists import listed

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class RoleText(NamedTuple):
    name: "StrPromise"
    # What the card does besides seeing others, which the role table tells. It may be empty.
    power: "StrPromise | str"
    # What its holder should do with it.
    advice: "StrPromise"


ROLE_TEXTS = {
    "merlin": RoleText(
        _("Merlin"),
        "",
        _("Steer Good gently: if the assassin names you at the end, Evil wins."),
    ),
    "percival": RoleText(
        _("Percival"),
        "",
        _("Work out whom to trust, follow their hints, and draw the assassin's eye to yourself."),
    ),
    "lover": RoleText(
        _("Lover"),
        "",
        _("Trust each other, but hide it: if the assassin names you both, Evil wins."),
    ),
    "good_lancelot": RoleText(
        _("Good Lancelot"),
        _("Starts Good. A card drawn before each of quests 3 to 5 may swap the Lancelots' sides."),
        _("A card drawn later may turn you. You win with the side that you end on."),
    ),
    "guinevere": RoleText(
        _("Guinevere"),
        "",
        _("One of the two you see is always Evil. Watch how they vote."),
    ),
    "cleric": RoleText(
        _("Cleric"),
        _("After the first quest, learns which side its leader appears to be on."),
        _("After the first quest you will learn which side its leader appears to be on."),
    ),
    "troublemaker": RoleText(
        _("Troublemaker"),
        _("Good, but appears Evil to every loyalty check."),
        _("Every loyalty check shows you as Evil, so earn trust by your votes."),
    ),
    "servant": RoleText(
        _("Loyal Servant"),
        "",
        _("Watch the votes and the quests to find out whom you can trust."),
    ),
    "assassin": RoleText(
        _("Assassin"),
        _("Makes Evil's final guess."),
        _("Get onto teams, and watch for the player who knows too much."),
    ),
    "morgana": RoleText(
        _("Morgana"),
        _("Looks like Merlin to Percival."),
        _("To Percival you look like Merlin. Act the part."),
    ),
    "mordred": RoleText(
        _("Mordred"),
        _("Merlin does not see him."),
        _("Merlin cannot see you, so nobody on the Good side knows what you are."),
    ),
    "oberon": RoleText(
        _("Oberon"),
        _("Evil does not see him."),
        _("You do not know your allies, and they do not know you."),
    ),
    "oberoff": RoleText(
        _("Oberoff"),
        "",
        _("You do not know your allies, but they may know you."),
    ),
    "evil_lancelot": RoleText(
        _("Evil Lancelot"),
        _("Starts Evil, and may swap sides later."),
        _("A card drawn later may turn you. You win with the side that you end on."),
    ),
    "trickster": RoleText(
        _("Trickster"),
        _("Appears Good to every loyalty check."),
        _("Every loyalty check shows you as Good, so invite one."),
    ),
    "lunatic": RoleText(
        _("Lunatic"),
        _("Must play Fail on every quest."),
        _("You always play Fail, so choose your quests with care."),
    ),
    "brute": RoleText(
        _("Brute"),
        _("Can play Fail only on the first three quests."),
        _("You can play Fail only on the first three quests, so strike early."),
    ),
    "revealer": RoleText(
        _("Revealer"),
        _("Is shown to all after the second failed quest."),
        _("After the second failed quest everyone learns what you are."),
    ),
    "wraith": RoleText(
        _("Wraith"),
        _("Is hidden from everyone."),
        _("Nobody knows what you are, and you do not know your allies."),
    ),
    "minion": RoleText(
        _("Minion"),
        "",
        _("Look trustworthy, get onto teams, and choose when to play Fail."),
    ),
}
SIDE_NAMES = {Side.GOOD: _("Good"), Side.EVIL: _("Evil")}
SIDE_GOALS = {
    Side.GOOD: _("You want three quests to succeed."),
    Side.EVIL: _("You want three quests to fail."),
}


def role_name(key: str) -> str:
    return str(ROLE_TEXTS[key].name)


def deck_text(deck: Iterable[str]) -> str:
    return listed(
        role_name(key) if count == 1 else f"{role_name(key)} ×{count}"
        for key, count in Counter(deck).items()
    )
