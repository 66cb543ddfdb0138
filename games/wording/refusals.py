from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from games.refused import Refused
from games.rules.refusals import IllegalMove, Reason
from games.wording.buttons import quoted
from games.wording.roles import role_name

_TEXTS = {
    Reason.PLAYER_COUNT: _("Avalon needs 5 to 10 players, and there are %(count)d."),
    Reason.UNKNOWN_ROLE: _("There is no role called “%(key)s”."),
    Reason.REPEATED_ROLE: _("The deck has too many cards of this role: %(role)s."),
    Reason.MISSING_PARTNER: _("This card comes as one of a pair: %(role)s."),
    Reason.TOO_MANY_GOOD: _(
        "The deck has %(count)d Good roles, but a table of %(size)d has %(seats)d Good seats."
    ),
    Reason.TOO_MANY_EVIL: _(
        "The deck has %(count)d Evil roles, but a table of %(size)d has %(seats)d Evil seats."
    ),
    Reason.WRONG_ASSASSIN: _(
        "With Merlin or the Lovers, an Evil player other than Lancelot is the assassin; "
        "without them, nobody is."
    ),
    Reason.NO_SUCH_SEAT: _("There is no such seat at this table."),
    Reason.GAME_OVER: _("This game is over."),
    Reason.WRONG_PHASE: _("That move does not belong to this step."),
    Reason.NOT_LEADER: _("Not your turn: only the leader picks the team."),
    Reason.NOT_ON_TEAM: _("Not your turn: only the team plays quest cards."),
    Reason.NOT_HOLDER: _("Not your turn: only the holder chooses."),
    Reason.NOT_ASSASSIN: _("Not your turn: only the assassin chooses."),
    Reason.TEAM_SIZE: _("This quest needs a team of %(needed)d, not %(count)d."),
    Reason.PICKS_FULL: _("That is one too many. Press %(button)s to start again."),
    Reason.NOBODY_PICKED: _("Press a name first."),
    Reason.QUEST_CLOSED: _("That quest is not open."),
    Reason.QUEST_NOT_CHOSEN: _("Choose the quest first."),
    Reason.EXCALIBUR_HOLDER: _(
        "Excalibur, when in play, goes to a member of the team other than the leader."
    ),
    Reason.EXCALIBUR_NOT_GIVEN: _("First press a member's ⚔️, to give them Excalibur."),
    Reason.NOT_A_CANDIDATE: _("That player cannot be chosen."),
    Reason.NAMED_COUNT: _("Name one player as Merlin or two as the Lovers, whichever is in play."),
    Reason.OTHER_PLOT: _("This step is about another plot card."),
    Reason.PLOT_MUST_BE_PLAYED: _("This card is played at once, and cannot be kept."),
    Reason.PLOT_NOT_HELD: _("Choose a plot card that another player holds."),
    Reason.PLOT_NOT_OPEN: _("You have no such plot card to decide about now."),
    Reason.VOTES_FIRST: _("You hold Charge: you vote first, and cannot change it or vote later."),
    Reason.NOT_NEXT_LEADER: _("Only the next leader can prepare a team."),
    Reason.FATE_CLOSED: _("That can no longer happen."),
    Reason.NO_OPEN_PLAN: _("First press what the team is for."),
    Reason.TOO_MANY_SHOWN: _("A leader can show %(most)d teams at a time."),
    Reason.SHOWING_ON_QUEST: _("While you are on a quest, you cannot show a team."),
    Reason.NOT_OPEN_TO_VOTES: _("That team can no longer be voted on ahead."),
    Reason.ROLE_NOT_IN_DECK: _("That role is not in this game."),
    Reason.NOT_YOUR_CHECK: _("Only the player who saw it can announce it."),
    Reason.NOTHING_CLAIMED: _("There is no claim to take back."),
    Reason.TOO_MANY_CLAIMS: _("That is too many claims: a seat can make %(most)d in a game."),
}
_BUTTONS = {Reason.PICKS_FULL: "Clear"}


def refusal_text(error: IllegalMove) -> str:
    details = dict(error.details)
    if "role" in details:
        details["role"] = role_name(str(details["role"]))
    if error.reason in _BUTTONS:
        details["button"] = quoted(_BUTTONS[error.reason])
    return str(_TEXTS[error.reason]) % details


@contextmanager
def refusing() -> Iterator[None]:
    """What the rules do not allow is refused in words."""
    try:
        yield
    except IllegalMove as error:
        raise Refused(refusal_text(error)) from error
