"""/start, /help, /rules and /privacy."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.rules.deal import Options
from games.rules.roles import ROLES
from games.wording.names import left_to_right
from games.wording.options import options_in_play
from games.wording.roles import ROLE_TEXTS, SIDE_NAMES
from telegram_bot.client import identity
from telegram_bot.screens.markup import Button, Screen, bold, button, paragraphs


def welcome_screen(*, private: bool) -> Screen:
    what = _(
        "I host <b>Avalon</b> for 5 to 10 players: Good tries to complete three quests, "
        "and Evil, hidden among them, tries to sink three. Play in minutes or over days."
    )
    if not private:
        new_game = button("🏰 " + _("New game"), "again", style="primary")
        return Screen(paragraphs([what], [_("/rules explains how to play.")]), [[new_game]])
    rows = [
        [Button(_("Add me to a group"), url=identity.add_to_group_link())],
        [button("🤖 " + _("Play against computers"), "again")],
    ]
    ready = _("I can now send you your roles here. /rules explains how to play.")
    return Screen(paragraphs([what], [ready]), rows)


def help_screen(commands: Iterable[tuple[str, str]]) -> Screen:
    intro = _("Send /newgame in a group, and have everyone press Join. Buttons do the rest.")
    lines = [f"{left_to_right('/' + name)} – {about}" for name, about in commands]
    return Screen(paragraphs([intro], lines))


def rules_screen(deck: Iterable[str] | None, options: Options) -> Screen:
    """With a deck, the rules of that game; without, every role."""
    steps = [
        bold(_("How to play")),
        _("Everyone is secretly Good or Evil. Good wants three quests to succeed."),
        _("1. The leader proposes a team, and the lead moves on."),
        _("2. Everyone votes. A tie rejects. After five rejections in a row, Evil wins."),
        _("3. An approved team plays secret cards. Only Evil can play Fail."),
        _("4. One Fail sinks a quest. With seven or more players, quest 4 takes two."),
        _(
            "5. Three failed quests win for Evil. After three successes the assassin can still "
            "win by naming Merlin, or both Lovers."
        ),
    ]
    timeouts = [
        bold(_("When time runs out")),
        _(
            "A late leader is skipped, late voters abstain (on a fifth team they approve), "
            "a late card is a Success, and a late assassin passes the duty on."
        ),
    ]
    roles = [
        f"{bold(ROLE_TEXTS[key].name)} ({SIDE_NAMES[ROLES[key].side]}): {ROLE_TEXTS[key].power}"
        for key in dict.fromkeys(deck or ROLES)
    ]
    rules = [f"{bold(name)}: {rule}" for name, rule in options_in_play(options)]
    heading = bold(_("In this game") if deck else _("Roles and expansions"))
    details = "<blockquote expandable>" + "\n".join(roles + rules) + "</blockquote>"
    return Screen(paragraphs(steps, timeouts, [heading, details]))


def privacy_screen() -> Screen:
    stored = _(
        "I store your Telegram id, name, username and language, your settings, the title of each "
        "group that plays, and every move of every game. I do not store your conversation."
    )
    seen = _(
        "Whoever runs this bot, and the organisers of your group's leagues, can see finished "
        "games. So can anyone given a replay's link. No page shows the roles of a game in progress."
    )
    erasing = _("Send me /forgetme in private to erase your name and id.")
    return Screen(paragraphs([stored], [seen], [erasing]))
