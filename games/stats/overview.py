"""Figures for any set of games, in a few queries however many there are."""

from collections import Counter, defaultdict
from datetime import date

from django.db.models import Count, F, Q, QuerySet, Sum

from games.models import Quest, UnwrittenHistory
from games.rules.board import Ending
from games.rules.roles import ROLES, Side
from games.stats.models import GameSummary
from games.stats.rates import Rate
from games.stats.summaries import LENGTHS

# From about here, reading every quest in its index's order beats looking up each game's.
MANY_GAMES = 20_000


class Overview:
    """Cancelled and abandoned games are counted as `unfinished`, and in nothing else."""

    def __init__(self, summaries: QuerySet[GameSummary]) -> None:
        self._summaries, self._finished = summaries, summaries.exclude(ending="")
        self.unfinished = self.proposals = self.quests = self.timeouts = 0
        self.endings = dict.fromkeys(Ending, 0)
        self.good_wins = self.with_timeouts = Rate()
        self.good_wins_by_size: defaultdict[int, Rate] = defaultdict(Rate)
        self.good_wins_by_deck: defaultdict[str, Rate] = defaultdict(Rate)
        self.hits_by_size: defaultdict[int, Rate] = defaultdict(Rate)
        self.wins_by_role: defaultdict[str, Rate] = defaultdict(Rate)
        kinds = summaries.values_list("deck", "ending", "lancelots_swapped").annotate(
            games=Count("*"),
            all_proposals=Sum("proposals"),
            all_quests=Sum("quests"),
            all_timeouts=Sum("timeouts"),
            late_games=Count("timeouts", filter=Q(timeouts__gt=0)),
        )
        for deck, ending, swapped, games, proposals, quests, timeouts, late_games in kinds:
            if not ending:
                self.unfinished += games
                continue
            self.proposals += proposals
            self.quests += quests
            self.timeouts += timeouts
            self.with_timeouts += Rate(late_games, games)
            self._count_results(deck, Ending(ending), swapped, games)

    def _count_results(self, deck: str, ending: Ending, swapped: bool, games: int) -> None:
        def all_or_none(happened: bool) -> Rate:
            return Rate(games * happened, games)

        roles = [ROLES[key] for key in deck.split()]
        good_wins = all_or_none(ending.winner is Side.GOOD)
        self.endings[ending] += games
        self.good_wins += good_wins
        self.good_wins_by_size[len(roles)] += good_wins
        self.good_wins_by_deck[deck] += good_wins
        if ending in (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED):
            self.hits_by_size[len(roles)] += all_or_none(ending is Ending.ASSASSIN_HIT)
        for role in roles:
            self.wins_by_role[role.key] += all_or_none(role.side_when(swapped) is ending.winner)

    @property
    def games(self) -> int:
        return self.good_wins.total

    @property
    def assassin_hits(self) -> Rate:
        return sum(self.hits_by_size.values(), Rate())

    def good_wins_by_day(self) -> dict[date, Rate]:
        days: defaultdict[date, Rate] = defaultdict(Rate)
        counts = self._summaries.values_list("day", "ending").annotate(games=Count("*"))
        for day, ending, games in counts:
            if ending:
                days[day] += Rate(games * (Ending(ending).winner is Side.GOOD), games)
        return dict(days)

    def games_by_length(self) -> dict[str, int]:
        counts = Counter(dict(self._finished.values_list("length").annotate(games=Count("*"))))
        return {label: counts[band] for band, label in enumerate(LENGTHS.values())}

    def fails_by_quest(self) -> dict[int, Rate]:
        """Leaves out games_without_quests()."""
        # The sum keeps the database from looking games up.
        quests = Quest.objects.alias(of=F("game") + 0 if self.games > MANY_GAMES else F("game"))
        results = quests.filter(of__in=self._finished.values("game"))
        counts = results.values_list("number", "succeeded").annotate(times=Count("*"))
        fails: defaultdict[int, Rate] = defaultdict(Rate)
        for number, succeeded, times in counts.order_by("number"):
            if succeeded is not None:
                fails[number] += Rate(0 if succeeded else times, times)
        return dict(fails)

    def games_without_quests(self) -> int:
        """Those that games.stats.backfill has still to reach, or could not read."""
        if not UnwrittenHistory.objects.exists():
            return 0
        return self._finished.filter(game__in=UnwrittenHistory.objects.values("game")).count()
