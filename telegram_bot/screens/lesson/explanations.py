"""What a lesson says of each topic, once. It has five players, and its learner is a servant."""

from django.utils.translation import gettext as _

from games.inference.lesson.topics import LessonTopic
from games.wording.roles import role_name
from telegram_bot.screens.markup import bold, paragraphs


def explanation(topic: LessonTopic | None) -> str:
    if topic is None:
        return ""
    if topic is LessonTopic.GOAL:
        return _opening()
    texts = {
        LessonTopic.VOTING: _(
            "Players take turns to lead, and propose a team. Three approvals send it on the quest."
        ),
        LessonTopic.OPEN_VOTES: _("Everyone sees the votes. Remember who backs a team that fails."),
        LessonTopic.REJECTIONS: _(
            "After a rejection the next player leads. Five in a row, and Evil wins."
        ),
        LessonTopic.CARDS: _(
            "Each member plays a secret card. One Fail sinks the quest, and only Evil can play it."
        ),
        LessonTopic.SUCCESS: _("A success clears nobody: Evil may play Success to win trust."),
        LessonTopic.FAIL: _("A Fail proves that someone on that team is Evil."),
        LessonTopic.SCORE: _("Each ✅ scores for Good, and each ❌ for Evil."),
        LessonTopic.LEADING: _("You lead: pick those you trust."),
        LessonTopic.ASSASSINATION: _(
            "Good has three quests, but Evil's assassin now guesses who Merlin is. "
            "A right guess wins for Evil. That is why Merlin hides."
        ),
    }
    return "🎓 " + texts[topic]


def _opening() -> str:
    goal = _(
        "You play with four computers, and two of them are secretly Evil. "
        "Good wants three quests to succeed, and Evil wants three to fail."
    )
    role = _(
        "You are Good, and must work out whom to trust. "
        "Another Good player, Merlin, knows who is Evil but has to hide it."
    )
    return paragraphs(
        ["🎓 " + bold(_("Your first game")), goal],
        ["🎭 " + bold(_("Your role: %(role)s") % {"role": role_name("servant")}), role],
        [_("There is no clock, so take your time.")],
    )
