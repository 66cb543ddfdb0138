"""Reading a game's outcome as its league's merges make it."""

from msgspec.structs import replace

from games.leagues.models import Entry, Merge, Result
from games.leagues.models.result import read_outcome
from games.leagues.scoring.outcome import Outcome, Participant
from games.leagues.services.people.identity import Identities


class MergedOutcomes:
    def __init__(self, league_id: int) -> None:
        self._identities = Identities.of(league_id)
        self._merged = {*self._identities.merged_into, *self._identities.merged_into.values()}
        heads = Merge.objects.filter(league=league_id).values("into")
        entries = Entry.objects.filter(season__league=league_id, player__in=heads)
        self._entries = {(e.season_id, e.player_id): e for e in entries} if self._merged else {}

    def of(self, result: Result) -> Outcome:
        outcome = read_outcome(result.outcome)
        if not self._merged or self._merged.isdisjoint(p.player for p in outcome.participants):
            return outcome
        if self._identities.doubled_among(part.player for part in outcome.participants):
            # It was stored while the two were being merged. Nobody scores twice in one game.
            return outcome
        merged = tuple(self._as_head(part, result) for part in outcome.participants)
        return replace(outcome, participants=merged)

    def _as_head(self, part: Participant, result: Result) -> Participant:
        """Someone who was on the roster as a guest was entered, though nobody knew it yet."""
        if part.player not in self._merged:
            return part
        head = self._identities.head(part.player)
        entry = self._entries.get((result.season_id, head))
        was_in = entry is not None and entry.was_in(
            result.started_at or result.at, by_default=False
        )
        return replace(part, player=head, entered=part.entered or was_in)
