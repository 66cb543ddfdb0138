"""The names of a forum's topics. They are kept with the group, so that showing one is free."""

from django.utils.translation import gettext as _

from games.models import Group
from games.models.game import LIVE
from games.wording.names import readable

LONGEST_NAME = 128
# Besides those with a live game, or chosen for games. Every press reads them all.
MOST_IDLE_TOPICS = 50


def name_topic(chat_id: int, topic: int, name: str, *, is_current: bool = True) -> None:
    """A name that may not be current is better than none, and replaces no other."""
    group = Group.objects.select_for_update(no_key=True).filter(chat_id=chat_id).first()
    if group is None or (str(topic) in group.topic_names and not is_current):
        return
    names = {**group.topic_names, str(topic): readable(name)[:LONGEST_NAME]}
    in_use = {topic, *group.games.filter(status__in=LIVE).values_list("topic", flat=True)}
    idle = sorted(set(map(int, names)) - in_use - set(group.game_topics))
    for oldest in idle[:-MOST_IDLE_TOPICS]:
        del names[str(oldest)]
    group.topic_names = names
    group.save(update_fields=["topic_names"])


def topic_name(group: Group, topic: int) -> str:
    if not topic:
        return _("General")
    return group.topic_names.get(str(topic)) or _("Topic %(number)d") % {"number": topic}
