"""The quests, proposals and votes on a game's page."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F, Prefetch

from games.models import Proposal, Quest, Vote
from games.models.loaded_game import LoadedGame
from games.wording.roles import role_name


class VoteShown(NamedTuple):
    name: str
    role: str
    side: str


class ProposalShown(NamedTuple):
    proposal: Proposal
    leader: str
    team: list[str]
    approving: list[VoteShown]
    rejecting: list[VoteShown]
    absent: list[VoteShown]


def quests_shown(loaded: LoadedGame) -> dict[Quest, list[ProposalShown]]:
    """In the order played."""
    quests = loaded.game.quests.order_by(F("order").asc(nulls_last=True), "number")
    proposals = Proposal.objects.order_by("step").select_related("leader")
    votes = Vote.objects.order_by("seat__position").select_related("seat")
    return {
        quest: [_shown(loaded, proposal) for proposal in quest.proposals.all()]
        for quest in quests.prefetch_related(
            Prefetch("proposals", proposals), Prefetch("proposals__votes", votes)
        )
    }


def _shown(loaded: LoadedGame, proposal: Proposal) -> ProposalShown:
    seats, votes = loaded.seats_at(proposal.step), proposal.votes.all()
    return ProposalShown(
        proposal,
        leader=proposal.leader.name,
        team=[seats[position].name for position in proposal.team],
        approving=_voters(votes, True),
        rejecting=_voters(votes, False),
        absent=_voters(votes, None),
    )


def _voters(votes: Iterable[Vote], approve: bool | None) -> list[VoteShown]:
    return [
        VoteShown(vote.seat.name, role_name(vote.role), vote.side)
        for vote in votes
        if vote.approve is approve
    ]
