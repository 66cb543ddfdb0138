"""Figures for players, from whichever of their games the asker may see."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from games.inference.awards import Feat
from games.inference.milestones import MilestoneProgress
from games.models import Player
from games.rules.roles import Side
from games.stats.collection import progress_by_player
from games.stats.models import SeatSummary
from games.stats.rates import Rate

PARTNER_GAMES = 3
_WINS = {"wins": Count("won", filter=Q(won=True)), "results": Count("won")}


class PlayerWins(NamedTuple):
    player: Player
    wins: Rate


class Career:
    """Games with computer players, or else those without: the other kind is only `apart`."""

    def __init__(
        self, player: Player, seats: QuerySet[SeatSummary], *, with_computers: bool = False
    ) -> None:
        self.player = player
        self._seats = seats.filter(player=player, with_computers=with_computers)
        self.wins = self.apart = self.found_as_merlin = self.hit_as_assassin = self.votes = Rate()
        self.wins_by_side = dict.fromkeys(Side, Rate())
        self.wins_by_role: defaultdict[str, Rate] = defaultdict(Rate)
        self.awards, self.awards_apart = Counter[Feat](), Counter[Feat]()
        # Whether games.stats.backfill has reached all of their games.
        self.has_all_awards = True
        kinds = seats.filter(player=player).values("with_computers", "role", "side", "award")
        for kind in kinds.annotate(
            **_WINS,
            games=Count("*"),
            found=Count("found_as_merlin", filter=Q(found_as_merlin=True)),
            hunted=Count("found_as_merlin"),
            hits=Count("hit_as_assassin", filter=Q(hit_as_assassin=True)),
            strikes=Count("hit_as_assassin"),
            right=Sum("right_votes"),
            votes=Sum("good_votes"),
        ):
            wins = Rate(kind["wins"], kind["results"])
            is_apart = kind["with_computers"] != with_computers
            self.has_all_awards &= kind["award"] is not None
            if kind["award"]:
                awards = self.awards_apart if is_apart else self.awards
                awards[Feat(kind["award"])] += kind["games"]
            if is_apart:
                self.apart += wins
                continue
            self.wins += wins
            self.wins_by_side[Side(kind["side"])] += wins
            if wins and kind["role"]:
                self.wins_by_role[kind["role"]] += wins
            self.found_as_merlin += Rate(kind["found"], kind["hunted"])
            self.hit_as_assassin += Rate(kind["hits"], kind["strikes"])
            # Merlin's wrong votes are cover.
            if kind["role"] != "merlin":
                self.votes += Rate(kind["right"], kind["votes"])

    def milestones(self) -> list[MilestoneProgress]:
        """Empty with computer players, or with no games."""
        return progress_by_player(self._seats).get(self.player.pk, [])

    def best_partners(self, most: int) -> list[PlayerWins]:
        """Whom they win with on the same side. A few lucky games do not top the list."""
        shared: defaultdict[int, Rate] = defaultdict(Rate)
        for side in Side:
            games = self._seats.filter(side=side, won__isnull=False).values("game")
            beside = SeatSummary.objects.filter(game__in=games, side=side)
            for partner, wins in wins_by_player(beside.exclude(player=self.player)).items():
                shared[partner] += wins
        regulars = [partner for partner in sorted(shared) if shared[partner].total >= PARTNER_GAMES]
        # As if each pair had begun with two wins and three losses.
        regulars.sort(key=lambda each: -(shared[each].hits + 2) / (shared[each].total + 5))
        return _with_players({partner: shared[partner] for partner in regulars[:most]})


def best_players(seats: QuerySet[SeatSummary], most: int) -> list[PlayerWins]:
    """By wins, then by fewest games, in games among people."""
    counts = _wins_of_each(seats.filter(with_computers=False)).filter(results__gt=0)
    return _with_players(_rates(counts.order_by("-wins", "results", "player")[:most]))


def wins_by_player(seats: QuerySet[SeatSummary]) -> dict[int, Rate]:
    return _rates(_wins_of_each(seats))


def _wins_of_each(seats: QuerySet[SeatSummary]) -> QuerySet[Any, Any]:
    return seats.values_list("player").annotate(**_WINS)


def _rates(rows: Iterable[tuple[int, int, int]]) -> dict[int, Rate]:
    return {player: Rate(wins, results) for player, wins, results in rows}


def _with_players(wins: dict[int, Rate]) -> list[PlayerWins]:
    players = Player.objects.in_bulk(wins)
    return [PlayerWins(players[player], rate) for player, rate in wins.items()]
