"""/start, /help, /rules and /privacy."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.models.setup import Setup
from games.rules.board import Board
from games.rules.deal import (
    BALANCED,
    EVERY_EXPANSION,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Options,
)
from games.rules.refusals import IllegalMove
from games.rules.roles import ROLES
from games.wording.lists import listed
from games.wording.names import left_to_right
from games.wording.options import OPTION_TEXTS, expansions_in_play, page_of
from games.wording.roles import deck_text
from games.wording.rules import course
from games.wording.rules.game import GameRules
from games.wording.rules.plots import drawing_rule, plot_rules
from games.wording.rules.powers import role_rules
from games.wording.variants.plots import PLOT_SIGN
from telegram_bot.client import identity
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    defined,
    fits_message,
    folded,
    paragraphs,
)
from telegram_bot.screens.seat.where import where_line
from telegram_bot.screens.setup import pace_text

# A heading, with the name and description of each command.
HelpSection = tuple[str, list[tuple[str, str]]]


def welcome_screen(*, private: bool, with_lesson: bool = False) -> Screen:
    what = _(
        "I host <b>Avalon</b> for 5 to 10 players: Good tries to complete three quests, "
        "and Evil, hidden among them, tries to sink three. Play in minutes or over days."
    )
    if not private:
        new_game = button("🏰 " + _("New game"), "again", style="primary")
        return Screen(paragraphs([what], [_("/rules explains how to play.")]), [[new_game]])
    rows = [
        *_lesson_rows() * with_lesson,
        [add_to_group_button()],
        [button("🤖 " + _("Play against computers"), "again")],
    ]
    ready = _("I can now send you your roles here. /rules explains how to play.")
    return Screen(paragraphs([what], [ready]), rows)


def all_set_screen(*, with_lesson: bool) -> Screen:
    """For someone who came from a lobby, which is how most people first meet the bot."""
    text = _("All set. Your role will arrive here when the game starts.")
    return Screen(text, _lesson_rows() * with_lesson)


def add_to_group_button() -> Button:
    return Button(_("Add me to a group"), url=identity.add_to_group_link())


def lesson_pointer_screen() -> Screen:
    """For a group."""
    link = Button(_lesson_label(), url=identity.start_link("learn"))
    return Screen(_("The lesson is a game against computers, in our private chat."), [[link]])


def _lesson_label() -> str:
    return "🎓 " + _("Learn to play in five minutes")


def _lesson_rows() -> list[list[Button]]:
    return [[button(_lesson_label(), "learn", style="primary")]]


def help_screen(
    sections: Sequence[HelpSection], *, private: bool, with_lesson: bool = False
) -> Screen:
    """The first section stays on a phone's screen, since the others are folded."""
    first, *others = (
        [bold(title), *(f"{left_to_right('/' + name)} – {about}" for name, about in commands)]
        for title, commands in sections
    )
    if private:
        intro = _("Send /newgame in a group, or here to play computers. Buttons do the rest.")
    else:
        intro = _("Send /newgame, and have everyone press <b>Join</b>. Buttons do the rest.")
    text = paragraphs([intro], first, [folded(paragraphs(*others))])
    return Screen(text, _lesson_rows() * with_lesson)


def rules_screen(game: GameFacts, board: Board | None, *, private: bool) -> Screen:
    """A lobby has no board. The numbers are shown, and the rest is folded."""
    setup = game.setup
    if board:
        rules, heading = GameRules.of(board), _("The rules of this game")
    else:
        rules = _as_set_up(setup, game.size)
        heading = _("The rules for %(size)d players, as now set up") % {"size": rules.size}
    summary = [bold(heading), where_line(game) if private else "", *_numbers(rules)]
    clock = [] if setup.is_lesson else ["⏱ " + pace_text(setup), course.timeouts_rule(rules)]
    slow = _slow_rules(rules) if setup.is_slow and not game.is_solo else []
    # With nearly everything on, some languages have no room for what a role message also tells.
    deck = ["🎭 " + deck_text(rules.deck), *defined(expansions_in_play(rules.options))]
    for cards in (_cards(rules), deck):
        details = paragraphs(*_play(rules), cards, _plots(rules), clock, slow)
        if fits_message(text := paragraphs(summary, [folded(details)])):
            break
    return Screen(text)


