"""Seating the final, and what an organiser is asked first."""

from collections.abc import Collection
from dataclasses import dataclass

from games.jobs.long_writes import turn
from games.leagues.models import Round, RoundState, Season
from games.leagues.scoring.standing import Standing
from games.leagues.services.people.directory import who_can_play
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.loose_ends import loose_ends
from games.leagues.services.standings import name_all, require_scored, standings_of
from games.models import Player
from games.refused import Refused


@dataclass(frozen=True)
class Cut:
    """Who has reached the final."""

    through: list[Standing]
    # Level on points across the cut, in the order of the tiebreaks.
    tied: list[Standing]
    # How many of those there is room for.
    places: int
    # Whatever could still change who is in it, or keeps someone out.
    doubts: list[str]

    @property
    def by_tiebreak(self) -> list[Standing]:
        """Those of the tied whom the season's tiebreaks put through."""
        first_out = self.tied[self.places].rank if self.tied else None
        return [row for row in self.tied[: self.places] if row.rank != first_out]


def cut_for(final: Round) -> Cut:
    season, size = final.season, final.table_size
    require_scored(season)
    telegram_ids = dict(who_can_play(season.league).values_list("pk", "telegram_id"))
    best: list[Standing] = []
    passed_over: list[Standing] = []
    standings = standings_of(season)
    for row in (standings[place] for place in range(len(standings))):
        if row.rank is None or (len(best) >= size and row.score != best[size - 1].score):
            break
        if row.player in telegram_ids:
            can_come = final.meets_in_person or telegram_ids[row.player]
            (best if can_come else passed_over).append(row)
    if len(best) < size:
        guests = " Guests can play in a final only in person." if passed_over else ""
        raise Refused(
            f"Only {len(best)} ranked players can be seated, so the final is too large.{guests}"
        )
    name_all(season, [*best, *passed_over])
    through = [row for row in best if len(best) == size or row.score != best[-1].score]
    doubts = [
        *loose_ends(season),
        *_rounds_to_come(season),
        *(f"{row.name} is not on Telegram, so misses a final online." for row in passed_over),
    ]
    return Cut(through, best[len(through) :], size - len(through), doubts)


def hold_final(
    final: Round, *, chosen: Collection[int] = (), despite: Collection[str] = ()
) -> None:
    """`chosen` is who of the tied go through, and `despite` the doubts that have been accepted."""
    # Before the lock, since large standings take a while to add up.
    cut = cut_for(final)
    winners = [row for row in cut.tied if row.player in chosen]
    if len(winners) < cut.places:
        raise Refused(f"There is a tie at the cut. Tick at least {cut.places} of those in it.")
    if not set(cut.doubts) <= set(despite):
        raise Refused("Not everything is settled. Tick the box if the final is to go ahead.")
    finalists = [row.player for row in (*cut.through, *winners)]
    with turn():
        lifecycle.open_round(final)
        require_scored(final.season)
        lifecycle.set_players(final, list(Player.objects.filter(pk__in=finalists)))
        lifecycle.draw(final)


def _rounds_to_come(season: Season) -> list[str]:
    scheduled = season.rounds.filter(state=RoundState.SCHEDULED)
    return [f"{round} is scheduled, and will not be played after a final." for round in scheduled]
