"""Figures for any set of games, in a few queries however many there are."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Any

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
    """Cancelled and abandoned games are counted as `unfinished`, and in nothing else.

    A game of which only the result is known is in no figure about what is not known.
    """

    def __init__(self, summaries: QuerySet[GameSummary]) -> None:
        self._summaries, self._finished = summaries, summaries.exclude(winner="")
        self.unfinished = self.with_history = self.proposals = self.quests = self.timeouts = 0
        self.endings = dict.fromkeys(Ending, 0)
        self.good_wins = self.with_timeouts = Rate()
        self.good_wins_by_size: defaultdict[int, Rate] = defaultdict(Rate)
        self.good_wins_by_deck: defaultdict[str, Rate] = defaultdict(Rate)
        self.hits_by_size: defaultdict[int, Rate] = defaultdict(Rate)
        self.wins_by_role: defaultdict[str, Rate] = defaultdict(Rate)
        kinds = summaries.values("deck", "size", "winner", "ending", "lancelots_swapped")
        for kind in kinds.annotate(
            games=Count("*"),
            with_history=Count("proposals"),
            all_proposals=Sum("proposals", default=0),
            all_quests=Sum("quests", default=0),
            all_timeouts=Sum("timeouts", default=0),
            late_games=Count("timeouts", filter=Q(timeouts__gt=0)),
        ):
            if not kind["winner"]:
                self.unfinished += kind["games"]
                continue
            self.with_history += kind["with_history"]
            self.proposals += kind["all_proposals"]
            self.quests += kind["all_quests"]
            self.timeouts += kind["all_timeouts"]
            self.with_timeouts += Rate(kind["late_games"], kind["with_history"])
            self._count_results(kind)

    def _count_results(self, kind: Mapping[str, Any]) -> None:
        def all_or_none(happened: bool) -> Rate:
            return Rate(kind["games"] * happened, kind["games"])

        roles, size = [ROLES[key] for key in kind["deck"].split()], kind["size"]
        winner, ending = kind["winner"], kind["ending"]
        good_wins = all_or_none(winner == Side.GOOD)
        self.good_wins += good_wins
        self.good_wins_by_size[size] += good_wins
        if len(roles) == size:
            self.good_wins_by_deck[kind["deck"]] += good_wins
        if ending:
            self.endings[Ending(ending)] += kind["games"]
        if ending in (Ending.ASSASSIN_HIT, Ending.ASSASSIN_MISSED):
            self.hits_by_size[size] += all_or_none(ending == Ending.ASSASSIN_HIT)
        for role in roles:
            side = role.side_when(kind["lancelots_swapped"])
            self.wins_by_role[role.key] += all_or_none(side == winner)

    @property
    def games(self) -> int:
        return self.good_wins.total

    @property
    def assassin_hits(self) -> Rate:
        return sum(self.hits_by_size.values(), Rate())

    def good_wins_by_day(self) -> dict[date, Rate]:
        days: defaultdict[date, Rate] = defaultdict(Rate)
        counts = self._summaries.values_list("day", "winner").annotate(games=Count("*"))
        for day, winner, games in counts:
            if winner:
                days[day] += Rate(games * (winner == Side.GOOD), games)
        return dict(days)

    def good_wins_by_option(self) -> dict[str, Rate]:
        """A game counts under each option that was on."""
        wins: defaultdict[str, Rate] = defaultdict(Rate)
        counts = self._summaries.values_list("options", "winner").annotate(games=Count("*"))
        for options, winner, games in counts:
            for key in options.split() if winner else ():
                wins[key] += Rate(games * (winner == Side.GOOD), games)
        return dict(wins)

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
