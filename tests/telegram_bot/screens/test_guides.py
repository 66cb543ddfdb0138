import re
from dataclasses import replace

import pytest
from django.utils import translation

from games.facts.gathering import game_facts
from games.models import Game
from games.models.setup import Setup
from games.rules.deal import Options, TwoFails
from games.rules.variants.ladies import OtherLady
from games.wording.variants.plots import PLOT_TEXTS, PlotText
from telegram_bot.handlers.menu import publish_menus
from telegram_bot.handlers.registry import COMMANDS, Where, commands_for
from telegram_bot.screens.guides import plain_rules_screen, rules_screen
from telegram_bot.screens.markup import MESSAGE_LENGTH, fits_message, visible_length
from tests.support.games.stored import dealt_game, make_player


def listed_in(message):
    return re.findall(r"^/(\w+) – ", message.text, re.M)


def unfolded_lines(message):
    (fold,) = (each for each in message.content.entities if each["type"] == "expandable_blockquote")
    assert fold["offset"] + fold["length"] == len(message.text.encode("utf-16-le")) // 2
    return message.text[: fold["offset"]].strip().splitlines()


@pytest.mark.parametrize(
    ("where", "first"),
    [
        (Where.GROUP, ["newgame", "status", "history", "rules"]),
        (Where.PRIVATE, ["games", "status", "myrole", "rules", "learn"]),
    ],
)
def test_help_and_the_menu_have_every_command_once_in_one_order(bot, monkeypatch, where, first):
    monkeypatch.setitem(COMMANDS, "novel", replace(COMMANDS["help"], about="In no section"))
    bot.call(publish_menus(bot.runtime.bot))
    party = bot.party()
    ann = party.users[0]
    chat = party.group if where is Where.GROUP else ann.chat
    message = bot.say(ann, chat, "/help")
    offered = [name for name, each in COMMANDS.items() if each.about and where in each.menu]
    for_admins = list(commands_for(Where.ADMINS)) if where is Where.GROUP else []
    assert sorted(listed_in(message)) == sorted(offered + for_admins)
    assert listed_in(message) == [*bot.tg.menu(ann, chat), *for_admins]
    heading, *lines = message.text.split("\n\n")[1].splitlines()
    assert (heading, [line.split()[0][1:] for line in lines]) == ("Most used", first)


def test_help_and_rules_take_few_lines_of_a_group(bot):
    party = bot.party(10)
    ann = party.users[0]
    assert len(unfolded_lines(party.say(ann, "/help"))) == 7
    assert len(unfolded_lines(party.say(ann, "/rules"))) == 4
    assert unfolded_lines(party.start().say(ann, "/rules")) == [
        "The rules of this game",
        "4 of the 10 players are Evil.",
        "Teams for the five quests: 3, 4, 4, 5, 5.",
        "One Fail sinks a quest, but it takes two on quest 4.",
    ]


def test_with_no_game_the_rules_are_the_plain_games_and_list_what_can_be_added(bot):
    ann = bot.tg.user("Ann")
    plain, extras = bot.say(ann, ann.chat, "/rules").text.split("Roles and expansions")
    assert "to name Merlin. " in plain
    assert "Lunatic (Evil)" in extras
    assert "Excalibur: " in extras
    assert "Sire of the Sea, Plot cards" in extras


@pytest.mark.parametrize(("size", "drawn", "copies"), [(5, "1 plot card ", 1), (9, "3 plot", 3)])
def test_the_rules_have_this_tables_plot_cards_and_variants(bot, size, drawn, copies):
    party = bot.party(size).open()
    options = Options(OtherLady.RAIN, plot_cards=True, merlin_sees_roles=True, secret_votes=True)
    Game.objects.filter(pk=party.game_id).update(setup=Setup(options=options).to_stored())
    text = party.say(party.users[0], "/rules").text
    for rule in (drawn, f"The King Returns ×{copies}: Once", "Learns the role", "only the count"):
        assert rule in text
    assert ("Are You the One" in text) == (size >= 7)
    assert "Ref of the Rain goes unused" in text
    assert "Lady" not in text


