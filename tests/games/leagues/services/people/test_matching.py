import pytest

from games.leagues.services.people import entries
from games.leagues.services.people.directory import organiser_labels, public_names
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.matching import Matcher
from games.leagues.services.people.merging.merges import merge
from games.leagues.services.people.spelling import name_key
from games.leagues.services.people.typed import Typed
from tests.support.games.leagues import Club, on_telegram

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club(1)
    known = [
        on_telegram("Chloé D’Arcy", "Chloe_D", 5550001),
        on_telegram("Bjørn Groß 🎲"),
        on_telegram("Alex", "alex_k"),
        on_telegram("Alex"),
        on_telegram("Pia"),
    ]
    entries.enter_listed(club.season, [player.pk for player in known])
    club.guest("Ned Stone @ned_s")
    club.guest("Player 12")
    return club


def found(club, text):
    """A name if it is sure, a list for a question, and None for someone new."""
    match = Matcher(club.league).match(Typed.read(text))
    names = public_names(club.league.pk, filter(None, (match.sure, *match.candidates)))
    return names.get(match.sure) or [names[each] for each in match.candidates] or None


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O’Hara", "o'hara"),
        ("O´Hara", "O Hara"),
        ("Anne-Marie  Roy", " anne marie\u00a0ROY"),
        ("Zoe\u0308", "Ｚｏë"),
        ("Łukasz Straße", "lukasz STRASSE"),
        ("ПЁТР", "Петр"),
        ("علي", "علی"),
    ],
)
def test_spellings_of_one_name_are_equal(one, other):
    assert name_key(one) == name_key(other) != ""


@pytest.mark.parametrize(("one", "other"), [("राम", "रमा"), ("ハナ", "バナ"), ("🐱", "🐶")])
def test_marks_that_make_another_name_are_kept(one, other):
    assert name_key(one) != name_key(other)


def test_a_name_a_username_a_link_or_an_id_is_sure(club):
    for text in ("chloe d'arcy", "@CHLOE_D", "https://t.me/chloe_d/", "5550001", "C. (@chloe_d)"):
        assert found(club, text) == "Chloé D’Arcy"
    for text in ("Ned Stone (guest)", "ned stone - Guest", "t.me/ned_s"):
        assert found(club, text) == "Ned Stone"
    assert found(club, "bjorn gross") == "Bjørn Groß 🎲"
    assert found(club, "Alex @alex_k") == "Alex (1)"
    assert found(club, "Alex (2)") == "Alex (2)"


def test_anything_less_is_a_question(club):
    near = ("Ned", "Stone", "Ned S.", "Ned Stoen", "Stone, Ned", "Ned J Stone", "Ned Stone (late)")
    for text in (*near, "ned_s", "Ned Stone @another"):
        assert found(club, text) == ["Ned Stone"], text
    assert found(club, "alex") == ["Alex (1)", "Alex (2)"]
    assert found(club, "Pia Novak") == found(club, "Pia (guest)") == ["Pia"]


def test_other_names_are_new(club):
    for text in ("Ned Rivers", "Player 13", "@nobody_here", "ned@example.org"):
        assert found(club, text) is None, text


def test_nobody_outside_the_league_is_offered(club):
    Club(name="Rivals").guest("Wanda")
    on_telegram("Wanda", "wanda_w", 5550002)
    assert [found(club, text) for text in ("Wanda", "@wanda_w", "5550002")] == [None] * 3


def test_a_merged_row_is_found_under_either_name(club):
    merge(club.season, club.guest("Rosalind"), club.people[0], reason="Same", by=club.user)
    assert found(club, "Rosalind") == found(club, "Knights 0") == "Knights 0"


def test_only_an_organiser_is_shown_usernames_and_ids(club):
    keys = [club.guest(text).pk for text in ("@shy_one", "5550003", "Pia")]
    assert list(public_names(club.league.pk, keys).values()) == [
        "Guest (1)",
        "Guest (2)",
        "Pia (2)",
    ]
    assert list(organiser_labels(club.league.pk, keys).values()) == [
        "Guest (1) · guest, @shy_one",
        "Guest (2) · guest, ID 5550003",
        "Pia (2) · guest",
    ]
    assert found(club, "Guest") is None


def test_a_long_list_costs_no_query_for_each_name(club, django_assert_max_num_queries):
    listed = [Typed(f"Player {number}") for number in range(1000, 3000)]
    guests = make_guests(club.league, listed)
    with django_assert_max_num_queries(20):
        matcher = Matcher(club.league)
        assert [matcher.match(typed).sure for typed in listed] == [guest.pk for guest in guests]
