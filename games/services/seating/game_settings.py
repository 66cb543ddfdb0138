"""What a group's admins choose for its games, as they press or type it.

permissions.py holds everyone to it.
"""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _

from games.models import Group, Status
from games.models.loaded_game import LoadedGame
from games.models.people import Starters
from games.models.setup import LIVE_SECONDS
from games.refused import Refused
from games.services.seating.permissions import within_limit
from games.wording.durations import duration_text, parse_turn

MOST_GAME_TOPICS = 20
# The Live pace must always fit.
SHORTEST_LIMIT = max(LIVE_SECONDS.values())
_ANYONE = re.compile(r"any(one|body)?|every(one|body)|all|members?|players?")
_ADMINS = re.compile(r"admin(istrator)?s?")
_NO_LIMIT = re.compile(r"off|no|none|any|no limit|unlimited")
_TOPIC_CHANGE = re.compile(r"(here|add|remove)(?:-(\d{1,10})| here)?", re.ASCII)


def set_openers(group: Group, typed: str) -> None:
    word = _plain(typed)
    if not (_ANYONE.fullmatch(word) or _ADMINS.fullmatch(word)):
        raise _try("open", "anyone", "admins")
    group.only_admins_open = bool(_ADMINS.fullmatch(word))


def set_starters(group: Group, typed: str, *, admin_ids: Collection[int]) -> None:
    """`admin_ids` are of players. A start time that another has set no longer starts a game."""
    word = _plain(typed)
    if _ANYONE.fullmatch(word):
        group.starters = Starters.PLAYERS
    elif _ADMINS.fullmatch(word):
        group.starters = Starters.ADMINS
    elif word in ("host", "hosts"):
        group.starters = Starters.HOST
    else:
        raise _try("start", "players", "host", "admins")
    for loaded in _lobbies(group):
        is_theirs = loaded.game.host_id in admin_ids
        loaded.game.awaits_admin = group.starters == Starters.ADMINS and not is_theirs
        loaded.save()


def set_longest_turn(group: Group, typed: str) -> None:
    """Open lobbies follow at once. Games that have started keep their pace."""
    group.longest_turn = None if _NO_LIMIT.fullmatch(_plain(typed)) else parse_turn(typed)
    if group.longest_turn and group.longest_turn < SHORTEST_LIMIT:
        text = _("The longest turn must be at least %(length)s.")
        raise Refused(text % {"length": duration_text(SHORTEST_LIMIT)})
    for loaded in _lobbies(group):
        loaded.game.setup = within_limit(group, loaded.setup).to_stored()
        loaded.save()


def set_game_topics(group: Group, typed: str, *, here: int) -> None:
    """A button names its topic, and a command means the one that it is sent in."""
    if not group.is_forum:
        raise Refused(_("This group has no topics."))
    word = _plain(typed)
    if word in ("all", "any", "every", "off"):
        group.game_topics = []
        return
    if (change := _TOPIC_CHANGE.fullmatch(word)) is None:
        raise _try("topics", "here", "add", "remove", "all")
    topic = int(change[2] or here)
    others = [each for each in group.game_topics if each != topic and change[1] != "here"]
    if change[1] == "remove" and not group.game_topics:
        raise _try("topics", "here", "add")
    if len(others) >= MOST_GAME_TOPICS and change[1] == "add":
        raise Refused(_("Up to %(most)d topics can be chosen.") % {"most": MOST_GAME_TOPICS})
    group.game_topics = others if change[1] == "remove" else sorted([*others, topic])


def _lobbies(group: Group) -> list[LoadedGame]:
    """Locked, and without a league's tables."""
    lobbies = LoadedGame.lock_all(group.games.filter(status=Status.LOBBY).order_by("pk"))
    return [loaded for loaded in lobbies if not loaded.game.reserved_for]


def _plain(typed: str) -> str:
    words = typed.casefold().strip(" .!").split()
    return " ".join(word for word in words if word not in ("only", "the"))


def _try(setting: str, *choices: str) -> Refused:
    text = _("After %(command)s, write one of: %(choices)s")
    return Refused(text % {"command": f"/settings {setting}", "choices": ", ".join(choices)})
