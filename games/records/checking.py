"""Playing a record through the rules, or checking its result if that is all that it has."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import asdict, replace

from games.in_person.checking import Told, check_scorecard
from games.in_person.scorecard import Scorecard
from games.records.format import ProposalRecord, QuestRecord, Record, ResultRecord, Use
from games.refused import Refused
from games.rules.board import Board, Claim, Ending, Phase, Voted
from games.rules.claims import public_checks, with_claim
from games.rules.deal import LANCELOT_CARDS, RULEBOOKS, Deal, Options, build_deck
from games.rules.engine import flow
from games.rules.engine.play import apply, chosen_quest, close_until, enter
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, Move, PlayCard, Propose, TimeOut
from games.rules.refusals import IllegalMove
from games.rules.roles import Side
from games.rules.state import Cards, State
from games.rules.timeline import team_turns, timeline
from games.rules.view import view
from games.wording.refusals import refusal_text

_Word = TypeVar("_Word", bound=StrEnum)
_LANCELOT_DRAWS = 3
_WAITING_FOR = {
    Phase.PROPOSE: "is waiting for a proposal",
    Phase.VOTE: "is still voting, because half the table or more is absent",
    Phase.QUEST: "is waiting for the team's cards (`failed_by`)",
    Phase.EXCALIBUR: "is waiting for the holder of Excalibur (`excalibur`)",
    Phase.LADY: "is waiting for the Lady of the Lake (`lady`)",
    Phase.ASSASSIN: "is waiting for the assassin (`named`)",
    Phase.OVER: "is already over",
}


class BadRecord(Exception):
    """Its text says where the record breaks the rules, and how."""


def play_record(record: Record) -> State:
    """The state that the record ends in. Raises BadRecord."""
    referee = _Referee(record)
    try:
        return referee.play()
    except IllegalMove as error:
        raise BadRecord(referee.place + refusal_text(error)) from None
    except BadRecord as error:
        raise BadRecord(f"{referee.place}{error}") from None


def score_record(record: ResultRecord) -> Scorecard:
    """Raises BadRecord."""
    _require(record.started_at <= record.finished_at, "It finished before it started.")
    players = [seat.player for seat in record.seats]
    for player in players:
        _require(players.count(player) == 1, f"{player!r} has more than one seat.")
    try:
        return check_scorecard(
            [Told(s.name or s.player, _word("side", Side, s.side), s.role) for s in record.seats],
            winner=_word("winner", Side, record.winner),
            ending=_word("ending", Ending, record.ending),
            named=record.named,
            assassin=record.assassin,
        )
    except Refused as refusal:
        raise BadRecord(str(refusal)) from None


def _word(field: str, words: type[_Word], text: str | None) -> _Word | None:
    _require(not text or text in list(words), f"`{field}` is one of: {', '.join(words)}.")
    return words(text) if text else None


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise BadRecord(complaint)


def _require_among(field: str, seats: tuple[int, ...], allowed: Iterable[int], what: str) -> None:
    if strangers := set(seats).difference(allowed):
        raise BadRecord(f"`{field}` has seat {min(strangers)}, which is not {what}.")
    _require(len(set(seats)) == len(seats), f"`{field}` has a seat twice.")


def _opening(record: Record) -> State:
    roles = tuple(seat.role for seat in record.seats)
    version = record.rules_version
    _require(version in RULEBOOKS, f"This release does not know `rules_version` {version}.")
    rulebook = RULEBOOKS[version]
    size = len(build_deck(len(roles), roles, rulebook))
    options = Options(**asdict(record.options)) if record.options else Options()
    proposals = (proposal for quest in record.quests for proposal in quest.proposals)
    leaders = [seat for each in proposals for seat in (*each.passed_by, each.leader)]
    leaders += record.passed_by
    first = next(iter(leaders), None) if record.first_leader is None else record.first_leader
    if first is None:
        raise BadRecord("There is no proposal.")

    draws = record.leader_draws
    _require(options.random_leader or not draws, "`leader_draws` needs the option random_leader.")
    if options.random_leader and not draws:
        draws = tuple((after - before) % size for before, after in pairwise(leaders))
    _require(all(0 < draw < size for draw in draws), "The lead must move to another seat.")

    cards = record.lancelot_cards
    if any(rulebook.roles[key].swaps_sides for key in roles):
        possible = len(cards) <= _LANCELOT_DRAWS and sum(cards) <= sum(LANCELOT_CARDS)
        _require(possible, "`lancelot_cards` has at most three cards, at most two of them true.")
        cards += (False,) * (_LANCELOT_DRAWS - len(cards))
    else:
        _require(not cards, "`lancelot_cards` needs the Lancelots.")
    return flow.begin(Deal(roles, record.assassin, first, draws, cards), options, version)


class _Referee:
    state: State

    def __init__(self, record: Record) -> None:
        self.record = record
        self.place = ""
        # As each step stood while it was open, for the claims that were made in it.
        self.boards: dict[int, Board] = {}

    def play(self) -> State:
        record = self.record
        self.state = opening = _opening(record)
        for number, quest in enumerate(record.quests, 1):
            self._quest(number, quest)
        self.place = "After the last quest: "
        self._pass_lead(record.passed_by)
        for _lapse in range(record.duty_lapsed):
            self._expect(Phase.ASSASSIN)
            self._apply([TimeOut()])
        if record.named:
            self._expect(Phase.ASSASSIN)
            self._apply([Assassinate(self.state.awaited[0], record.named)])
        self.place = ""
        self._finish()
        if record.moves:
            self._follow_moves(opening)
        self._check_seats()
        for number, stated in enumerate(record.claims, 1):
            self.place = f"Claim {number}: "
            self._add_claim(stated.claim)
        return self.state

    def _apply(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.boards[self.state.board.step] = self.state.board
            self.state = apply(self.state, move)

    def _expect(self, phase: Phase, seat: int | None = None) -> None:
        if self.state.board.phase is not phase:
            raise BadRecord(f"The game {_WAITING_FOR[self.state.board.phase]}.")
        if seat is not None and seat != (awaited := self.state.awaited[0]):
            part = "leader" if phase is Phase.PROPOSE else "holder"
            raise BadRecord(f"The {part} is seat {awaited}, not seat {seat}.")

    def _pass_lead(self, leaders: Iterable[int]) -> None:
        for leader in leaders:
            self._expect(Phase.PROPOSE, leader)
            self._apply([TimeOut()])

    def _quest(self, number: int, quest: QuestRecord) -> None:
        _require(quest.proposals, f"Quest {number} has no proposals.")
        for count, proposal in enumerate(quest.proposals, 1):
            self.place = f"Quest {number}, proposal {count}: "
            went = count > 1 and self.state.board.phase is Phase.QUEST
            _require(not went, "The proposal before it was approved.")
            voted = self._vote(proposal)
        self.place = f"Quest {number}: "
        if not voted.approved:
            _require(not quest.failed_by and not quest.absent, "No team went, so none played.")
            _require(number == len(self.record.quests), "No team went, yet a quest follows.")
        elif quest.failed_by is not None:
            self._play_cards(voted, Cards(tuple(sorted(quest.failed_by)), quest.absent))
        if quest.excalibur:
            self._use(Phase.EXCALIBUR, quest.excalibur)
        if quest.lady:
            self._use(Phase.LADY, quest.lady)

    def _vote(self, stated: ProposalRecord) -> Voted:
        self._pass_lead(stated.passed_by)
        self._expect(Phase.PROPOSE, stated.leader)
        board = self.state.board
        _require_among("team", stated.team, board.seats, "at the table")
        _require_among("approved_by", stated.approved_by, board.seats, "at the table")
        others = tuple(seat for seat in board.seats if seat not in stated.approved_by)
        _require_among("absent", stated.absent, others, "among those who did not approve")
        rejected_by = tuple(seat for seat in others if seat not in stated.absent)
        if board.is_last_proposal and board.options.fifth_unvoted:
            _require(not stated.approved_by and not stated.absent, "This team goes without a vote.")
            rejected_by = ()
        else:
            _require(not stated.unvoted, "This team must be voted on.")
        quest = chosen_quest(self.state.board, None if stated.quest is None else stated.quest - 1)
        self._apply([Propose(stated.leader, stated.team, quest, stated.excalibur)])
        self._apply(CastVote(seat, True) for seat in stated.approved_by)
        self._apply(CastVote(seat, False) for seat in rejected_by)
        if stated.absent:
            self._apply([TimeOut()])
        _require(self.state.board.phase is not Phase.VOTE, f"The game {_WAITING_FOR[Phase.VOTE]}.")
        decided = self.state.board.news_since(board)[0]
        assert isinstance(decided, Voted)
        return decided

    def _play_cards(self, voted: Voted, cards: Cards) -> None:
        team = voted.proposal.team
        _require_among("failed_by", cards.failed_by, team, "on the team")
        _require_among("absent", cards.absent, team, "on the team")
        present = (seat for seat in team if seat not in cards.absent)
        self._apply(PlayCard(seat, seat not in cards.failed_by) for seat in present)
        if cards.absent:
            self._apply([TimeOut()])
        for seat in set(cards.failed_by) ^ set(self.state.cards[-1].failed_by):
            who = f"Seat {seat} ({self.state.deal.roles[seat]})"
            could = "cannot" if seat in cards.failed_by else "must"
            raise BadRecord(f"{who} {could} play Fail here.")

    def _use(self, phase: Phase, use: Use) -> None:
        self._expect(phase, use.holder)
        if use.timed_out:
            _require(use.target is None, "A holder who ran out of time has no `target`.")
            self._apply([TimeOut()])
        elif phase is Phase.EXCALIBUR:
            self._apply([Flip(use.holder, use.target)])
        elif use.target is None:
            raise BadRecord("`lady` needs a `target`, or `timed_out`.")
        else:
            self._apply([Inspect(use.holder, use.target)])

    def _finish(self) -> None:
        record, board = self.record, self.state.board
        if record.called_off:
            _require(board.phase is not Phase.OVER, "The game has a result; it was not called off.")
            _require(not record.winner and not record.ending, "A game called off has no result.")
            # The vote that it was called off in is a step that only `moves` know of.
            self.boards |= {board.step: board, board.step + 1: board}
            self.state = flow.end(self.state, None)
        elif board.ending is None:
            raise BadRecord(f"The record stops while the game {_WAITING_FOR[board.phase]}.")
        elif (record.winner, record.ending) != (board.ending.winner, board.ending):
            raise BadRecord(
                f"The record says that {record.winner} won by {record.ending}, "
                f"but by the rules {board.ending.winner} won by {board.ending}."
            )
        drawn = sum(turn.lancelot is not None for turn in team_turns(timeline(view(self.state))))
        _require(drawn <= len(record.lancelot_cards), f"`lancelot_cards` needs {drawn} cards.")

    def _follow_moves(self, opening: State) -> None:
        """The timed moves must give the same game. They also know of a vote left unfinished."""
        told, self.state = self.state, opening
        for number, entry in enumerate(self.record.moves, 1):
            self.place = f"Move {number}: "
            self.state = close_until(self.state, entry.step)
            step = self.state.board.step
            _require(entry.step == step, f"It is in step {step}, not {entry.step}.")
            self.state = enter(self.state, entry.move)
        self.place = ""
        # Calling a game off is a step too, and may have come while a complete one was still open.
        self.state = close_until(self.state, told.board.step - (told.board.ending is None))
        same = (self.state.board.history, self.state.cards) == (told.board.history, told.cards)
        _require(same, "`moves` and `quests` tell different games.")
        self._finish()

    def _check_seats(self) -> None:
        record, last_step = self.record, self.state.board.step
        _require(record.started_at <= record.finished_at, "It finished before it started.")
        positions: dict[str, int] = {}
        for position, seat in enumerate(record.seats):
            for holder in seat.holders:
                first = positions.setdefault(holder.player, position)
                _require(first == position, f"{holder.player!r} has seats {first} and {position}.")
            steps = [1, *(former.until_step for former in seat.replaced), last_step]
            in_order = steps == sorted(steps)
            _require(in_order, f"Seat {position}: `until_step` must rise, from 1 to {last_step}.")
        for notice in record.notices:
            fits = notice.step <= last_step and (notice.seat or 0) < len(record.seats)
            _require(fits, "A notice is about a step or a seat that the game does not have.")

    def _add_claim(self, claim: Claim) -> None:
        step, earlier = claim.step, self.state.board.claims
        _require(step in self.boards, f"The game has no step {step}.")
        _require(not earlier or earlier[-1].step <= step, "`claims` must be in order of `step`.")
        board = replace(self.boards[step], claims=earlier)
        if claim.check is not None:
            made = claim.check < len(public_checks(board))
            _require(made, f"`check` {claim.check + 1} has not been made by step {step}.")
        claims = with_claim(board, claim)
        _require(claims != earlier, "It only repeats what that player said last.")
        changes = [former.until_step for former in self.record.seats[claim.seat].replaced]
        holders = range(bisect_left(changes, step), bisect_right(changes, step) + 1)
        seated = f"In step {step}, the `holder` of seat {claim.seat} is {holders[0]}"
        _require(claim.holder in holders, f"{seated}, not {claim.holder}.")
        self.state = self.state.with_board(claims=claims)
