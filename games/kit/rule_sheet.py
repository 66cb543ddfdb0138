"""The rules of one kit's game, as they are played on paper."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.kit import pieces
from games.kit.forms import Kit
from games.kit.pieces import Rule
from games.rules.deal import EVIL_SEATS, TEAM_SIZES, fails_needed
from games.rules.roles import ROLES, Duty
from games.wording.lists import printed_width
from games.wording.options import expansions_in_play
from games.wording.rules.course import fails_rule, fifth_team_rule, winning_rules
from games.wording.rules.powers import role_rules

_LARGEST_TYPE = 11.5
# Letters times the square of their size, with room to spare for wide alphabets.
_PAGE_HOLDS = 215_000


class QuestSpace(NamedTuple):
    number: int
    team: int
    fails: int


def quests(kit: Kit) -> list[QuestSpace]:
    return [
        QuestSpace(quest + 1, team, fails_needed(kit.size, quest, kit.options))
        for quest, team in enumerate(TEAM_SIZES[kit.size])
    ]


def sections(kit: Kit) -> list[tuple[str, list[Rule]]]:
    found = [
        (_("Setting up"), [("", text) for text in _setting_up(kit)]),
        (_("Each quest"), list(_each_quest(kit))),
        (_("Winning"), [("", text) for text in _winning(kit)]),
        (_("Roles"), role_rules(kit.rules)),
        (_("Options"), [*expansions_in_play(kit.options), *pieces.handling_rules(kit)]),
    ]
    return [(heading, rules) for heading, rules in found if rules]


def type_size(rules: list[tuple[str, list[Rule]]]) -> float:
    """In points: as large as lets these rules, in this language, keep to one page."""
    text = "".join(name + rule for _heading, section in rules for name, rule in section)
    return round(min(_LARGEST_TYPE, sqrt(_PAGE_HOLDS / printed_width(text))), 1)


def _setting_up(kit: Kit) -> Iterator[str]:
    evil = EVIL_SEATS[kit.size]
    yield _(
        "Shuffle the role cards and deal one each, in secret: %(good)d are Good and %(evil)d are "
        "Evil. Say what you like in the game, but never show your card."
    ) % {"good": kit.size - evil, "evil": evil}
    yield _(
        "Everyone takes an Approve and a Reject card. Pick the first leader at random, and read "
        "the opening script aloud."
    )
    yield from pieces.at_the_start(kit)
    if any(ROLES[key].swaps_sides for key in kit.deck):
        yield _("Shuffle the five Lancelot cards into a pile, face down.")


def _each_quest(kit: Kit) -> Iterator[Rule]:
    yield (
        _("Propose"),
        _("The leader names a team of the size on the board, with or without themselves."),
    )
    yield pgettext("step of a quest", "Vote"), _voting(kit)
    if unvoted := fifth_team_rule(kit.rules):
        yield "", unvoted
    yield (
        _("Quest"),
        _(
            "Each member takes a Success and a Fail card, and plays one face down. Good must play "
            "Success. Shuffle the played cards and turn them over; shuffle the rest unseen. Mark "
            "the result, and put the proposal marker back on 1."
        ),
    )
    yield "", fails_rule(kit.rules)
    yield from pieces.in_a_quest(kit)
    if kit.options.random_leader:
        yield _("Leader"), _("After every proposal, pick another player at random to lead.")
    else:
        yield _("Leader"), _("After every proposal, approved or not, the lead moves one seat left.")


def _voting(kit: Kit) -> str:
    if kit.options.secret_votes:
        return _(
            "Votes are secret. Everyone lays a vote card face down on one pile, and their other "
            "card on a second. Shuffle both, turn the first over, and hand everyone a new pair. "
            "The team goes if more than half approve. Otherwise move the proposal marker on."
        )
    return _(
        "Everyone lays a vote card face down, and all are turned over together. The team goes "
        "if more than half approve. Otherwise move the proposal marker on."
    )


def _winning(kit: Kit) -> Iterator[str]:
    yield from winning_rules(kit.rules)
    if kit.rules.hunted and all(ROLES[key].duty is not Duty.FIRST for key in kit.deck):
        yield _("With no Assassin card, Evil picks one of its own as assassin, never a Lancelot.")
