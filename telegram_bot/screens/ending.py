from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.analysis.awards import awards
from games.models import Status
from games.replay.links import public_link
from games.rules.board import Event
from games.rules.roles import Side
from games.rules.view import Reveal
from games.table import Table
from games.wording.awards import award_line
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.screens import leagues
from telegram_bot.screens.markup import (
    Screen,
    bold,
    button,
    escape,
    fits_message,
    name_markup,
    naming,
    paragraphs,
)
from telegram_bot.screens.news import news_lines
from telegram_bot.screens.step import quest_track


def ending_screen(table: Table, events: Sequence[Event]) -> Screen:
    view = table.view()
    assert view.reveal is not None
    if ending := view.board.ending:
        verdict = ["🏆 " + bold(WINNERS[ending.winner]), str(ENDINGS[ending])]
    elif table.game.status == Status.ABANDONED:
        verdict = [bold(_("The game was abandoned")), _("It stood still for two weeks.")]
    else:
        verdict = [bold(_("The game was cancelled")), _("Nobody wins.")]
    link, watch = public_link(table.game), _("Watch the replay")
    text = paragraphs(
        verdict,
        [*news_lines(table, events, ()), quest_track(view.board)],
        *(_side_lines(table, view.reveal, side) for side in Side),
        (f"🏅 {award_line(award, naming(table.seats))}" for award in awards(view) if ending),
        leagues.ending_lines(table),
        [f'<a href="{escape(link)}">{watch}</a>' if link else ""],
    )
    if events and not fits_message(text):
        return ending_screen(table, events[1:])
    return Screen(text, [[button("🔁 " + _("Play again"), "again", table, style="primary")]])


def _side_lines(table: Table, reveal: Reveal, side: Side) -> list[str]:
    return [
        bold(SIDE_NAMES[side]),
        *(
            f"{name_markup(seat.name)}: {role_name(role)}"
            for seat, role, ended_on in zip(table.seats, reveal.roles, reveal.sides, strict=True)
            if ended_on is side
        ),
    ]
