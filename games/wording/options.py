from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.inference.level import Level
from games.rules.deal import Options, TwoFails
from games.rules.variants.ladies import LADIES, OtherLady
from games.wording.variants.ladies import LADY_TEXTS

PRESET_NAMES = {
    "balanced": _("Balanced"),
    "first_game": _("First game"),
    "mordred": _("With Mordred"),
    "lovers": _("With the Lovers"),
    "plain": _("No special roles"),
}
LEVEL_NAMES = {Level.EASY: _("Easy"), Level.STRONG: _("Strong")}

# Each option that is off by default: its field, its value when on, a name, and the rule.
# Buttons in chats carry an option's place here, so a new one goes last.
OPTION_TEXTS = (
    ("lady", True, *LADY_TEXTS["lake"]),
    (
        "excalibur",
        True,
        _("Excalibur"),
        _(
            "The leader gives it to another member of the team. Once the cards are in, the holder "
            "may flip one other member's card, and learns what it was."
        ),
    ),
    (
        "targeting",
        True,
        _("Targeting"),
        _("The leader also picks which quest to attempt. Quest 5 opens after two successes."),
    ),
    (
        "two_fails",
        TwoFails.FOURTH_AND_FIFTH,
        _("Two Fails on quests 4 and 5"),
        _("With seven or more players, quest 5 also takes two Fails."),
    ),
    (
        "two_fails",
        TwoFails.NEVER,
        _("One Fail always sinks"),
        _("One Fail sinks any quest, at any table size."),
    ),
    (
        "random_leader",
        True,
        _("Random leader"),
        _("The next leader is drawn at random, never the same player twice running."),
    ),
    (
        "fifth_unvoted",
        True,
        _("Fifth team goes unvoted"),
        _("After four rejections, the fifth team goes without a vote."),
    ),
    *(("lady", other, *LADY_TEXTS[LADIES[other].key]) for other in OtherLady),
    (
        "plot_cards",
        True,
        _("Plot cards"),
        _(
            "Before each quest its first leader deals out cards face up. Each gives a power, such "
            "as taking the lead or seeing a quest card."
        ),
    ),
    (
        "merlin_sees_roles",
        True,
        _("Merlin sees roles"),
        _("Merlin learns the role of each Evil player whom he sees."),
    ),
    (
        "secret_votes",
        True,
        _("Secret votes"),
        _("Until the game ends, only the count of each vote is shown."),
    ),
)


def page_of(field: str, value: object) -> str:
    """Where Setup offers an option."""
    if field in ("two_fails", "random_leader", "fifth_unvoted"):
        return "rules"
    # Of the Ladies, only the Lady of the Lake comes in the box.
    return "decks" if field == "lady" and value is True else "expansions"


def options_in_play(options: Options) -> list[tuple[str, str]]:
    """The name and rule of each option that is on."""
    return [
        (str(name), str(rule))
        for field, value, name, rule in OPTION_TEXTS
        if getattr(options, field) == value
    ]


def replacing_line(options: Options, number: int) -> str:
    """What would be switched off by switching on this one of OPTION_TEXTS, if anything."""
    field, value, _name, _rule = OPTION_TEXTS[number]
    for other_field, other_value, name, _other_rule in OPTION_TEXTS:
        if other_field == field and value != other_value == getattr(options, field):
            # Translators: of an option in Setup, such as a Lady when another is chosen.
            return gettext("Replaces “%(option)s”: a game has only one.") % {"option": name}
    return ""


def expansions_in_play(options: Options) -> list[tuple[str, str]]:
    """The options that add a rule. One that changes a rule is told in that rule's place."""
    added = Options(lady=options.lady, excalibur=options.excalibur, targeting=options.targeting)
    return options_in_play(added)
