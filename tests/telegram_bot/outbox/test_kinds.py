"""What waits in the outbox must be readable by every later release."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from django.db import transaction

from telegram_bot.models import Delivery, Priority
from telegram_bot.outbox import messages
from telegram_bot.outbox.kinds import KINDS, decode
from telegram_bot.outbox.messages.replies import say
from telegram_bot.outbox.queuing import Outgoing
from telegram_bot.outbox.upgrades import follow_upgrade
from telegram_bot.screens.markup import Screen

SCREEN = {"text": "Hello", "rows": [[{"label": "Join", "data": "join:1:0:"}]]}
# Add to these, and never change one.
STORED = {
    "say": {"screen": SCREEN, "topic": 3, "replacing": 12},
    "admins": {"message": {"message_id": 1, "text": "/settings"}},
    **{tag: {} for tag in ("greeting", "upgraded", "games", "league_link")},
    **{tag: {"game": 7} for tag in ("step", "edit", "pin", "picture", "role")},
    **{tag: {"game": 7} for tag in ("offer", "replaced", "erasure_stands", "step_copy")},
    **{tag: {"game": 7, "step": 2} for tag in ("probe", "your_move", "reminder", "mention")},
    **{tag: {"message": 12} for tag in ("tidy", "unpin")},
    "admin_refresh": {},
    "members": {
        "message": {"message_id": 1, "text": "/begin"},
        "user_ids": (5, 6),
        "so_far": {"admins": None, "members": ((-1, 4, "muted"),)},
    },
    "dashboard_link": {"asked": (-100,), "patience": 3},
    "game_call": {"game": 7, "place": 2, "by": 3, "is_of_last_table": True},
    **{tag: {"game": 7} for tag in ("seated", "ready_check", "second_topic")},
    "lobby_mention": {"game": 7, "seats": (3, 4)},
    "left_table": {"game": 7, "step": 2},
    "setup": {"game": 7},
    "setup_closed": {"game": 7, "message": 12},
    **{tag: {"game": 7} for tag in ("your_status", "your_ending", "your_review")},
    "prompt_edit": {"game": 7, "seat": 3, "is_watched": True},
    "prompt_retired": {
        "game": 7,
        "seat": 3,
        "message": 12,
        "asked": {"step": 2, "phase": "vote", "quest": 0, "news_from": 1},
        "digest": "ab",
    },
    "no_buttons": {"message": 12},
    "history": {"game": 7, "topic": 3, "in_words": True},
    "own_history": {"game": 7, "in_words": False},
    "awaited": {"game": 7, "step": 2},
    "claims": {"game": 7},
    "report": {"of": 4},
    "repost": {"game": 7, "instead_of": None},
    "news": {"game": 7, "since": (1, 0)},
    **{f"league_{tag}": {"of": 4} for tag in ("season", "winners", "entry", "pending", "seat")},
    **{f"league_{tag}": {"of": 4} for tag in ("organiser", "check_in", "count", "topic")},
    **{f"league_{tag}": {"of": 4} for tag in ("result_link", "results_waiting")},
    "league_result_decided": {"submission_id": 4},
    **{f"league_{tag}": {"of": 4} for tag in ("moved", "round_over", "hitch", "reopened", "void")},
    "league_doubles": {"of": 4},
    "league_draw": {"of": 4, "first": 10},
}


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_kind_is_listed_under_a_tag_of_its_own():
    for module in walk_packages(messages.__path__, f"{messages.__name__}."):
        import_module(module.name)
    assert set(KINDS) == {kind for kind in descendants(Outgoing) if hasattr(kind, "tag")}
    assert sorted(kind.tag for kind in KINDS) == sorted(STORED)


@pytest.mark.parametrize("tag", STORED)
def test_a_stored_message_is_read_whole(tag):
    again = decode(Delivery(kind=tag, payload=STORED[tag])).to(1, Priority.REPLY)
    assert again.kind == tag
    assert {key: again.payload[key] for key in STORED[tag]} == STORED[tag]


@pytest.mark.parametrize(
    "damage", [{"kind": "unheard_of"}, {"payload": {"screen": 5}}, {"payload": ["Hello"]}]
)
def test_one_that_cannot_be_read_holds_up_neither_its_chat_nor_an_upgrade(bot, caplog, damage):
    party = bot.party()
    bot.wait(5)
    say(party.group.id, Screen("Damaged"), lifetime=None)
    Delivery.objects.update(**damage)
    say(party.group.id, Screen("Whole"))
    bot.settle()
    assert party.group.last.text == "Whole"
    assert "Could not prepare" in caplog.text
    caplog.clear()

    with transaction.atomic():
        follow_upgrade(party.group.id, -100123)
    assert Delivery.objects.get(failures=1).chat_id == -100123
