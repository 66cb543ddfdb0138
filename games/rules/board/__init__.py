"""The public side of a game. Nothing in this package is ever secret. Quests count from 0."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from games.rules.board.events import (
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
    PlotGiven,
    PlotsDrawn,
    ProposedTeam,
    QuestPlayed,
    Revealed,
    Voted,
)
from games.rules.deal import (
    MAX_PROPOSALS,
    QUESTS,
    QUESTS_TO_WIN,
    RULEBOOKS,
    Options,
    Rulebook,
    fails_needed,
)
from games.rules.roles import Role, Side
from games.rules.variants.plots import PLOT_CARDS, Occasion

__all__ = [
    "SECRET_PHASES",
    "Ask",
    "Assassinated",
    "Board",
    "CardShown",
    "Claim",
    "DutyLapsed",
    "Ending",
    "Event",
    "ExcaliburUsed",
    "LadyUsed",
    "LancelotDrawn",
    "LeadPassed",
    "Phase",
    "PlotDecided",
    "PlotEvent",
    "PlotGiven",
    "PlotsDrawn",
    "ProposedTeam",
    "QuestPlayed",
    "Revealed",
    "Voted",
]


class Phase(StrEnum):
    # The leader gives a plot card.
    GIVE = "give"
    # A holder decides about one.
    PLOT = "plot"
    PROPOSE = "propose"
    VOTE = "vote"
    QUEST = "quest"
    EXCALIBUR = "excalibur"
    LADY = "lady"
    ASSASSIN = "assassin"
    OVER = "over"


# The phases in which nobody may learn who is awaited.
SECRET_PHASES = (Phase.QUEST, Phase.ASSASSIN)


class Ending(StrEnum):
    THREE_SUCCESSES = "three_successes"
    ASSASSIN_MISSED = "assassin_missed"
    ASSASSIN_LAPSED = "assassin_lapsed"
    ASSASSIN_HIT = "assassin_hit"
    THREE_FAILS = "three_fails"
    FIVE_REJECTIONS = "five_rejections"

    @property
    def winner(self) -> Side:
        evil = (Ending.ASSASSIN_HIT, Ending.THREE_FAILS, Ending.FIVE_REJECTIONS)
        return Side.EVIL if self in evil else Side.GOOD


class Ask(Struct, frozen=True):
    """A seat is to give this plot card, or to decide about it, and may pick one of `targets`."""

    seat: int
    card: str
    targets: tuple[int, ...]

    def allows(self, target: int | None) -> bool:
        return target in self.targets if self.targets else target is None


class Claim(Struct, frozen=True, omit_defaults=True):
    """Something that a player said, truly or not. It is no event, since it changes no rule.

    With neither `role` nor `side`, it takes an earlier claim back. See games.rules.claims.
    """

    # The step during which it was made.
    step: int
    seat: int
    # Which of the seat's holders made it: 0 was dealt in, 1 is the first substitute.
    holder: int = 0
    role: str | None = None
    # In an announcement: the number of the check, and what it is said to have shown. With the
    # Lady of the Sea, that can be a role as well.
    check: int | None = None
    side: Side | None = None

    @property
    def is_withdrawal(self) -> bool:
        return self.role is None and self.side is None

    @property
    def subject(self) -> tuple[int, int, int | None]:
        """It replaces an earlier claim with the same subject."""
        return self.seat, self.holder, self.check


class Board(Struct, frozen=True, omit_defaults=True):
    deck: tuple[str, ...]
    options: Options
    phase: Phase
    leader: int
    # Goes up whenever something new is awaited. Buttons are tied to it.
    step: int = 1
    history: tuple[Event, ...] = ()
    # For each quest: succeeded, failed, or None if not played.
    results: tuple[bool | None, ...] = (None,) * QUESTS
    rejections: int = 0
    leads_passed: int = 0
    proposal: ProposedTeam | None = None
    voted: tuple[int, ...] = ()
    # Everyone who has held the Lady, the present holder last.
    lady_holders: tuple[int, ...] = ()
    lancelots_swapped: bool = False
    # The team has been given its half turn extra.
    overtime: bool = False
    # Nobody is there, so the game waits instead of playing itself.
    deserted: bool = False
    # None in a game that is over means that it was called off.
    ending: Ending | None = None
    # Stored states leave a default out, so this default never changes.
    rules_version: int = 1
    # In the order made, with those that were changed or taken back.
    claims: tuple[Claim, ...] = ()
    # Teams that the present or next leader has put up for discussion. They bind nobody.
    shown: tuple[ProposedTeam, ...] = ()
    # What a GIVE or PLOT step is about.
    asked: Ask | None = None
    # In a vote: who must vote first, and which of them have approved.
    first_voters: tuple[int, ...] = ()
    first_approvals: tuple[int, ...] = ()
    # Then the vote has two steps, and this is theirs. The others may already vote ahead.
    is_first_vote: bool = False

    @property
    def rulebook(self) -> Rulebook:
        return RULEBOOKS[self.rules_version]

    def role(self, key: str) -> Role:
        """With the powers that it has in this game."""
        return RULEBOOKS[self.rules_version].roles[key]

    def roles(self, keys: Iterable[str]) -> tuple[Role, ...]:
        return tuple(map(self.role, keys))

    @property
    def size(self) -> int:
        return len(self.deck)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(range(self.size))

    @property
    def quests_played(self) -> int:
        return QUESTS - self.results.count(None)

    def needs_one(self, *, success: bool) -> bool:
        """One more quest with this result would be the third."""
        return self.results.count(success) == QUESTS_TO_WIN - 1

    @property
    def is_match_point(self) -> bool:
        return self.needs_one(success=True) or self.needs_one(success=False)

    @property
    def team(self) -> tuple[int, ...]:
        return self.proposal.team if self.proposal else ()

    @property
    def lady(self) -> int | None:
        return self.lady_holders[-1] if self.lady_holders else None

    def votes_in_secret(self, seat: int | None) -> bool:
        """Whoever must vote first does so in the open, even with secret votes."""
        return self.options.secret_votes and seat not in self.first_voters

    @property
    def first_rejections(self) -> tuple[int, ...]:
        cast = (seat for seat in self.first_voters if seat in self.voted)
        return tuple(seat for seat in cast if seat not in self.first_approvals)

    @property
    def coming_leader(self) -> int | None:
        """Who is to propose next, if that is known and no plot card changes it."""
        if self.proposal is None and self.phase is not Phase.LADY:
            return self.leader
        return None if self.options.random_leader else (self.leader + 1) % self.size

    @property
    def occasion(self) -> Occasion | None:
        """That of the card which a PLOT step is about."""
        if self.asked is None or self.phase is not Phase.PLOT:
            return None
        return PLOT_CARDS[self.asked.card].occasion

    @property
    def is_before_team(self) -> bool:
        return self.proposal is None and self.phase in (Phase.GIVE, Phase.PLOT, Phase.PROPOSE)

    @property
    def is_before_quest(self) -> bool:
        """The proposed team has not set out, so a card is played ahead."""
        before = (Occasion.APPROVED, Occasion.SETTING_OUT)
        return self.phase is Phase.VOTE or self.occasion in before

    @property
    def are_cards_in(self) -> bool:
        """But the quest's result is not yet shown."""
        return self.phase is Phase.EXCALIBUR or self.occasion is Occasion.CARDS_IN

    @property
    def is_last_proposal(self) -> bool:
        return self.rejections == MAX_PROPOSALS - 1

    @property
    def open_quests(self) -> tuple[int, ...]:
        """The quests that the leader may attempt."""
        unplayed = tuple(quest for quest, result in enumerate(self.results) if result is None)
        if not self.options.targeting:
            return unplayed[:1]
        last_is_open = self.results.count(True) >= 2
        return tuple(quest for quest in unplayed if quest < QUESTS - 1 or last_is_open)

    def news_since(self, earlier: "Board") -> tuple[Event, ...]:
        return self.history[len(earlier.history) :]

    def team_size(self, quest: int) -> int:
        return self.rulebook.team_sizes[self.size][quest]

    def fails_needed(self, quest: int) -> int:
        return fails_needed(self.size, quest, self.options, self.rulebook)

    @property
    def might_be_awaited(self) -> tuple[int, ...]:
        """Whom the step waits for, as far as a spectator can tell."""
        match self.phase:
            case Phase.PROPOSE:
                return (self.leader,)
            case Phase.VOTE:
                done = self.voted if self.is_first_vote else self.voted + self.first_voters
                voters = self.first_voters if self.is_first_vote else self.seats
                return tuple(seat for seat in voters if seat not in done)
            case Phase.GIVE | Phase.PLOT:
                assert self.asked is not None
                return (self.asked.seat,)
            case Phase.QUEST:
                return self.team
            case Phase.EXCALIBUR:
                assert self.proposal is not None
                assert self.proposal.excalibur is not None
                return (self.proposal.excalibur,)
            case Phase.LADY:
                return self.lady_holders[-1:]
            case Phase.ASSASSIN:
                return self.seats
            case Phase.OVER:
                return ()

    @property
    def publicly_awaited(self) -> tuple[int, ...]:
        return () if self.phase in SECRET_PHASES else self.might_be_awaited

    @property
    def candidates(self) -> tuple[int, ...]:
        """The seats that can be picked in this step. The assassin cannot pick themselves."""
        match self.phase:
            case Phase.PROPOSE | Phase.ASSASSIN:
                return self.seats
            case Phase.EXCALIBUR:
                return tuple(seat for seat in self.team if seat not in self.might_be_awaited)
            case Phase.LADY:
                return tuple(seat for seat in self.seats if seat not in self.lady_holders)
            case Phase.GIVE | Phase.PLOT:
                assert self.asked is not None
                return self.asked.targets
            case Phase.VOTE | Phase.QUEST | Phase.OVER:
                return ()
