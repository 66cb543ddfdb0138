"""The kinds of turn, and the steps that they take."""

from msgspec import Struct

from games.rules.board import (
    Assassinated,
    CardShown,
    DutyLapsed,
    Event,
    ExcaliburUsed,
    LadyUsed,
    LancelotDrawn,
    LeadPassed,
    PlotDecided,
    PlotEvent,
    ProposedTeam,
    QuestPlayed,
    Revealed,
    Voted,
)
from games.rules.deal import MAX_PROPOSALS
from games.rules.roles import Side
from games.rules.state import Cards, Insight, Source
from games.rules.variants.plots import Effect


class PassedTurn(Struct):
    """A leader ran out of time."""

    step: int
    event: LeadPassed


class PlotTurn(Struct):
    """Plot cards were drawn, or one was given or decided about.

    Before a team is proposed it is a turn of its own, and afterwards part of the TeamTurn.
    """

    # A draw has that of the first giving, and a card that needed no asking the step before.
    step: int
    event: PlotEvent
    lancelots_swapped: bool
    # What it showed in private, if the view knows.
    insight: Insight | None = None


class TeamTurn(Struct):
    """A proposal that has been decided, and all that followed before the lead moved on."""

    # The step in which the leader chose the team.
    step: int
    # Which of the five proposals for a quest it is, from 1.
    attempt: int
    vote: Voted
    lancelots_swapped: bool
    # SECRET, so None without a reveal: who was Evil during this turn, and the team's cards.
    evil: frozenset[int] | None
    cards: Cards | None = None
    # Whether the view's own seat played Fail.
    own_fail: bool = False
    # With secret votes, whether the view's own seat approved.
    own_approval: bool | None = None
    # What was learned in private, but for plot cards, as far as the view knows.
    insights: tuple[Insight, ...] = ()
    # What followed the vote, in this order.
    plots_before_quest: tuple[PlotTurn, ...] = ()
    cards_shown: tuple[CardShown, ...] = ()
    plots_after_cards: tuple[PlotTurn, ...] = ()
    excalibur: ExcaliburUsed | None = None
    result: QuestPlayed | None = None
    revealed: tuple[Revealed, ...] = ()
    lady: LadyUsed | None = None
    lancelot: LancelotDrawn | None = None

    @property
    def proposal(self) -> ProposedTeam:
        return self.vote.proposal

    @property
    def is_last_attempt(self) -> bool:
        return self.attempt == MAX_PROPOSALS

    @property
    def plots(self) -> tuple[PlotTurn, ...]:
        return self.plots_before_quest + self.plots_after_cards

    @property
    def overturned_by(self) -> PlotDecided | None:
        last = self.plots_before_quest[-1].event if self.plots_before_quest else None
        return last if isinstance(last, PlotDecided) and last.does(Effect.OVERTURN) else None

    @property
    def went(self) -> bool:
        """It was approved, and no plot card has overturned that."""
        return self.vote.approved and not self.overturned_by

    @property
    def vote_step(self) -> int:
        """The step that decided the vote. For a team that went without one, its leader's."""
        return self.step + (0 if self.vote.unvoted else 2 if self.vote.first_voters else 1)

    def step_of_vote(self, seat: int) -> int:
        return self.step + 1 if seat in self.vote.first_voters else self.vote_step

    @property
    def quest_step(self) -> int:
        """If the team went, the step of its cards. Otherwise the first after this turn."""
        return self.vote_step + 1 + len(self.plots_before_quest)

    @property
    def step_after_quest(self) -> int:
        """The first step in which the quest's result is known."""
        return self.quest_step + len(self.plots_after_cards) + (2 if self.excalibur else 1)

    @property
    def flipped(self) -> int | None:
        """The member whose card was turned into its opposite."""
        return self.excalibur.target if self.excalibur else None

    @property
    def aftermath(self) -> list[Event]:
        """The events that followed the vote."""
        ending = (self.excalibur, self.result, *self.revealed, self.lady, self.lancelot)
        return [
            *(plot.event for plot in self.plots_before_quest),
            *self.cards_shown,
            *(plot.event for plot in self.plots_after_cards),
            *(event for event in ending if event),
        ]

    @property
    def all_insights(self) -> tuple[Insight, ...]:
        return (*(plot.insight for plot in self.plots if plot.insight), *self.insights)

    def learned(self, source: Source) -> Side | None:
        return next((insight.side for insight in self.insights if insight.source is source), None)

    def known_card(self, seat: int) -> bool | None:
        """Whether a member played Success, if a reveal, an insight or a plot card tells."""
        if self.cards:
            return seat not in self.cards.failed_by
        seen = (each for each in self.all_insights if each.is_of_card)
        known = {each.about: each.side is Side.GOOD for each in seen}
        return (known | {each.seat: each.success for each in self.cards_shown}).get(seat)

    @property
    def is_clean(self) -> bool:
        """Nobody on the team was Evil. Needs a reveal."""
        assert self.evil is not None
        return self.evil.isdisjoint(self.proposal.team)

    def judged_votes(self) -> dict[int, bool]:
        """For each Good voter, whether the vote was right. Needs a reveal.

        It is right to approve a clean team and to reject any other. A last attempt leaves Good
        no choice, so it is not judged.
        """
        assert self.evil is not None
        if self.is_last_attempt:
            return {}
        vote, is_clean = self.vote, self.is_clean
        return {
            seat: (seat in vote.approved_by) == is_clean
            for seat in vote.approved_by + vote.rejected_by
            if seat not in self.evil
        }


class AssassinTurn(Struct):
    step: int
    # SECRET for one who ran out of time, so then None without a reveal.
    assassin: int | None
    event: Assassinated | DutyLapsed


Turn = PassedTurn | PlotTurn | TeamTurn | AssassinTurn
