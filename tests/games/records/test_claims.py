import json

import pytest
from django.db import transaction

from games.models import Game, Vacancy
from games.models.loaded_game import LoadedGame
from games.records.format import Refusal
from games.records.sizes import MOST_RECORDED_CLAIMS
from games.rules.board import Claim
from games.rules.claims import heard_claims
from games.rules.view import view
from games.services.actions import claims
from games.services.actions.checks import Seen
from games.services.seating import substitutes
from tests.support.games.records import changed, exported, imported, lines, read, record
from tests.support.games.stored import dealt_game, make_player, play_on


def with_lady(*said):
    """Seat 4 inspects Merlin in step 9, and the game's last step is 17."""
    game = record(options={"lady": True}, claims=list(said))
    game["quests"][1]["lady"] = {"holder": 4, "target": 0}
    game["quests"][2]["lady"] = {"holder": 0, "timed_out": True}
    game["seats"][2]["replaced"] = [{"player": "early", "until_step": 5}]
    return game


def test_claims_are_read_as_people_write_them():
    (played,) = read(
        lines(
            with_lady(
                {"step": 1, "seat": 3, "role": " Percival"},
                {"step": 5, "seat": 3},
                {"step": 5, "seat": 2, "holder": 1, "role": "servant"},
                {"step": 10, "seat": 4, "check": 1, "side": "EVIL"},
            )
        )
    )
    assert played.state.board.claims[-1] == Claim(10, 4, check=0, side="evil")
    truths = [heard.is_true for heard in heard_claims(view(played.state))]
    assert truths == [False, None, True, False]


MERLIN = {"step": 3, "seat": 0, "role": "merlin"}
EVIL = {"step": 10, "seat": 4, "check": 1, "side": "evil"}


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ([MERLIN | {"role": "oberon"}], "Claim 1: That role is not in this game."),
        ([MERLIN | {"role": ""}], "Claim 1: That role is not in this game."),
        ([MERLIN | {"seat": 7}], "Claim 1: There is no such seat"),
        ([MERLIN | {"step": 0}], "Claim 1: The game has no step 0."),
        ([MERLIN | {"step": 18}], "Claim 1: The game has no step 18."),
        ([MERLIN, MERLIN], "Claim 2: It only repeats"),
        ([EVIL, MERLIN], "Claim 2: `claims` must be in order"),
        ([{"step": 3, "seat": 0}], "Claim 1: There is no claim to take back."),
        ([MERLIN | {"seat": 2, "step": 6}], "In step 6, the `holder` of seat 2 is 1, not 0."),
        ([MERLIN | {"seat": 2, "holder": 1}], "In step 3, the `holder` of seat 2 is 0, not 1."),
        ([EVIL | {"step": 9}], "Claim 1: `check` 1 has not been made by step 9."),
        ([EVIL | {"step": 17, "check": 2}], "`check` 2 has not been made"),
        ([EVIL | {"seat": 0}], "Claim 1: Only the player who saw it"),
        ([EVIL | {"side": "bad"}], "`side` is good or evil - at `$.claims[0]`"),
        ([EVIL | {"check": None}], "`side` needs the `check`"),
        ([EVIL | {"role": "merlin"}], "`check` 1 cannot have shown that `role`."),
        ([EVIL | {"role": "morgana", "side": "good"}], "needs the `side` evil"),
        ([MERLIN | {"true": True}], "unknown field `true`"),
        ([MERLIN, {"step": 3, "seat": 0}] * 16, "Claim 31: That is too many claims"),
        ([MERLIN] * (MOST_RECORDED_CLAIMS + 1), "It has 301 `claims`, and a game can have 300"),
    ],
)
def test_a_claim_that_could_not_have_been_made_is_refused(said, reason):
    (refusal,) = read(lines(with_lady(*said)))
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason


@pytest.mark.django_db
def test_claims_are_part_of_a_game_s_content():
    assert imported(lines(record(claims=[MERLIN]), record(claims=[MERLIN]))) == (1, 1, [])
    (refusal,) = imported(lines(changed("claims", [])))[2]
    assert "a game with other content" in refusal.reason


@pytest.mark.django_db
def test_a_played_game_comes_back_with_each_claim_its_own_maker_s():
    loaded = play_on(dealt_game(), moves=3)
    seat, newcomer = loaded.seats[2], make_player("Newcomer")
    with transaction.atomic():
        claims.claim_role(loaded, seat.player, Seen.now(loaded), "merlin")
        substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
        substitutes.volunteer(loaded, seat, newcomer)
        substitutes.accept(loaded, seat, by=loaded.seats[0].player, volunteer_id=newcomer.pk)
        claims.claim_role(loaded, newcomer, Seen.now(loaded), "merlin")
        claims.claim_role(loaded, newcomer, Seen.now(loaded), None)
    play_on(loaded)
    content = exported()
    assert json.loads(content)["claims"] == [
        {"step": 2, "seat": 2, "role": "merlin"},
        {"step": 2, "seat": 2, "holder": 1, "role": "merlin"},
        {"step": 2, "seat": 2, "holder": 1},
    ]
    Game.objects.all().delete()
    assert imported(content) == (1, 0, [])
    assert LoadedGame.read(Game.objects.get().pk).board == loaded.board
    assert exported() == content