def test_rules_that_are_too_long_keep_the_plot_cards_and_only_name_the_roles(db, monkeypatch):
    players = [make_player("Ann") for _ in range(10)]
    loaded = dealt_game(players, setup=Setup(options=Options(plot_cards=True)))
    with_roles = rules_screen(game_facts(loaded), loaded.board, private=False).text
    name, rule = PLOT_TEXTS["ambush"]
    wordy = rule + "." * (MESSAGE_LENGTH + 1 - visible_length(with_roles))
    monkeypatch.setitem(PLOT_TEXTS, "ambush", PlotText(name, wordy))
    text = rules_screen(game_facts(loaded), loaded.board, private=False).text
    assert fits_message(text)
    assert wordy in text
    assert "🎭 Merlin, Percival" in text


def test_the_longest_rules_fit_one_message_in_every_language(db, settings):
    good = "merlin percival good_lancelot guinevere cleric troublemaker"
    roles = tuple(f"{good} morgana evil_lancelot lunatic revealer".split())
    flags = ("excalibur", "targeting", "fifth_unvoted", "plot_cards", "merlin_sees_roles")
    options = Options(OtherLady.SEA, secret_votes=True, **dict.fromkeys(flags, True))
    loaded = dealt_game([make_player("Ann") for _ in range(10)], setup=Setup(roles, options))
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            fullest = rules_screen(game_facts(loaded), loaded.board, private=True)
            assert fits_message(fullest.text), language
            assert fits_message(plain_rules_screen(private=True).text), language


def test_house_rules_replace_the_defaults(bot):
    options = Options(lady=True, two_fails=TwoFails.NEVER, random_leader=True, fifth_unvoted=True)
    party = bot.party(7).start(setup=Setup(("lover", "lover"), options))
    text = party.say(party.users[0], "/rules").text
    for rule in ("at random", "without a vote", "card is Lover", "Lady of the Lake: ", "12 hours"):
        assert rule in text
    for default in ("takes two", "next player leads", "five teams", "Merlin", "prepare", "Excal"):
        assert default not in text


@pytest.mark.parametrize(("pace", "is_told"), [("slow", True), ("live", False)])
def test_only_a_slow_game_tells_of_moving_ahead_and_the_five_seconds(bot, pace, is_told):
    party = bot.party().start(pace)
    text = party.say(party.users[0], "/rules").text
    assert ("move ahead" in text, "five seconds" in text) == (is_told, is_told)


@pytest.mark.parametrize(
    ("players", "roles", "size", "role"),
    [
        (2, None, 5, "Percival"),
        (7, None, 7, "Oberon"),
        (5, ("morgana", "mordred", "oberon"), 7, "Mordred"),
        (5, ("good_lancelot",), 5, "Good Lancelot"),
    ],
)
def test_in_a_lobby_the_rules_are_of_the_setup_as_it_stands(bot, players, roles, size, role):
    party = bot.party(players).open()
    Game.objects.filter(pk=party.game_id).update(setup=Setup(roles).to_stored())
    text = party.say(party.users[0], "/rules").text
    assert text.startswith(f"The rules for {size} players, as now set up")
    assert f"\n{role} (" in text
    assert "Lunatic" not in text


def test_in_private_the_rules_are_of_ones_own_game_and_with_two_it_asks_which(bot):
    party = bot.party(7).start("live")
    ann = party.users[0]
    text = bot.say(ann, ann.chat, "/rules").text
    assert text.startswith("The rules of this game\nGame in Friends\n3 of the 7 players")
    bot.say(ann, bot.tg.group("Work", [ann]), "/newgame")
    bot.press(ann, bot.say(ann, ann.chat, "/rules"), "Work")
    assert ann.chat.last.text.startswith("The rules for 5 players, as now set up\nGame in Work")


def test_a_game_against_computers_promises_no_five_seconds(bot):
    ann = bot.tg.user("Ann")
    bot.say(ann, ann.chat, "/newgame slow")
    text = bot.say(ann, ann.chat, "/rules").text
    assert "12 hours" in text
    assert "five seconds" not in text
