"""What happened in a game, what it waits for, and how it ended."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import assert_never

from django.utils.translation import gettext, gettext_lazy, ngettext

from games.rules import board as events
from games.rules.board import Board, Ending, Event, Phase
from games.rules.roles import Side
from games.rules.state import Insight, Source
from games.rules.timeline import TeamTurn, proposed_in, step_of, turn_of
from games.rules.view import View
from games.wording.names import Naming
from games.wording.roles import role_name
from games.wording.variants.ladies import lady_name
from games.wording.variants.plot_events import asked_line, plot_event_line
from games.wording.variants.plots import PLOT_SIGN

WINNERS = {Side.GOOD: gettext_lazy("Good wins"), Side.EVIL: gettext_lazy("Evil wins")}
ENDINGS = {
    Ending.THREE_SUCCESSES: gettext_lazy("Three quests succeeded."),
    Ending.ASSASSIN_MISSED: gettext_lazy("Three quests succeeded, and the assassin missed."),
    Ending.ASSASSIN_LAPSED: gettext_lazy("Three quests succeeded, and no assassin struck in time."),
    Ending.ASSASSIN_HIT: gettext_lazy("Three quests succeeded, but the assassin was right."),
    Ending.THREE_FAILS: gettext_lazy("Three quests failed."),
    Ending.FIVE_REJECTIONS: gettext_lazy("Five teams in a row were rejected."),
}


def verdict(board: Board, *, abandoned: bool) -> tuple[str, str]:
    """Who won and how, or that nobody did."""
    if board.ending:
        return str(WINNERS[board.ending.winner]), str(ENDINGS[board.ending])
    how = gettext("The game was abandoned.") if abandoned else gettext("The game was cancelled.")
    return gettext("Nobody wins"), how


def event_lines(event: Event, board: Board, names: Naming) -> list[str]:
    """One of the board's events: a headline, then any details. Seats are named as they were."""
    turn = turn_of(event, View(board, None, None))
    then = partial(names, at=step_of(event, turn))
    match event:
        case events.Voted():
            return _vote_lines(event, then)
        case events.QuestPlayed():
            return [_quest_line(event, then)]
        case events.LeadPassed():
            text = gettext("%(name)s ran out of time, and the lead moved on.")
            return [text % {"name": then([event.leader])}]
        case events.ExcaliburUsed():
            assert isinstance(turn, TeamTurn)
            target = "" if event.target is None else names([event.target], at=turn.quest_step)
            text = _excalibur_text(event) % {"name": then([event.holder]), "target": target}
            return [on_quest(turn, text)]
        case events.LadyUsed():
            target = "" if event.target is None else then([event.target])
            values = {"name": then([event.holder]), "target": target}
            return [_lady_text(event, board) % {"lady": lady_name(board.options), **values}]
        case events.PlotsDrawn() | events.PlotGiven() | events.PlotDecided():
            return [plot_event_line(event, then)]
        case events.CardShown():
            assert isinstance(turn, TeamTurn)
            good = gettext("The card of %(name)s is shown to all: Success.")
            evil = gettext("The card of %(name)s is shown to all: Fail.")
            return [
                on_quest(turn, (good if event.success else evil) % {"name": then([event.seat])})
            ]
        case events.LancelotDrawn(swapped=True):
            return [gettext("The Lancelot card was drawn: the Lancelots swap sides.")]
        case events.LancelotDrawn():
            return [gettext("The Lancelot card was drawn: no change.")]
        case events.Revealed():
            text = gettext("%(name)s is shown to all as Evil: %(role)s.")
            return [text % {"name": then([event.seat]), "role": role_name(event.role)}]
        case events.DutyLapsed():
            return [gettext("The assassin ran out of time.")]
        case events.Assassinated():
            text = gettext("The assassin, %(name)s, named %(target)s.")
            return [text % {"name": then([event.assassin]), "target": then(event.named)}]
        case _:
            assert_never(event)


