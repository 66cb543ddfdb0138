import pytest

from games.models.setup import Setup
from games.refused import Refused
from games.rules.deal import PRESETS, Options, TwoFails, build_deck
from games.rules.roles import SPECIAL_ROLES
from games.simulation.named_setup import setup_named
from games.wording.options import OPTION_TEXTS, PRESET_NAMES


@pytest.mark.parametrize(
    "typed",
    [
        "lady,random_leader",
        " LADY , Random-Leader,",
        "lady random leader",
        "randomLeader;lady;lady",
        "Lady of the Lake + Random leader",
        "lady\N{FULLWIDTH COMMA}random\N{NO-BREAK SPACE}leader",
    ],
)
def test_case_spaces_and_separators_do_not_matter(typed):
    assert setup_named(typed, 7) == Setup(options=Options(lady=True, random_leader=True))


def test_all_that_setup_offers_can_be_named_by_key_or_label():
    for field, value, label, _rule in OPTION_TEXTS:
        for typed in (field if value is True else f"{field}={value}", str(label)):
            assert setup_named(typed, 7).options == Options(**{field: value})
    for key, roles in PRESETS.items():
        for typed in (key, str(PRESET_NAMES[key])):
            assert setup_named(typed, 7).deck_for(7) == build_deck(7, roles)
    assert all(key in setup_named(key, 7).deck_for(7) for key in SPECIAL_ROLES)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("plot_cards,lady_of_the_sea", Options(lady="sea", plot_cards=True)),
        ("Ref-of-the-Rain secret votes", Options(lady="rain", secret_votes=True)),
        ("lady=sire; MerlinSeesRoles", Options(lady="sire", merlin_sees_roles=True)),
        ("lady=lake,lady", Options(lady=True)),
    ],
)
def test_the_variants_are_named_as_in_setup_or_in_records(typed, options):
    assert setup_named(typed, 7) == Setup(options=options)


def test_the_longest_name_is_taken():
    assert setup_named("two fails fourth and fifth", 7).options.two_fails == "fourth_and_fifth"
    options = setup_named("two fails: fourth fifth unvoted", 7).options
    assert options == Options(two_fails=TwoFails.FOURTH, fifth_unvoted=True)


@pytest.mark.parametrize(
    ("typed", "roles"),
    [
        ("oberon,merlin", "merlin oberon"),
        ("merlin,assassin,mordred", "merlin assassin mordred"),
        ("first_game,mordred", "merlin assassin mordred"),
        ("balanced,cleric,merlin", "merlin percival cleric assassin morgana oberon"),
        ("lover", "lover lover"),
        ("lovers,lover,lover", "merlin lover lover assassin"),
        ("evil lancelot", "good_lancelot evil_lancelot"),
        ("good_lancelot,evil_lancelot", "good_lancelot evil_lancelot"),
    ],
)
def test_roles_join_a_named_deck_or_stand_alone_and_bring_their_partners(typed, roles):
    assert setup_named(typed, 7).roles == tuple(roles.split())


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("lady,exkalibur", r"(?s)'exkalibur'.*excalibur.*two_fails=never.*first_game.*oberon"),
        ("two_fails", "two_fails=fourth_and_fifth"),
        ("lady,Lady of the Sea", "one Lady. Choose lady or lady_of_the_sea, not both"),
        ("sire", "lady_of_the_sea, ref_of_the_rain, sire_of_the_sea.*plot_cards"),
        ("plain,lovers", "Choose plain or lovers, not both"),
        ("two_fails=never,two_fails=fourth", "Choose two_fails=never or two_fails=fourth,"),
    ],
)
def test_a_wrong_name_or_a_contradiction_is_refused(typed, complaint):
    with pytest.raises(Refused, match=complaint):
        setup_named(typed, 7)
