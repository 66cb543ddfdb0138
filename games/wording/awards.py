from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from django.utils.translation import gettext, ngettext, pgettext_lazy

from games.inference.awards import Award, Feat
from games.inference.milestones import GOALS, Milestone, MilestoneProgress
from games.wording.lists import listed
from games.wording.names import Naming

AWARD_NAMES = {
    # Translators: this and the next eight are named as in "Sharp Blade: %(names)s, for…".
    Feat.SHARP_BLADE: pgettext_lazy("award", "Sharp Blade"),
    Feat.DECOY: pgettext_lazy("award", "Decoy"),
    Feat.TRUE_COMPASS: pgettext_lazy("award", "True Compass"),
    Feat.LONE_VOICE: pgettext_lazy("award", "Lone Voice"),
    Feat.SABOTEUR: pgettext_lazy("award", "Saboteur"),
    Feat.HIDDEN_HAND: pgettext_lazy("award", "Hidden Hand"),
    Feat.WOLF_IN_THE_FOLD: pgettext_lazy("award", "Wolf in the Fold"),
    Feat.CAPTAIN: pgettext_lazy("award", "Captain"),
    Feat.STALWART: pgettext_lazy("award", "Stalwart"),
    # Translators: for playing many games.
    Milestone.VETERAN: pgettext_lazy("award", "Veteran"),
    # Translators: for winning in many different roles.
    Milestone.MANY_FACES: pgettext_lazy("award", "Many Faces"),
    # Translators: for a run of wins.
    Milestone.UNSTOPPABLE: pgettext_lazy("award", "Unstoppable"),
    # Translators: for a Merlin whom the assassin has often missed.
    Milestone.PHANTOM: pgettext_lazy("award", "Phantom"),
    # Translators: for an assassin who has often named the right player.
    Milestone.MASTER_HUNTER: pgettext_lazy("award", "Master Hunter"),
}


def collection_text(awards: Counter[Feat]) -> str:
    """The commonest first."""
    feats = sorted((feat for feat in Feat if awards[feat]), key=lambda feat: -awards[feat])
    return listed(_counted(feat, awards[feat]) for feat in feats)


def _counted(feat: Feat, times: int) -> str:
    name = str(AWARD_NAMES[feat])
    return name if times == 1 else f"{name}\N{NO-BREAK SPACE}×{times}"


def milestone_line(milestone: Milestone, winners: Iterable[str]) -> str:
    # Translators: "New award for Ann, Bob: Veteran (50 games played)."
    sentence = gettext("New award for %(names)s: %(award)s (%(goal)s).")
    return sentence % {"names": listed(winners), **_described(milestone)}


def progress_line(progress: MilestoneProgress) -> str:
    # Translators: the nearest award: "Next: Veteran (50 games played), 12/50".
    sentence = gettext("Next: %(award)s (%(goal)s), %(count)d/%(total)d")
    counts = {"count": progress.so_far, "total": progress.needed}
    return sentence % {**counts, **_described(progress.milestone)}


def _described(milestone: Milestone) -> dict[str, object]:
    return {"award": AWARD_NAMES[milestone], "goal": goal_text(milestone)}


def goal_text(milestone: Milestone) -> str:
    count = GOALS[milestone].needed
    match milestone:
        case Milestone.VETERAN:
            text = ngettext("%(count)d game played", "%(count)d games played", count)
        case Milestone.MANY_FACES:
            text = ngettext("wins in %(count)d role", "wins in %(count)d roles", count)
        case Milestone.UNSTOPPABLE:
            text = ngettext("%(count)d win in a row", "%(count)d wins in a row", count)
        case Milestone.PHANTOM:
            text = ngettext("%(count)d escape as Merlin", "%(count)d escapes as Merlin", count)
        case Milestone.MASTER_HUNTER:
            text = ngettext(
                "%(count)d hit as the assassin", "%(count)d hits as the assassin", count
            )
    return text % {"count": count}


def award_line(award: Award, names: Naming) -> str:
    since = (steps[0] for steps in award.steps)
    winners = (names([seat], at=step) for seat, step in zip_longest(award.seats, since))
    return _sentence(award) % {"names": listed(winners), "count": award.times}


def _sentence(award: Award) -> str:
    match award.feat:
        case Feat.SHARP_BLADE:
            return gettext("Sharp Blade: %(names)s, for striking true.")
        case Feat.DECOY:
            return gettext("Decoy: %(names)s, for drawing the assassin's blade.")
        case Feat.HIDDEN_HAND:
            return gettext("Hidden Hand: %(names)s, for staying hidden as Merlin.")
        case Feat.TRUE_COMPASS:
            return ngettext(
                "True Compass: %(names)s, for judging %(count)d team without a mistake.",
                "True Compass: %(names)s, for judging %(count)d teams without a mistake.",
                award.times,
            )
        case Feat.LONE_VOICE:
            return ngettext(
                "Lone Voice: %(names)s, for standing alone against %(count)d team that failed.",
                "Lone Voice: %(names)s, for standing alone against %(count)d teams that failed.",
                award.times,
            )
        case Feat.SABOTEUR:
            return ngettext(
                "Saboteur: %(names)s, for sinking %(count)d quest.",
                "Saboteur: %(names)s, for sinking %(count)d quests.",
                award.times,
            )
        case Feat.WOLF_IN_THE_FOLD:
            return ngettext(
                "Wolf in the Fold: %(names)s, for slipping onto %(count)d quest.",
                "Wolf in the Fold: %(names)s, for slipping onto %(count)d quests.",
                award.times,
            )
        case Feat.CAPTAIN:
            return ngettext(
                "Captain: %(names)s, for picking %(count)d team that succeeded.",
                "Captain: %(names)s, for picking %(count)d teams that succeeded.",
                award.times,
            )
        case Feat.STALWART:
            return ngettext(
                "Stalwart: %(names)s, for seeing %(count)d quest through to success.",
                "Stalwart: %(names)s, for seeing %(count)d quests through to success.",
                award.times,
            )
