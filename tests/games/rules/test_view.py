import pytest

from games.rules.view import view
from tests.support.games.rules import new_game

TEN = "merlin percival lover lover servant servant morgana mordred oberon oberoff"
EXPANDED = "merlin guinevere good_lancelot troublemaker evil_lancelot trickster lunatic"


@pytest.mark.parametrize(
    ("roles", "sights"),
    [
        (TEN, [(6, 8, 9), (0, 6), (3,), (2,), (), (), (7, 9), (6, 9), (), ()]),
        (EXPANDED, [(4, 5, 6), (2, 4), (), (), (), (4, 6), (4, 5)]),
    ],
)
def test_whom_each_role_sees(roles, sights):
    state = new_game(roles)
    assert [view(state, seat).me.sees for seat in state.board.seats] == sights


def test_a_spectator_sees_no_seat_and_no_roles():
    seen = view(new_game())
    assert (seen.me, seen.reveal) == (None, None)
