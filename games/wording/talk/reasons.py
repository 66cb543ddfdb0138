"""A computer's reason as a line. No sentence needs anyone's gender."""

from collections import defaultdict
from collections.abc import Container, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.inference.talk.holders import Occupant
from games.inference.talk.reasons import Point
from games.inference.talk.speeches import Speech, Stance, speeches
from games.rules.board import Board
from games.rules.deal import Options
from games.wording.names import HeldSeat, Naming

TALK_SIGN = "💬"
STANCE_SIGNS = {Stance.LEADS: "", Stance.APPROVES: "\xa0👍", Stance.REJECTS: "\xa0👎"}

# Each of these says why a player is not wanted, after one of the _UNWANTED.
_MARKS = {
    Point.REVEALED: gettext_lazy("shown to all as Evil"),
    Point.CALLED_ME_EVIL: gettext_lazy("had the Lady and called me Evil"),
    Point.I_CALLED_EVIL: gettext_lazy("I had the Lady and announced Evil"),
    Point.CALLED_EVIL: gettext_lazy("%(other)s had the Lady and announced Evil"),
    Point.ON_BOTH_FAILED: gettext_lazy("was on both failed quests"),
    Point.FAILED_WITH_ME: gettext_lazy("quest %(quest)d failed with just the two of us"),
    Point.ON_FAILED: gettext_lazy("was on quest %(quest)d, which failed"),
    Point.ON_QUEST_WITH_FAIL: gettext_lazy("was on quest %(quest)d, which had a Fail"),
    Point.LED_FAILED: gettext_lazy("picked the team that failed quest %(quest)d"),
    Point.BACKED_FAILED: gettext_lazy("voted for the team that failed quest %(quest)d"),
}
_UNWANTED = {
    Stance.LEADS: gettext_lazy("I left out %(name)s: %(why)s."),
    Stance.APPROVES: gettext_lazy("Better without %(name)s: %(why)s."),
    Stance.REJECTS: gettext_lazy("Not %(name)s: %(why)s."),
}
_SENTENCES = {
    Point.FIFTH_TEAM: gettext_lazy("It's the fifth team. One more rejection ends the game."),
    Point.HOLDS_FAILED_TEAM: gettext_lazy("The whole team that failed quest %(quest)d is on it."),
    Point.ALL_SUCCEEDED: gettext_lazy("Everyone on it was on quest %(quest)d, which succeeded."),
    Point.KEEPS_WINNERS: gettext_lazy("It keeps the team that won quest %(quest)d."),
    Point.NONE_FAILED: gettext_lazy("Nobody on it has been on a failed quest."),
    Point.NO_OTHER_FAILED: gettext_lazy("Nobody else on it has been on a failed quest."),
    Point.I_CALLED_GOOD: gettext_lazy("I had the Lady and called %(name)s Good."),
    Point.CALLED_GOOD: gettext_lazy("%(other)s had the Lady and called %(name)s Good."),
    Point.DROPS_WINNER: gettext_lazy("Why leave out %(name)s, who helped win quest %(quest)d?"),
    Point.HAS_WINNER: gettext_lazy("%(name)s helped win quest %(quest)d."),
    Point.TAKES_TWO_FAILS: gettext_lazy("One Fail can't sink this quest."),
    Point.ONE_SWAP: gettext_lazy("The last team was rejected, so: %(other)s instead of %(name)s."),
    Point.UNTRIED: gettext_lazy("Why risk %(name)s, who hasn't been on a quest?"),
    Point.TRIES_OUT: gettext_lazy("Let's try %(name)s, who hasn't been on a quest."),
    Point.FOURTH_TEAM: gettext_lazy("Better this than be stuck with the fifth team."),
    Point.NOT_ON_IT: gettext_lazy("I'm not on it."),
    Point.ON_IT: gettext_lazy("I'm on it."),
    Point.NO_QUEST_YET: gettext_lazy("No quest to go by yet, so let's try this."),
    Point.FIRST_TEAM: gettext_lazy("It's only the first try. Let's see another team."),
}
# Where a side may have been learned otherwise than with the Lady of the Lake.
_OF_ANY_CHECK = {
    Point.CALLED_ME_EVIL: gettext_lazy("saw my side and called me Evil"),
    Point.I_CALLED_EVIL: gettext_lazy("I made a check and announced Evil"),
    Point.CALLED_EVIL: gettext_lazy("%(other)s made a check and announced Evil"),
    Point.I_CALLED_GOOD: gettext_lazy("I made a check and called %(name)s Good."),
    Point.CALLED_GOOD: gettext_lazy("%(other)s made a check and called %(name)s Good."),
}


def talk_lines(
    board: Board, stints: Sequence[HeldSeat], names: Naming, steps: Container[int]
) -> defaultdict[int, list[str]]:
    """What computers said of the moves that they made in each of these steps."""
    lines = defaultdict(list)
    for speech in speeches(board, holders_of(stints), steps):
        speakers = names(speech.speakers, at=speech.step) + STANCE_SIGNS[speech.stance]
        words = _words(speech, names, board.options)
        said = _("%(name)s: “%(words)s”") % {"name": speakers, "words": words}
        lines[speech.step].append(f"{TALK_SIGN} {said}")
    return lines


def holders_of(stints: Sequence[HeldSeat]) -> list[Occupant]:
    return [Occupant(each.position or 0, each.from_step, each.is_computer) for each in stints]


def _words(speech: Speech, names: Naming, options: Options) -> str:
    point, about, quest, other = speech.ground
    values = {
        "name": "" if about is None else names([about], at=speech.step),
        "other": "" if other is None else names([other], at=speech.step),
        "quest": (quest or 0) + 1,
    }
    has_other_checks = options.plot_cards or options.lady is not True
    words = (_MARKS | _SENTENCES | (_OF_ANY_CHECK if has_other_checks else {}))[point] % values
    return _UNWANTED[speech.stance] % {**values, "why": words} if point in _MARKS else words
