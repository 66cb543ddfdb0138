"""A computer's thought, in its own words."""

from typing import assert_never

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.inference.decisions import ChosenMove
from games.inference.talk.ideas import Idea, Musing, Thought
from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    GivePlot,
    Inspect,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
)
from games.wording.names import Naming
from games.wording.variants.plots import PLOT_SIGN, plot_name

_SENTENCES = {
    Idea.SURE_OF_EVIL: gettext_lazy("I'm sure there is Evil on it: %(names)s."),
    Idea.TAKES_TWO_FAILS: gettext_lazy("One Fail can't sink this quest."),
    Idea.TEAM_ODDS: gettext_lazy("I rate this team %(chance)s safe, and the best one %(best)s."),
    Idea.SAFEST_TEAM: gettext_lazy("I rate this team %(chance)s safe, and no other safer."),
    Idea.CAN_SINK: gettext_lazy("This team has enough Evil to sink the quest."),
    Idea.CANNOT_SINK: gettext_lazy("This team has too little Evil to sink the quest."),
    Idea.MAY_SINK: gettext_lazy(
        "I put it at %(chance)s that this team has enough Evil to sink the quest."
    ),
    Idea.SEAT_ODDS: gettext_lazy("I put it at %(chance)s that %(names)s is Evil."),
    Idea.MERLIN_ODDS: gettext_lazy("I put it at %(chance)s that %(names)s is Merlin."),
    Idea.OTHER_MERLIN: gettext_lazy("Of the rest, %(names)s is likeliest, at %(chance)s."),
    Idea.LOVERS_ODDS: gettext_lazy("I put it at %(chance)s that these are the Lovers: %(names)s."),
    Idea.OWN_TEAM: gettext_lazy("It's my own team."),
    Idea.FIFTH_TEAM: gettext_lazy("It's the fifth team, which any servant must approve."),
    Idea.BACKS_TO_HIDE: gettext_lazy(
        "I back it to stay hidden: a servant in my seat would rate it %(chance)s safe, "
        "and the best one %(best)s."
    ),
    Idea.REJECTS_TO_HIDE: gettext_lazy(
        "I reject it to stay hidden: a servant in my seat would rate it %(chance)s safe, "
        "and the best one %(best)s."
    ),
    Idea.PLAYS_SERVANT: gettext_lazy("I do it to stay hidden: a servant might well do the same."),
    Idea.FITS_COVER: gettext_lazy("The move fits my cover."),
    Idea.SERVANTS_ODDS: gettext_lazy(
        "To stay hidden I choose as a servant would, who puts it at %(chance)s."
    ),
    Idea.HABIT: gettext_lazy("It's a habit that I learned from people."),
    Idea.FAIL_WINS: gettext_lazy("One more failed quest wins us the game."),
    Idea.LAST_CHANCE: gettext_lazy("One more success would be Good's third."),
    Idea.LEAVES_FAIL: gettext_lazy("I leave the Fail to my own side: %(names)s."),
    Idea.WINS_TRUST: gettext_lazy("I let it pass to win trust: a Fail would point at me."),
    Idea.OWES_FAIL: gettext_lazy("My side counts on my Fail."),
    Idea.SEEKS_DOUBT: gettext_lazy("I lean towards someone whose side is in doubt."),
    Idea.FLIP_HELPS: gettext_lazy("This flip should help my side."),
    Idea.NO_FLIP_HELPS: gettext_lazy("No flip would clearly help my side."),
    Idea.FLIP_WOULD_SHOW: gettext_lazy("I passed in secret, so I won't sink the quest in public."),
    Idea.CARD_WILL_SHOW: gettext_lazy("Everyone will see my card."),
    Idea.UNSEEN_VOTE: gettext_lazy("Nobody sees my vote, so I need no disguise."),
    Idea.FEARS_FIFTH: gettext_lazy("The fifth team could be overturned by: %(names)s."),
    Idea.TRUSTS: gettext_lazy("I lean towards someone whom I trust."),
    Idea.FAVOURS_FELLOW: gettext_lazy("I favour my own side where it won't stand out."),
    Idea.WATCHES: gettext_lazy("I lean towards someone whom I suspect."),
    Idea.OVERTURN_WINS: gettext_lazy("Overturning the fifth team wins us the game."),
    Idea.WANTS_ANOTHER_TEAM: gettext_lazy("Another team should serve my side better."),
    Idea.WANTS_LEAD: gettext_lazy("This team matters, so I would rather pick it myself."),
    Idea.WANTS_PLOT: gettext_lazy("I go for a strong card in doubtful hands."),
    Idea.IN_TWO_MINDS: gettext_lazy("I'm in two minds: here I do this %(chance)s of the time."),
    Idea.AGAINST_ODDS: gettext_lazy("It's a rare move for me: like people, I sometimes stray."),
    Idea.NOT_TODAY: gettext_lazy("I can't explain this move: I would not make it today."),
    Idea.AT_RANDOM: gettext_lazy("I pick at random."),
    Idea.HUNCH: gettext_lazy("I go by a hunch."),
}


def percent(chance: float) -> str:
    # Translators: a chance, in per cent.
    return _("%(number)d%%") % {"number": round(100 * chance)}


def thought_words(thought: Thought, names: Naming) -> str:
    return " ".join(_sentence(musing, names) for musing in thought.musings)


def move_label(move: ChosenMove) -> str:
    """The button that a person would have pressed."""
    match move:
        case Propose():
            return "👑 " + _("Propose")
        case CastVote():
            return "👍 " + _("Approve") if move.approve else "👎 " + _("Reject")
        case PlayCard():
            return "✅ " + _("Success") if move.success else "💀 " + _("Fail")
        case Flip():
            return "⚔️ " + (_("Flip nothing") if move.target is None else _("Flip card"))
        case Inspect():
            return "🌊 " + _("Inspect")
        case Assassinate():
            return "🗡 " + _("Assassinate")
        case GivePlot() | PlayPlot() | KeepPlot():
            return f"{PLOT_SIGN} {plot_name(move.card)}"
        case _:
            assert_never(move)


def _sentence(musing: Musing, names: Naming) -> str:
    # A page has hundreds of these, so only what the sentence has a place for is worked out.
    sentence, values = str(_SENTENCES[musing.idea]), {}
    if musing.seats:
        values["names"] = names(musing.seats)
    for name, chance in (("chance", musing.chance), ("best", musing.best)):
        if f"%({name})s" in sentence:
            values[name] = percent(chance)
    return sentence % values
