import pytest

from games.facts.gathering import game_facts
from games.inference.level import Level
from games.leagues.models import Result
from games.leagues.scoring.points import WIN_POINTS
from games.leagues.services.people.organising import found_league
from games.leagues.services.results.entering import enter_result
from games.leagues.services.results.will_it_count import forecast_for
from games.models import Status, Vacancy
from games.models.setup import LIVE_PACE, Setup
from games.rules.moves import CastVote, PlayCard, Propose
from games.rules.roles import Side
from games.services import moderation, play
from games.services.endings import conclude
from games.services.seating import lobby, substitutes
from tests.support.games.leagues import Club, finish, quests, replace, seat_with
from tests.support.games.stored import dealt_game, make_player, move_at_once, play_on

pytestmark = pytest.mark.django_db
ROLES = ("merlin", "percival", "servant", "assassin", "morgana")


def points_by_role(club, loaded):
    return [club.points(seat_with(loaded, role)) for role in ROLES]


@pytest.mark.parametrize(("hit", "points"), [(False, [12, 11, 11, 0, 0]), (True, [0, 0, 0, 10, 9])])
def test_a_win_pays_by_side_with_a_bonus_for_merlin_or_the_assassin(hit, points):
    club = Club()
    assert points_by_role(club, club.game(hit=hit)) == points


def test_by_default_neither_side_is_worth_more_at_any_size():
    good_wins = {5: 0.443, 6: 0.466, 7: 0.443, 8: 0.401, 9: 0.465, 10: 0.346}
    for size, rate in good_wins.items():
        assert WIN_POINTS[Side.GOOD][size] * rate == pytest.approx(5, abs=0.25)
        assert WIN_POINTS[Side.EVIL][size] * (1 - rate) == pytest.approx(5, abs=0.25)


def test_a_substitute_and_the_quitter_share_the_win_and_only_the_quitter_pays():
    club = Club()
    loaded = club.deal()
    quests(loaded, 1)
    quitter = seat_with(loaded, "servant")
    substitute = replace(loaded, quitter, make_player())
    finish(loaded)
    # Three of the game's ten steps were the quitter's.
    assert club.points(quitter) == round(0.3 * 11 - 5, 1)
    assert club.points(substitute) == 7.7
    assert club.standings[substitute.player_id].played == 0.7
    assert club.points(seat_with(loaded, "percival")) == 11


@pytest.mark.parametrize("rank_by", ["total", "average", "best"])
@pytest.mark.parametrize("how", ["replaced", "empty seat", "cancelled", "computer", "silent"])
def test_walking_away_from_a_loss_never_pays(how, rank_by):
    def lose(walk):
        club = Club(rank_by=rank_by, rank_games=1)
        club.game(hit=True)
        loaded = club.deal()
        quests(loaded, 2)
        loser, winner = seat_with(loaded, "morgana"), seat_with(loaded, "servant")
        if walk in ("replaced", "computer"):
            # A computer can step in only before the season forbids them.
            club.league.seasons.update(allows_computers=True)
            replace(loaded, loser, make_player() if walk == "replaced" else None)
            club.league.seasons.update(allows_computers=False)
        elif walk == "silent":
            substitutes.mark_missing(loaded, loser)
            conclude(loaded, Status.ABANDONED)
        elif walk:
            substitutes.give_up_seat(loaded, loser, Vacancy.LEFT)
        if walk == "cancelled":
            moderation.cancel(loaded, staff="admin")
        if loaded.is_playing:
            finish(loaded)
        standing = club.standings[loser.player_id]
        mate = club.standings[seat_with(loaded, "assassin").player_id]
        return standing.score, standing.rating, standing.score - club.points(winner), mate.penalties

    stayed, walked = lose(None), lose(how)
    assert walked[0] < stayed[0]
    assert walked[1] <= stayed[1]
    assert walked[2] <= stayed[2]
    assert walked[3] == 0


def test_the_game_under_way_when_a_league_is_founded_counts():
    loaded = dealt_game()
    season = found_league(name="New", group=loaded.game.group, organiser=make_player())
    finish(loaded)
    assert season.results.get().why_not == ""


def test_a_game_cancelled_by_agreement_is_listed_and_costs_nothing():
    club = Club()
    moderation.cancel(club.deal(), staff="admin")
    assert club.season.results.get().why_not == "unfinished"
    assert club.standings == {}


def test_a_missed_quest_card_is_charged_to_whoever_then_held_the_seat():
    club = Club()
    loaded = club.deal(setup=Setup(turn_seconds=LIVE_PACE))
    servant, merlin = seat_with(loaded, "servant"), seat_with(loaded, "merlin")
    substitute = replace(loaded, servant, make_player())
    move_at_once(loaded, Propose(loaded.board.leader, (servant.position, merlin.position)))
    for seat in range(5):
        move_at_once(loaded, CastVote(seat, True))
    move_at_once(loaded, PlayCard(merlin.position, True))
    play.time_out(loaded)
    finish(loaded)
    assert (club.points(substitute), club.points(servant)) == (10, -5)


def test_every_missed_deadline_of_a_random_game_is_charged_once():
    club = Club(7, walk_out_penalty=0)
    expected = 0
    for seed in range(6):
        loaded = play_on(club.deal(seed=seed), seed=seed, timeouts=0.08)
        lapses = sum(type(event).__name__ == "DutyLapsed" for event in loaded.board.history)
        expected += sum(seat.misses for seat in loaded.stints) + lapses
        expected += sum(len(cards.absent) for cards in loaded.state.cards)
    assert sum(standing.penalties for standing in club.standings.values()) == expected > 0


@pytest.mark.parametrize(
    ("rules", "why_not"),
    [
        ({"fewest_players": 6}, "size"),
        ({"deck": "mordred"}, "deck"),
        ({"deck": "balanced"}, ""),
        ({"entry": "registration"}, "entered"),
        ({"rounds_only": True}, "friendly"),
    ],
)
def test_a_game_counts_only_if_it_meets_the_seasons_rules(rules, why_not):
    club = Club(**rules)
    club.game()
    assert club.season.results.get().why_not == why_not
    assert bool(club.standings) == (not why_not)


@pytest.mark.parametrize(("allowed", "players"), [(False, 0), (True, 4)])
def test_a_game_with_a_computer_counts_only_if_the_season_allows_it(allowed, players):
    club = Club(4, allows_computers=allowed)
    loaded = lobby.open_lobby(group=club.group, host=club.people[0], setup=Setup())
    for player in [*club.people[1:], lobby.spare_computer(loaded)]:
        lobby.join(loaded, player)
    lobby.deal(loaded)
    finish(loaded)
    assert len(club.standings) == players


def test_a_game_with_easy_computers_never_counts_and_its_lobby_says_so():
    club = Club(4, allows_computers=True)
    loaded = lobby.open_lobby(group=club.group, host=club.people[0], setup=Setup(level=Level.EASY))
    for player in club.people[1:]:
        lobby.join(loaded, player)
    assert forecast_for(game_facts(loaded)).why_not is None
    lobby.join(loaded, lobby.spare_computer(loaded))
    assert forecast_for(game_facts(loaded)).why_not == "easy_computer"
    lobby.deal(loaded)
    finish(loaded)
    assert (club.season.results.get().why_not, club.standings) == ("easy_computer", {})


def test_a_group_without_a_league_pays_one_query(django_assert_num_queries):
    loaded = finish(dealt_game())
    with django_assert_num_queries(1):
        enter_result(loaded)
    assert not Result.objects.exists()