def event_sign(event: Event) -> str:
    match event:
        case events.Voted():
            return "👍" if event.approved else "👎"
        case events.QuestPlayed():
            return "✅" if event.succeeded else "❌"
        case events.LadyUsed():
            return "🌊"
        case events.ExcaliburUsed():
            return "⚔️"
        case events.Assassinated():
            return "🗡"
        case events.LeadPassed() | events.DutyLapsed():
            return "⏱"
        case events.LancelotDrawn() | events.Revealed():
            return "🎭"
        case events.PlotGiven(holder=None) | events.PlotDecided(timed_out=True):
            return "⏱"
        case events.PlotsDrawn() | events.PlotGiven() | events.PlotDecided() | events.CardShown():
            return PLOT_SIGN
        case _:
            assert_never(event)


def is_news(event: Event) -> bool:
    """That a holder chose to keep a plot card, as they mostly do, is worth no line."""
    return not (isinstance(event, events.PlotDecided) and event.is_kept and not event.timed_out)


def own_insight_line(insight: Insight, view: View, names: Naming) -> str:
    """To the one who learned it."""
    signs = {Source.LADY: "🌊", Source.CLERIC: "🔍", Source.EXCALIBUR: "⚔️"}
    is_good = insight.side is Side.GOOD
    if insight.is_of_card:
        turn = turn_of(insight, view)
        assert isinstance(turn, TeamTurn)
        text = gettext("%(name)s played Success.") if is_good else gettext("%(name)s played Fail.")
        text = on_quest(turn, text % {"name": names([insight.about], at=turn.quest_step)})
    elif insight.role:
        text = gettext("%(name)s shows as Evil: %(role)s.")
        text %= {"name": names([insight.about]), "role": role_name(insight.role)}
    else:
        text = gettext("%(name)s shows as Good.") if is_good else gettext("%(name)s shows as Evil.")
        text %= {"name": names([insight.about])}
    return f"{signs.get(insight.source, PLOT_SIGN)} {text}"


def on_quest(turn: TeamTurn, text: str) -> str:
    # Translators: what happened on a quest, as a whole sentence.
    return gettext("Quest %(quest)d: %(what)s") % {"quest": turn.proposal.quest + 1, "what": text}


def open_vote_lines(approving: Sequence[int], rejecting: Sequence[int], names: Naming) -> list[str]:
    """Of those who had to vote first."""
    details = (
        (gettext("Voted first, for: %(names)s"), approving),
        (gettext("Voted first, against: %(names)s"), rejecting),
    )
    return [text % {"names": names(seats)} for text, seats in details if seats]


def _vote_lines(event: events.Voted, names: Naming) -> list[str]:
    if event.unvoted:
        headline = gettext("The fifth team goes without a vote: %(team)s.")
    elif event.approved:
        headline = gettext("Team approved %(yes)d–%(no)d: %(team)s.")
    else:
        headline = gettext("Team rejected %(yes)d–%(no)d: %(team)s.")
    tally = {"yes": event.yes, "no": event.no}
    sealed = open_vote_lines(event.approved_by, event.rejected_by, names) if event.is_sealed else []
    details = (
        (gettext("For: %(names)s"), () if event.is_sealed else event.approved_by),
        (gettext("Against: %(names)s"), () if event.is_sealed else event.rejected_by),
        (gettext("Out of time: %(names)s"), event.absent),
    )
    # Only on a fifth team can absentees decide the vote.
    carried = event.approved and event.absent and tally["yes"] <= tally["no"]
    return [
        headline % {"team": names(event.proposal.team), **tally},
        *sealed,
        *(text % {"names": names(seats)} for text, seats in details if seats),
        *([gettext("On a fifth team, the missing count as approving.")] if carried else []),
    ]


