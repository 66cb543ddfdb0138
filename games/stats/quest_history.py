"""Turning games that have ended into quests, proposals and votes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.jobs.long_writes import bulk_insert
from games.models import Proposal, Quest, Vote
from games.models.loaded_game import LoadedGame
from games.rules.roles import Side
from games.rules.timeline import TeamTurn, team_turns, timeline

_GOOD, _EVIL = Side.GOOD.value, Side.EVIL.value


class _QuestRow(NamedTuple):
    game_id: int
    number: int
    team_size: int
    fails_needed: int
    order: int | None
    fails: int | None
    succeeded: bool | None


class _ProposalRow(NamedTuple):
    quest_id: int
    step: int
    attempt: int
    leader_id: int
    team: str
    is_clean: bool
    approved: bool
    overturned: bool


# Votes are plain tuples, since there are so many.
_VOTE_COLUMNS = ("proposal_id", "seat_id", "approve", "on_team", "role", "side")


def write_quest_history(loaded_games: Sequence[LoadedGame]) -> None:
    """Five statements, however many games there are."""
    turns_of = {loaded: team_turns(timeline(loaded.view())) for loaded in loaded_games}
    turns = [(loaded, turn) for loaded in loaded_games for turn in turns_of[loaded]]
    game_ids = [loaded.game.pk for loaded in loaded_games]

    quests = (row for loaded in loaded_games for row in _quests(loaded, turns_of[loaded]))
    bulk_insert(Quest, _QuestRow._fields, quests)
    quest_ids = _ids(Quest.objects.filter(game__in=game_ids).values_list("game", "number", "pk"))

    proposals = (
        _proposal(loaded, turn, quest_ids[loaded.game.pk, turn.proposal.quest + 1])
        for loaded, turn in turns
    )
    bulk_insert(Proposal, _ProposalRow._fields, proposals)
    stored = Proposal.objects.filter(quest__game__in=game_ids)
    proposal_ids = _ids(stored.values_list("quest__game", "step", "pk"))

    votes = (
        row
        for loaded, turn in turns
        for row in _votes(loaded, turn, proposal_ids[loaded.game.pk, turn.step])
    )
    bulk_insert(Vote, _VOTE_COLUMNS, votes)


def _quests(loaded: LoadedGame, turns: list[TeamTurn]) -> Iterator[_QuestRow]:
    board = loaded.board
    results = enumerate((turn.result for turn in turns if turn.result), start=1)
    outcomes = {each.quest: (order, each.fails, each.succeeded) for order, each in results}
    for quest in sorted({turn.proposal.quest for turn in turns}):
        size, needed = board.team_size(quest), board.fails_needed(quest)
        outcome = outcomes.get(quest, (None, None, None))
        yield _QuestRow(loaded.game.pk, quest + 1, size, needed, *outcome)


def _proposal(loaded: LoadedGame, turn: TeamTurn, quest_id: int) -> _ProposalRow:
    leader = loaded.seats_at(turn.step)[turn.proposal.leader]
    team = str(list(turn.proposal.team))
    fate = turn.vote.approved, turn.overturned_by is not None
    return _ProposalRow(quest_id, turn.step, turn.attempt, leader.pk, team, turn.is_clean, *fate)


def _votes(loaded: LoadedGame, turn: TeamTurn, proposal_id: int) -> Iterator[tuple[object, ...]]:
    vote, evil, roles = turn.vote, turn.evil, loaded.state.deal.roles
    assert evil is not None
    if vote.unvoted:
        return
    # A substitute who comes during a vote withdraws the seat's vote, and casts their own.
    voters = list(loaded.seats_at(turn.vote_step))
    for at in vote.first_voters:
        voters[at] = loaded.seats_at(turn.step_of_vote(at))[at]
    for at, seat in enumerate(voters):
        approve = None if at in vote.absent else at in vote.approved_by
        side = _EVIL if at in evil else _GOOD
        yield proposal_id, seat.id, approve, at in vote.proposal.team, roles[at], side


def _ids(rows: Iterable[tuple[int, int, int]]) -> dict[tuple[int, int], int]:
    return {(game, within_game): pk for game, within_game, pk in rows}
