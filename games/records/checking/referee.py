"""Going through a record in the order played, and knowing where it has got to."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from games.records.checking.complaints import BadRecord, require, require_among
from games.records.checking.opening import opening_of
from games.records.checking.playthrough import WAITING_FOR, Playthrough
from games.records.checking.plots import PlotEntries, give_plots
from games.records.format import Record
from games.records.format.course import DrawnPlots, ProposalRecord, QuestRecord, Use
from games.rules.board import Claim, Phase
from games.rules.board.hands import first_voters
from games.rules.claims import public_checks, roles_to_announce, with_claim
from games.rules.engine import flow
from games.rules.engine.play import chosen_quest, close_until, enter
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, PlayCard, Propose, TimeOut
from games.rules.state import Cards, State
from games.rules.timeline import team_turns, timeline
from games.rules.view import view

_BEFORE_VOTE = (Phase.GIVE, Phase.PLOT, Phase.PROPOSE)


class Referee:
    game: Playthrough

    def __init__(self, record: Record) -> None:
        self.record = record
        self.place = ""

    def play(self) -> State:
        record = self.record
        opening, last_step = opening_of(record), record.called_off_step
        require(record.called_off or last_step is None, "`called_off_step` needs `called_off`.")
        self.game = Playthrough(opening, last_step)
        for number, quest in enumerate(record.quests, 1):
            self._quest(number, quest)
        self.place = "After the last quest: "
        self._after_last_proposal()
        for _lapse in range(record.duty_lapsed):
            self.game.expect(Phase.ASSASSIN)
            self.game.apply([TimeOut()])
        if record.named:
            self.game.expect(Phase.ASSASSIN)
            self.game.apply([Assassinate(self.game.state.awaited[0], record.named)])
        self.place = ""
        self._finish()
        if record.moves:
            self._follow_moves(opening)
        self._check_seats()
        for number, stated in enumerate(record.claims, 1):
            self.place = f"Claim {number}: "
            self._add_claim(stated.claim)
        return self.game.state

    def _after_last_proposal(self) -> None:
        record, board = self.record, self.game.board
        is_between_quests = board.phase in _BEFORE_VOTE and not (board.proposal or board.rejections)
        if record.plots_drawn:
            require(is_between_quests, "No quest begins, so there are no `plots_drawn`.")
        # At a table, a game can be called off before the cards are drawn.
        went_on = record.plots_drawn or record.passed_by or record.plots_played
        if is_between_quests and record.called_off and went_on:
            self._draw(record.plots_drawn)
        plots = PlotEntries(self.game, record.plots_played)
        self._settle_lead(record.passed_by, plots)
        plots.close()

    def _draw(self, drawn: DrawnPlots) -> None:
        if self.game.board.options.plot_cards:
            if self.game.board.phase not in _BEFORE_VOTE:
                self.game.expect(Phase.GIVE)
            give_plots(self.game, drawn)

    def _settle_lead(self, passed_by: Iterable[int], plots: PlotEntries) -> None:
        plots.play_before_team()
        for leader in passed_by:
            self.game.expect(Phase.PROPOSE, leader)
            self.game.apply([TimeOut()])
            plots.play_before_team()
        plots.close_before_team()

    def _quest(self, number: int, quest: QuestRecord) -> None:
        require(quest.proposals, f"Quest {number} has no proposals.")
        self.place = f"Quest {number}: "
        self._draw(quest.plots_drawn)
        for count, proposal in enumerate(quest.proposals, 1):
            self.place = f"Quest {number}, proposal {count}: "
            went = count > 1 and self.game.board.phase is Phase.QUEST
            require(not went, "The proposal before it was approved.")
            plots = PlotEntries(self.game, proposal.plots_played)
            self._settle_lead(proposal.passed_by, plots)
            self._vote(proposal)
            plots.play_on_team()
            if count < len(quest.proposals):
                plots.close()
        last_proposal, self.place = self.place, f"Quest {number}: "
        if self.game.board.proposal is None:
            require(not quest.failed_by and not quest.absent, "No team went, so none played.")
            require(number == len(self.record.quests), "No team went, yet a quest follows.")
        elif quest.failed_by is not None:
            self._play_cards(Cards(tuple(sorted(quest.failed_by)), quest.absent))
        self.place = last_proposal
        plots.play_on_team()
        plots.close()
        self.place = f"Quest {number}: "
        if quest.excalibur:
            self._use(Phase.EXCALIBUR, quest.excalibur)
        if quest.lady:
            self._use(Phase.LADY, quest.lady)

    def _vote(self, stated: ProposalRecord) -> None:
        self.game.expect(Phase.PROPOSE, stated.leader)
        board = self.game.board
        require_among("team", stated.team, board.seats, "at the table")
        require_among("approved_by", stated.approved_by, board.seats, "at the table")
        others = tuple(seat for seat in board.seats if seat not in stated.approved_by)
        require_among("absent", stated.absent, others, "among those who did not approve")
        if board.is_last_proposal and board.options.fifth_unvoted:
            require(not stated.approved_by and not stated.absent, "This team goes without a vote.")
        else:
            require(not stated.unvoted, "This team must be voted on.")
        quest = chosen_quest(self.game.board, None if stated.quest is None else stated.quest - 1)
        self.game.apply([Propose(stated.leader, stated.team, quest, stated.excalibur)])
        if self.game.board.is_first_vote:
            self._cast(stated, self.game.board.first_voters)
        if self.game.board.phase is Phase.VOTE:
            self._cast(stated, self.game.state.awaited)
        require(self.game.board.phase is not Phase.VOTE, f"The game {WAITING_FOR[Phase.VOTE]}.")

    def _cast(self, stated: ProposalRecord, voters: tuple[int, ...]) -> None:
        present = [seat for seat in voters if seat not in stated.absent]
        self.game.apply(CastVote(seat, seat in stated.approved_by) for seat in present)
        if len(present) < len(voters):
            self.game.apply([TimeOut()])

    def _play_cards(self, cards: Cards) -> None:
        self.game.expect(Phase.QUEST)
        team = self.game.board.team
        require_among("failed_by", cards.failed_by, team, "on the team")
        require_among("absent", cards.absent, team, "on the team")
        present = (seat for seat in team if seat not in cards.absent)
        self.game.apply(PlayCard(seat, seat not in cards.failed_by) for seat in present)
        if cards.absent:
            self.game.apply([TimeOut()])
        for seat in set(cards.failed_by) ^ set(self.game.state.cards[-1].failed_by):
            who = f"Seat {seat} ({self.game.state.deal.roles[seat]})"
            could = "cannot" if seat in cards.failed_by else "must"
            raise BadRecord(f"{who} {could} play Fail here.")

    def _use(self, phase: Phase, use: Use) -> None:
        self.game.expect(phase, use.holder)
        if use.timed_out:
            require(use.target is None, "A holder who ran out of time has no `target`.")
            self.game.apply([TimeOut()])
        elif phase is Phase.EXCALIBUR:
            self.game.apply([Flip(use.holder, use.target)])
        elif use.target is None:
            raise BadRecord("`lady` needs a `target`, or `timed_out`.")
        else:
            self.game.apply([Inspect(use.holder, use.target)])

    def _finish(self) -> None:
        record, board = self.record, self.game.board
        if record.called_off:
            require(board.phase is not Phase.OVER, "The game has a result; it was not called off.")
            require(not record.winner and not record.ending, "A game called off has no result.")
            self._call_off()
        elif board.ending is None:
            raise BadRecord(f"The record stops while the game {WAITING_FOR[board.phase]}.")
        elif (record.winner, record.ending) != (board.ending.winner, board.ending):
            raise BadRecord(
                f"The record says that {record.winner} won by {record.ending}, "
                f"but by the rules {board.ending.winner} won by {board.ending}."
            )
        drawn = sum(
            turn.lancelot is not None for turn in team_turns(timeline(view(self.game.state)))
        )
        require(drawn <= len(record.lancelot_cards), f"`lancelot_cards` needs {drawn} cards.")

    def _call_off(self) -> None:
        board, stated = self.game.board, self.record.called_off_step
        # It may have been in a vote, of which `quests` tell nothing.
        vote_steps = 1 + bool(first_voters(board)) if board.phase is Phase.PROPOSE else 0
        if stated is not None:
            fits = board.step <= stated <= board.step + vote_steps
            require(fits, f"`called_off_step` is {stated}, but the record stops in {board.step}.")
            self.game.state = self.game.state.with_board(step=stated)
        last = board.step + 1 if stated is None else stated
        self.game.boards |= dict.fromkeys(range(board.step, last + 1), board)
        self.game.state = flow.end(self.game.state, None)

    def _follow_moves(self, opening: State) -> None:
        """The timed moves must give the same game. They also know of a vote left unfinished."""
        told, self.game.state = self.game.state, opening
        for number, entry in enumerate(self.record.moves, 1):
            self.place = f"Move {number}: "
            self.game.state = close_until(self.game.state, entry.step)
            step = self.game.board.step
            require(entry.step == step, f"It is in step {step}, not {entry.step}.")
            self.game.state = enter(self.game.state, entry.move)
        self.place = ""
        # Calling a game off is a step too, and may have come while a complete one was still open.
        self.game.state = close_until(
            self.game.state, told.board.step - (told.board.ending is None)
        )
        # Only an end names the voters of secret votes.
        moved = flow.end(self.game.state, None)
        same = (moved.board.history, moved.cards) == (told.board.history, told.cards)
        require(same, "`moves` and `quests` tell different games.")
        self._finish()

    def _check_seats(self) -> None:
        record, last_step = self.record, self.game.board.step
        require(record.started_at <= record.finished_at, "It finished before it started.")
        positions: dict[str, int] = {}
        for position, seat in enumerate(record.seats):
            for holder in seat.holders:
                first = positions.setdefault(holder.player, position)
                require(first == position, f"{holder.player!r} has seats {first} and {position}.")
            steps = [1, *(former.until_step for former in seat.replaced), last_step]
            in_order = steps == sorted(steps)
            require(in_order, f"Seat {position}: `until_step` must rise, from 1 to {last_step}.")
        for notice in record.notices:
            fits = notice.step <= last_step and (notice.seat or 0) < len(record.seats)
            require(fits, "A notice is about a step or a seat that the game does not have.")

    def _add_claim(self, claim: Claim) -> None:
        step, earlier = claim.step, self.game.board.claims
        require(step in self.game.boards, f"The game has no step {step}.")
        require(not earlier or earlier[-1].step <= step, "`claims` must be in order of `step`.")
        board = replace(self.game.boards[step], claims=earlier)
        if claim.check is not None:
            checks = public_checks(board)
            made = claim.check < len(checks)
            require(made, f"`check` {claim.check + 1} has not been made by step {step}.")
            can_show = claim.role is None or claim.role in roles_to_announce(
                board, checks[claim.check]
            )
            require(can_show, f"`check` {claim.check + 1} cannot have shown that `role`.")
        claims = with_claim(board, claim)
        require(claims != earlier, "It only repeats what that player said last.")
        changes = [former.until_step for former in self.record.seats[claim.seat].replaced]
        holders = range(bisect_left(changes, step), bisect_right(changes, step) + 1)
        seated = f"In step {step}, the `holder` of seat {claim.seat} is {holders[0]}"
        require(claim.holder in holders, f"{seated}, not {claim.holder}.")
        self.game.state = self.game.state.with_board(claims=claims)
