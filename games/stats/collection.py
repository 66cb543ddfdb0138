"""Whose a game's awards are, and how far players are with those that take many games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from django.db.models import QuerySet

from games.inference.awards import Feat, awards
from games.inference.milestones import (
    Appearance,
    Milestone,
    MilestoneProgress,
    progress_after,
)
from games.models import Game, Seat, Status
from games.models.loaded_game import LoadedGame
from games.stats.models import SeatSummary

# In this many of a group's games, its regulars earn most long-term awards.
RECENT_GAMES = 300


def awards_by_player(loaded: LoadedGame) -> dict[int, Feat]:
    """Those that its ending shows. In a shared seat, for whoever did most of the deeds."""
    if not loaded.is_dealt or loaded.setup.is_lesson:
        return {}
    given = {}
    for award in awards(loaded.view()):
        for position, steps in zip_longest(award.seats, award.steps):
            seats = (loaded.seats_at(step)[position] for step in steps or [loaded.step])
            doers = Counter(seat.player_id for seat in seats)
            given[doers.most_common(1)[0][0]] = award.feat
    return given


def fill_in_awards(loaded_games: Sequence[LoadedGame]) -> None:
    """For games that were summarised without them."""
    given = {loaded.game.pk: awards_by_player(loaded) for loaded in loaded_games}
    seats, by_award = SeatSummary.objects.filter(game__in=given), defaultdict(list)
    for pk, game, player in seats.values_list("pk", "game", "player"):
        by_award[given[game].get(player, "")].append(pk)
    for award, pks in by_award.items():
        SeatSummary.objects.filter(pk__in=pks).update(award=award)


def progress_by_player(seats: QuerySet[SeatSummary]) -> dict[int, list[MilestoneProgress]]:
    """Games with computer players earn none: anyone can play a hundred against the weakest."""
    in_order = seats.filter(with_computers=False).order_by("game__finished_at", "game")
    games = defaultdict(list)
    for row in in_order.values_list("player", *Appearance._fields):
        games[row[0]].append(Appearance._make(row[1:]))
    return {player: progress_after(played) for player, played in games.items()}


def reached_in_group(loaded: LoadedGame) -> dict[Milestone, list[int]]:
    """The players for whom this game completed one, by its group's games alone."""
    players = {stint.player_id for stint in loaded.stints}
    return _reached(loaded, SeatSummary.objects.filter(player__in=players, group=loaded.game.group))


def reached_anywhere(loaded: LoadedGame, seat: Seat) -> dict[Milestone, list[int]]:
    """The same for one player by all of their games, which is for them alone to hear."""
    return _reached(loaded, SeatSummary.objects.filter(player=seat.player_id))


def with_unannounced_awards(loaded: LoadedGame) -> set[int]:
    """Players who have just earned one with the help of games that the group must not learn of."""
    theirs = SeatSummary.objects.filter(player__in=[seat.player_id for seat in loaded.people])
    # Most play in one group, and their games need not be read twice.
    elsewhere = theirs.filter(with_computers=False).exclude(group=loaded.game.group)
    travellers = list(elsewhere.values_list("player", flat=True).distinct())
    anywhere = _reached(loaded, theirs.filter(player__in=travellers))
    here = reached_in_group(loaded) if anywhere else {}
    return {
        player
        for milestone, players in anywhere.items()
        for player in players
        if player not in here.get(milestone, ())
    }


def _reached(loaded: LoadedGame, seats: QuerySet[SeatSummary]) -> dict[Milestone, list[int]]:
    if loaded.game.status != Status.FINISHED or loaded.has_computers:
        return {}
    reached, contenders = defaultdict(list), _contenders(loaded.game, seats)
    for player, milestones in progress_by_player(seats.filter(player__in=contenders)).items():
        for each in milestones:
            if each.earned_in == loaded.game.pk:
                reached[each.milestone].append(player)
    return {milestone: reached[milestone] for milestone in Milestone if milestone in reached}


def _contenders(game: Game, seats: QuerySet[SeatSummary]) -> set[int]:
    """Those whose whole history must be read.

    For the rest, this game counts only towards awards that the group's last games had earned them.
    """
    finished = Game.objects.filter(group=game.group_id, status=Status.FINISHED)
    earlier = finished.filter(finished_at__lt=game.finished_at).order_by("-finished_at", "-pk")
    before = progress_by_player(seats.filter(game__in=earlier.values("pk")[:RECENT_GAMES]))
    earned = {
        (player, each.milestone)
        for player, milestones in before.items()
        for each in milestones
        if each.earned_in
    }
    return {
        player
        for player, milestones in progress_by_player(seats.filter(game=game)).items()
        if any(each.so_far and (player, each.milestone) not in earned for each in milestones)
    }
