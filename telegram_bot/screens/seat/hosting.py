"""Setup as the host sees it in private."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.models import Status
from games.wording.buttons import quoted
from telegram_bot.screens.markup import Screen, bold, paragraphs
from telegram_bot.screens.seat.where import where_line
from telegram_bot.screens.setup import chosen_lines, setup_lines, setup_rows


def private_setup_screen(game: GameFacts, page: str, league_lines: Sequence[str]) -> Screen:
    players = _("Players so far: %(count)d") % {"count": len(game.seats)}
    heading = [*_heading(game), players]
    text = paragraphs(heading, chosen_lines(game, page), setup_lines(game), league_lines)
    return Screen(text, setup_rows(game, page, with_join=False))


def closed_setup_screen(game: GameFacts, lobby_link: str | None, *, is_host: bool) -> Screen:
    if game.step:
        lines = [_("The roles are dealt.")]
    elif game.status != Status.LOBBY:
        lines = [_("The lobby has closed.")]
    elif not is_host:
        lines = [_("You are no longer the host.")]
    else:
        start = _("Once everyone is in, press %(button)s in the group.")
        back = _("Back to the lobby")
        lines = [
            _("The setup is saved."),
            start % {"button": quoted("Start game", game.group_language)},
            f'<a href="{lobby_link}">{back}</a>' if lobby_link else "",
        ]
    return Screen(paragraphs(_heading(game), lines))


def _heading(game: GameFacts) -> list[str]:
    return ["⚙️ " + bold(_("Setup")), where_line(game)]