def plain_rules_screen(*, private: bool) -> Screen:
    """Where no game is on: the plain one, and then all that a host can add to it."""
    rules = GameRules(None, BALANCED[MIN_PLAYERS], Options())
    summary = [bold(_("How to play")), *_numbers(rules)]
    play, timeouts = _play(rules), [course.timeouts_rule(rules)]
    everything = GameRules(None, tuple(ROLES), EVERY_EXPANSION)
    extras = [bold(_("Roles and expansions")), *_cards(everything), _other_expansions()]
    if private:
        return Screen(paragraphs(summary, *play, [folded(paragraphs(timeouts, extras))]))
    return Screen(paragraphs(summary, [folded(paragraphs(*play, timeouts, extras))]))


def _as_set_up(setup: Setup, size: int) -> GameRules:
    """For the smallest table from here up at which it can be dealt, if there is one."""
    for larger in range(size, MAX_PLAYERS + 1):
        with suppress(IllegalMove):
            return GameRules(larger, setup.deck_for(larger), setup.options)
    return GameRules(size, setup.roles_for(size), setup.options)


def _numbers(rules: GameRules) -> list[str]:
    return [course.sides_rule(rules), course.teams_rule(rules), course.fails_rule(rules)]


def _play(rules: GameRules) -> list[list[str]]:
    steps = [
        [_("The leader proposes a team."), course.leader_rule(rules)],
        [
            _("Everyone votes. A tie rejects."),
            course.secret_votes_rule(rules),
            course.fifth_team_rule(rules),
        ],
        [_("An approved team plays secret cards. Only Evil can play Fail.")],
    ]
    numbered = [f"{number}. {' '.join(filter(None, step))}" for number, step in enumerate(steps, 1)]
    aim = _(
        "Good wants three quests to succeed, but does not know whom to trust. "
        "Evil hides among them, and wants three to fail."
    )
    return [[aim], numbered, list(course.winning_rules(rules))]


def _cards(rules: GameRules) -> list[str]:
    return defined([*role_rules(rules), *expansions_in_play(rules.options)])


def _plots(rules: GameRules) -> list[str]:
    if not (rules.plots and rules.size):
        return []
    return [f"{PLOT_SIGN} {drawing_rule(rules.size)}", *defined(plot_rules(rules))]


def _other_expansions() -> str:
    """Only by name: one message has no room for their rules too."""
    names = (
        str(name)
        for field, value, name, _rule in OPTION_TEXTS
        if page_of(field, value) == "expansions" and getattr(EVERY_EXPANSION, field) != value
    )
    text = _("Also under Expansions, and explained here once chosen: %(options)s.")
    return text % {"options": listed(names)}


def _slow_rules(rules: GameRules) -> list[str]:
    ahead = _("You can move ahead: play your card early, or vote on a team that a leader shows.")
    if not rules.options.random_leader:
        ahead += " " + _("The next leader can prepare a team.")
    return [ahead, _("The last vote or card can be changed for five seconds.")]


def privacy_screen() -> Screen:
    stored = _(
        "I store your Telegram id, name, username and language, your settings, the title of each "
        "group that plays, and every move of every game. I do not store your conversation."
    )
    seen = _(
        "Whoever runs this bot, your group's admins and the organisers of its leagues can see "
        "finished games. So can anyone given a replay's link."
    )
    live = _(
        "While a game is on, the table shows each player only what they may know, and no other "
        "page shows a role. What you note at the table is stored, shown on no page but yours, "
        "and erased by /forgetme."
    )
    bans = _(
        "A ban or a kick stores who gave it to whom, when, for how long and why, even if they "
        "never played. The group's admins and whoever runs this bot see it, and a ban can be "
        "shown in the group. League organisers can see a kick."
    )
    reports = _(
        "A report stores who sent it about whom, its words, the game and step, and a link to the "
        "message, but not that message's text. The group's admins and whoever runs this bot see "
        "it, except the person reported. An admin who is playing sees it when the game ends."
    )
    waiting = _("/nextgame and a waiting list store which group you wait in, and since when.")
    members = _(
        "I ask Telegram whether you are in a group, muted there or its admin. I store which groups "
        "you are an admin of, and your last visit, only if you get a log-in link. Admins and "
        "organisers can see your missed deadlines and walk-outs."
    )
    leagues = _(
        "A league stores your entry, check-ins, points and the results that you send in. Its "
        "organisers can list a guest by name, username or id, and see if a ban keeps you out of "
        "a round. /forgetme also erases a guest with your username or id. For one with only your "
        "name, ask an organiser."
    )
    erasing = _("Send me /forgetme in private to erase your name and id.")
    kept = _(
        "That also erases the words of bans, kicks and reports by or about you. It lifts no ban: "
        "while one lasts, I keep a keyed hash of your id to know you by."
    )
    parts = [stored, seen, live, members, waiting, leagues, bans, reports]
    return Screen(paragraphs(*([part] for part in parts), [erasing, kept]))
