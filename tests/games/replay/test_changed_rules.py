"""A stored game stays as it was played, whatever happens to the rules afterwards."""

import json
from copy import deepcopy
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from games.drawing.picture.grid_picture import grid_picture
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.records.checking import BadRecord, play_record
from games.replay.pages import replay_response
from games.rules import deal
from games.rules.engine import flow, play, timeouts
from games.rules.roles import ROLES, Side, Sight
from games.stats.models import GameSummary, SeatSummary
from games.stats.summaries import summarise
from tests.support.games.finished import loaded_from, record_of
from tests.support.games.records import FROZEN, exported, imported
from tests.support.games.rules import new_game, random_game

PINNED = Path(__file__).with_name("rulebooks.json")


def change_the_tables(monkeypatch):
    """As docs/rules.md says to, and as drastically as can be."""
    monkeypatch.setitem(deal.RULEBOOKS, 1, deepcopy(deal.NEWEST))
    monkeypatch.setitem(deal.RULEBOOKS, 2, deal.NEWEST)
    for size in deal.TEAM_SIZES:
        monkeypatch.setitem(deal.TEAM_SIZES, size, (4, 2, 4, 2, 2))
        monkeypatch.setitem(deal.EVIL_SEATS, size, 1)
    for option in deal.TWO_FAILS:
        monkeypatch.setitem(deal.TWO_FAILS, option, (0, 1))
    for key, role in ROLES.items():
        powers = {"sees": Sight.LOVER, "shown_to": (Sight.LOVER,), "hunted": False}
        quirks = {"must_fail": True, "fools_loyalty_checks": True, "swaps_sides": False}
        side = role.side if key in ("servant", "minion") else role.side.other
        monkeypatch.setitem(ROLES, key, replace(role, side=side, **powers, **quirks))


def break_the_engine(monkeypatch):
    def broken(*args, **kwargs):
        raise AssertionError("The engine was asked about a stored game.")

    for module in (flow, play, timeouts):
        for function in vars(module).values():
            if getattr(function, "__module__", None) == module.__name__:
                # Its code, because other modules hold the function itself.
                monkeypatch.setattr(function, "__code__", broken.__code__)


def everything_shown(rf, loaded):
    eyes = ("all", "spectator", *range(1, loaded.board.size + 1))
    pages = [replay_response(rf.get("/", {"view": view}), loaded).text for view in eyes]
    return pages, grid_picture(loaded.view(), loaded.stints), record_of(loaded.state)


@pytest.mark.parametrize("seed", range(6))
def test_a_replay_its_review_and_its_picture_outlast_the_rules(rf, monkeypatch, seed):
    states = random_game(seed, timeouts=0.1)
    loaded = loaded_from(states[-1 if seed % 3 else len(states) * 3 // 4])
    before = everything_shown(rf, loaded)
    change_the_tables(monkeypatch)
    break_the_engine(monkeypatch)
    assert everything_shown(rf, loaded) == before


def summaries():
    rows = (model.objects.order_by("pk").values() for model in (GameSummary, SeatSummary))
    return [{**row, "id": None} for table in rows for row in table]


@pytest.mark.django_db
def test_exports_and_summaries_outlast_the_rules(monkeypatch):
    imported(FROZEN.read_bytes())
    before = exported(), summaries()
    change_the_tables(monkeypatch)
    break_the_engine(monkeypatch)
    SeatSummary.objects.all().delete()
    GameSummary.objects.all().delete()
    summarise(LoadedGame.read_all(Game.objects.order_by("pk")))
    assert (exported(), summaries()) == before


@pytest.mark.parametrize("seed", range(30))
def test_an_old_record_is_imported_under_its_own_tables(monkeypatch, seed):
    final = random_game(seed)[-1]
    change_the_tables(monkeypatch)
    assert play_record(record_of(final)) == final


def test_a_new_game_gets_the_new_tables_and_its_record_says_so(monkeypatch):
    change_the_tables(monkeypatch)
    final = flow.end(new_game("servant servant servant assassin minion"), None)
    assert (final.board.team_size(0), final.side(3)) == (4, Side.GOOD)
    record = record_of(final)
    assert record.rules_version == 2
    assert play_record(record) == final
    monkeypatch.undo()
    with pytest.raises(BadRecord, match="does not know `rules_version` 2"):
        play_record(record)


def tables_of(rulebook):
    def powers(role):
        plain = asdict(type(role)(key=role.key, side=None))
        return {name: value for name, value in asdict(role).items() if value != plain[name]}

    tables = {name: getattr(rulebook, name) for name in rulebook.__struct_fields__}
    tables["roles"] = {key: powers(role) for key, role in rulebook.roles.items()}
    tables["track"] = [deal.QUESTS, deal.QUESTS_TO_WIN, deal.MAX_PROPOSALS]
    return json.loads(json.dumps(tables))


@pytest.mark.parametrize("version", deal.RULEBOOKS)
def test_no_version_of_the_rules_changes_but_by_gaining_a_role(version):
    """If this fails, see "Changing a rule" in docs/rules.md."""
    pinned = json.loads(PINNED.read_text())[str(version)]
    tables = tables_of(deal.RULEBOOKS[version])
    tables["roles"] = {key: tables["roles"][key] for key in pinned["roles"]}
    assert tables == pinned
