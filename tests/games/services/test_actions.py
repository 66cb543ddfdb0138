"""Who may do what besides taking a turn, decided with no Telegram."""

from dataclasses import dataclass
from functools import partial

import pytest

from games.models import Player, Status, Vacancy
from games.models.setup import Setup
from games.refused import Refused
from games.rules.ahead.deciding import ShowTeam
from games.rules.deal import TwoFails
from games.services import moderation
from games.services.actions import ahead, moderating, seats, setup, turns
from games.services.actions.checks import Seen, require_welcome_in_private
from games.services.seating import lobby
from games.wording.options import OPTION_TEXTS
from tests.support.games.stored import dealt_game, make_group, make_player

pytestmark = pytest.mark.django_db

LOBBY = Seen("", 0)


@dataclass
class Visitor:
    player_if_known: Player
    is_admin: bool = False

    def is_playing_at(self, loaded):
        return loaded.has_sat(self.player_if_known)


@pytest.fixture
def host():
    return make_player()


@pytest.fixture
def waiting(host):
    return lobby.open_lobby(group=make_group(), host=host)


def test_only_the_host_changes_the_setup_but_anyone_seated_may_close_it(waiting):
    seats.join(waiting, guest := make_player(), Seen.now(waiting))
    with pytest.raises(Refused, match="Only the host"):
        setup.choose_preset(waiting, guest, LOBBY, "plain")
    setup.close(waiting, guest, LOBBY)
    with pytest.raises(Refused, match="Only the host"):
        setup.close(waiting, make_player(), LOBBY)


def test_a_paired_role_comes_and_goes_with_its_partner(waiting, host):
    setup.choose_preset(waiting, host, LOBBY, "plain")
    assert setup.toggle_role(waiting, host, LOBBY, "good_lancelot")
    assert waiting.setup.roles == ("good_lancelot", "evil_lancelot")
    assert not setup.toggle_role(waiting, host, LOBBY, "evil_lancelot")
    assert waiting.setup.roles == ()


def test_one_reading_of_a_rule_replaces_the_other(waiting, host):
    both, never = (n for n, text in enumerate(OPTION_TEXTS) if text[0] == "two_fails")
    assert setup.toggle_option(waiting, host, LOBBY, both)
    assert setup.toggle_option(waiting, host, LOBBY, never)
    assert waiting.setup.options.two_fails is TwoFails.NEVER
    assert not setup.toggle_option(waiting, host, LOBBY, never)
    assert waiting.setup == Setup()


def test_a_choice_that_was_never_offered_is_refused(waiting, host):
    for choose in (
        lambda: setup.choose_preset(waiting, host, LOBBY, "chess"),
        lambda: setup.toggle_role(waiting, host, LOBBY, "servant"),
        lambda: setup.toggle_option(waiting, host, LOBBY, -1),
        lambda: setup.choose_pace(waiting, host, LOBBY, 1),
    ):
        with pytest.raises(Refused, match="no longer works"):
            choose()
    assert waiting.setup == Setup()


def test_too_few_players_are_refused_in_words(waiting, host):
    with pytest.raises(Refused, match="needs 5 to 10 players"):
        lobby.deal(waiting)


def test_a_lobbys_leave_button_gives_up_no_seat_once_the_game_has_started():
    loaded = dealt_game()
    with pytest.raises(Refused, match="already started"):
        seats.leave_lobby(loaded, loaded.seats[0].player, LOBBY)


def test_whoever_leaves_is_not_welcome_in_private_until_they_come_back():
    loaded = dealt_game()
    seat = loaded.seats[0]
    seats.leave(loaded, seat.player)
    with pytest.raises(Refused, match="Your seat is on offer"):
        require_welcome_in_private(loaded, seat.player)
    seats.come_back(loaded, seat.player, Seen.now(loaded))
    require_welcome_in_private(loaded, seat.player)


@pytest.mark.parametrize("act", [moderating.extend, moderating.pause, moderating.resume])
def test_a_stranger_does_not_moderate(act):
    with pytest.raises(Refused, match="Only the players or a group admin"):
        act(dealt_game(), Visitor(make_player()))


def test_an_admin_cancels_alone_only_if_they_are_not_playing():
    loaded = dealt_game()
    moderating.cancel(loaded, Visitor(loaded.seats[0].player, is_admin=True))
    assert loaded.is_playing
    moderating.cancel(loaded, Visitor(make_player(), is_admin=True))
    assert loaded.game.status == Status.CANCELLED


def test_a_vote_to_cancel_from_another_step_is_refused():
    loaded = dealt_game()
    with pytest.raises(Refused, match="That step is over"):
        moderating.vote_on_cancelling(loaded, loaded.seats[0].player, Seen("", 0), in_favour=True)


def test_an_admin_removes_a_player_and_a_stranger_does_not():
    loaded = dealt_game()
    with pytest.raises(Refused, match="Only the host or a group admin"):
        seats.kick(loaded, Visitor(make_player()), loaded.seats[0])
    seats.kick(loaded, Visitor(make_player(), is_admin=True), loaded.seats[0])
    assert loaded.seats[0].vacancy == Vacancy.KICKED


@pytest.mark.parametrize(
    "press",
    [
        seats.join,
        seats.start,
        seats.leave_lobby,
        seats.come_back,
        partial(seats.volunteer, seat_id=1),
        partial(seats.accept, seat_id=1, volunteer_id=None),
        setup.open_page,
        setup.close,
        partial(setup.choose_computers, count=4),
        partial(setup.choose_preset, key="plain"),
        partial(setup.toggle_role, key="merlin"),
        partial(setup.toggle_option, number=0),
        partial(setup.add_computers, more=1),
        partial(ahead.decide, edit=ShowTeam()),
        ahead.withdraw_card,
        partial(setup.choose_pace, turn_seconds=300),
        moderating.extend_from_seat,
        moderating.resume_from_seat,
        turns.look,
    ],
)
def test_each_action_itself_refuses_a_stale_button(waiting, host, press):
    with pytest.raises(Refused, match="before I was restored"):
        press(waiting, host, Seen("lost", 0))
    moderation.cancel(waiting)
    with pytest.raises(Refused, match="This lobby has closed"):
        press(waiting, host, LOBBY)
