"""What the evidence said, a sentence for each clue."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.inference.coach.judgement import Clue, Fact

_SENTENCES = {
    Fact.SEEN_EVIL: _("You knew that %(name)s was Evil."),
    Fact.PROVEN_EVIL: _("From what you had seen, %(name)s had to be Evil."),
    Fact.ON_A_FAILED_QUEST: _("%(name)s had been on a failed quest."),
    Fact.ON_BOTH_FAILED_QUESTS: _("%(name)s had been on both failed quests."),
    Fact.NOBODY_FAILED: _("No other player on it had been on a failed quest."),
    Fact.FAILED_BEFORE: _("It held the whole team of quest %(count)d, which had failed."),
    Fact.LEFT_OUT: _("A clean team needed every Good player, and you were not on it."),
    Fact.BOTH_MERLINS: _("It held both whom you saw as Merlin, so Morgana was on it."),
    Fact.CHANCE_EVIL: _("Chance that %(name)s was Evil: %(chance)s."),
    Fact.LOOKED_EVIL: _("To the table, the chance that %(name)s was Evil: %(chance)s."),
    Fact.CHANCE_CLEAN: _("Chance of no Evil on it: %(chance)s."),
    Fact.CHANCE_UNDER_TWO: _("Chance of fewer than two Evil on it: %(chance)s."),
    Fact.BEST_CHANCE: _("For the best team: %(chance)s."),
    Fact.BLIND_CHANCE: _("With partners picked blind: %(chance)s."),
    Fact.NEXT_CHANCE: _("For the team likely to go instead: %(chance)s."),
    Fact.COULD_FAIL: _("You knew that it had enough Evil on it to fail."),
    Fact.COULD_NOT_FAIL: _("You knew that it had too few Evil on it to fail."),
    Fact.CHANCE_COULD_FAIL: _("Chance that it had enough Evil on it to fail: %(chance)s."),
    Fact.LOOKED_SAFE: _("How safe it looked to someone who trusted you: %(chance)s."),
    Fact.OTHER_LOOKED_SAFE: _("For another team that Evil could fail: %(chance)s."),
    Fact.LAST_QUEST: _("It was the deciding quest."),
    Fact.EVIL_NEEDED_ONE: _("One more failed quest would win it for Evil."),
    Fact.GOOD_NEEDED_ONE: _("Good needed only one more quest."),
    Fact.FIFTH_TEAM: _("It was the fifth team: if it is rejected, Evil wins at once."),
    Fact.FIFTH_LEADER: _("%(name)s would pick the fifth team (chance of Evil: %(chance)s)."),
    Fact.SHOWED_MERLIN: _("Your choice made you look more like Merlin."),
    Fact.HID_MERLIN: _("Your choice made you look less like Merlin."),
    Fact.SHOWED_EVIL: _("Your choice made Evil easier to spot."),
    Fact.HID_EVIL: _("Your choice helped to keep Evil hidden."),
    Fact.WORTH_THE_RISK: _("The quest was worth that."),
    Fact.TOO_DEAR: _("But the quest mattered more."),
    Fact.ONLY_EVIL: _("You knew of no other Evil on the team."),
    Fact.FELLOW_ABOARD: _("Also Evil, and on the team: %(name)s."),
    Fact.SPARE_FAIL: _("The Fail could be left to them: one too many gives Evil away."),
    Fact.TOOK_TWO: _("This quest took two Fails."),
    Fact.IF_IT_FAILED: _("Evil's chance of winning if it failed: %(chance)s."),
    Fact.IF_IT_SUCCEEDED: _("If it succeeded: %(chance)s."),
    Fact.OPENING_PAIR: _("In a first team of two, a Fail wins a quest but points at you."),
    Fact.CARD_TO_BE_SHOWN: _("Your card was to be shown to all."),
    Fact.PLOT_IN_HAND: _("But a plot card that was still to be played could have made it right."),
    Fact.LADY_KEPT: _("%(name)s was Evil too, so the Lady stayed with your side."),
    Fact.LADY_FOR_DOUBT: _("The Lady tells most about someone who is in doubt."),
    Fact.CHANCE_SUCCESS: _("Chance that the quest would then succeed: %(chance)s."),
    Fact.OTHERWISE_SUCCESS: _("With your best other choice: %(chance)s."),
    Fact.CHANCE_MERLIN: _("Chance that %(name)s was Merlin: %(chance)s."),
    Fact.LIKELIEST: _("Nobody was likelier."),
    Fact.VOTED_AGAINST_EVIL: _(
        "Of the teams with known Evil, %(name)s had rejected %(count)d of %(total)d."
    ),
    Fact.LOVERS_UNKNOWN: _("I cannot tell Lovers from how they play."),
    Fact.TURNED_EVIL: _("The Lancelots had swapped, so you were Evil."),
    Fact.TURNED_GOOD: _("The Lancelots had swapped, so you were Good."),
}
_STEP = 5
_ROUNDING_ERROR = 1e-6


def clue_sentence(clue: Clue, names: Callable[[Iterable[int]], str]) -> str:
    values = {"count": clue.number, "total": clue.total, "chance": rounded(clue.chance)}
    return str(_SENTENCES[clue.kind]) % {"name": names(clue.seats), **values}


def rounded(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    percent = _STEP * round(100 * chance / _STEP)
    if not _ROUNDING_ERROR < chance < 1 - _ROUNDING_ERROR:
        return gettext("%(percent)d%%") % {"percent": percent}
    if percent == 0:
        return gettext("under %(percent)d%%") % {"percent": _STEP}
    if percent == 100:
        return gettext("over %(percent)d%%") % {"percent": 100 - _STEP}
    return gettext("about %(percent)d%%") % {"percent": percent}