def _quest_line(event: events.QuestPlayed, names: Naming) -> str:
    if not event.fails:
        text = gettext("Quest %(quest)d succeeded with no Fails: %(team)s.")
    elif event.succeeded:
        text = gettext("Quest %(quest)d succeeded despite one Fail: %(team)s.")
    else:
        text = ngettext(
            "Quest %(quest)d failed with %(fails)d Fail: %(team)s.",
            "Quest %(quest)d failed with %(fails)d Fails: %(team)s.",
            event.fails,
        )
    return text % {"quest": event.quest + 1, "fails": event.fails, "team": names(event.team)}


def _lady_text(event: events.LadyUsed, board: Board) -> str:
    if event.target is None:
        # Translators: the lady is the Lady of the Lake, or one of the tokens that replace her.
        return gettext("%(name)s ran out of time, and keeps the %(lady)s.")
    if board.options.lady_shows_holder:
        return gettext("%(name)s showed their side to %(target)s, who now holds the %(lady)s.")
    return gettext("%(name)s inspected %(target)s, who now holds the %(lady)s.")


def _excalibur_text(event: events.ExcaliburUsed) -> str:
    if event.timed_out:
        return gettext("%(name)s ran out of time, and Excalibur was not used.")
    if event.target is None:
        return gettext("%(name)s did not use Excalibur.")
    return gettext("%(name)s used Excalibur to flip the card of %(target)s.")


def opening_lines(board: Board, names: Naming) -> Iterator[str]:
    yield gettext("%(name)s leads first.") % {"name": names([board.leader])}
    if board.lady is not None:
        yield _lady_line(board, names)


def awaited_lines(board: Board, names: Naming) -> Iterator[str]:
    match board.phase:
        case Phase.VOTE:
            yield from _proposal_lines(board, names)
        case Phase.EXCALIBUR:
            text = gettext("The cards are in, and %(name)s may use Excalibur.")
            yield text % {"name": names(board.publicly_awaited)}
        case Phase.LADY:
            yield _lady_line(board, names)
        case Phase.GIVE | Phase.PLOT:
            yield asked_line(board, names)
        case Phase.ASSASSIN:
            yield gettext("The assassin is choosing.")
        case Phase.PROPOSE | Phase.QUEST | Phase.OVER:
            return
        case _:
            assert_never(board.phase)


def insight_line(insight: Insight, view: View, names: Naming) -> str:
    turn = turn_of(insight, view)
    quest = turn if insight.is_of_card and isinstance(turn, TeamTurn) else None
    about = names([insight.about], at=quest.quest_step if quest else None)
    if quest:
        good = gettext("%(name)s saw that %(target)s had played Success.")
        evil = gettext("%(name)s saw that %(target)s had played Fail.")
    else:
        good = gettext("To %(name)s, %(target)s appeared Good.")
        evil = gettext("To %(name)s, %(target)s appeared Evil.")
    if insight.role:
        evil = gettext("To %(name)s, %(target)s appeared Evil: %(role)s.")
    text = good if insight.side is Side.GOOD else evil
    role = role_name(insight.role) if insight.role else ""
    text %= {"name": names([insight.seat]), "target": about, "role": role}
    return on_quest(quest, text) if quest else text


def _lady_line(board: Board, names: Naming) -> str:
    values = {"name": names(board.lady_holders[-1:]), "lady": lady_name(board.options)}
    return gettext("%(name)s holds the %(lady)s.") % values


def _proposal_lines(board: Board, names: Naming) -> Iterator[str]:
    proposal = board.proposal
    assert proposal is not None
    yield gettext("%(name)s proposes for quest %(quest)d: %(team)s.") % {
        "name": names([proposal.leader], at=proposed_in(board)),
        "quest": proposal.quest + 1,
        "team": names(proposal.team),
    }
    if proposal.excalibur is not None:
        yield gettext("Excalibur goes to %(name)s.") % {"name": names([proposal.excalibur])}
    if board.is_last_proposal:
        yield gettext("If this team is rejected, Evil wins.")
