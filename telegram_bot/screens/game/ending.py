from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.inference.awards import awards
from games.models import Status
from games.models.loaded_game import LoadedGame
from games.replay.links import public_link
from games.rules.board import Event
from games.rules.roles import Side
from games.rules.view import Reveal
from games.wording.awards import award_line
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.screens.game.news import news_lines
from telegram_bot.screens.game.step import quest_track
from telegram_bot.screens.leagues import seasons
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


def ending_screen(loaded: LoadedGame, events: Sequence[Event]) -> Screen:
    view = loaded.view()
    assert view.reveal is not None
    if ending := view.board.ending:
        verdict = ["🏆 " + bold(WINNERS[ending.winner]), str(ENDINGS[ending])]
    elif loaded.game.status == Status.ABANDONED:
        verdict = [bold(_("The game was abandoned")), _("It stood still for two weeks.")]
    else:
        verdict = [bold(_("The game was cancelled")), _("Nobody wins.")]
    link, watch = public_link(loaded.game), _("Watch the replay")
    text = paragraphs(
        verdict,
        [*news_lines(loaded, events, ()), quest_track(view.board)],
        *(_side_lines(loaded, view.reveal, side) for side in Side),
        (f"🏅 {award_line(award, naming(loaded.seats))}" for award in awards(view) if ending),
        seasons.ending_lines(loaded),
        [f'<a href="{escape(link)}">{watch}</a>' if link else ""],
    )
    if events and not fits_message(text):
        return ending_screen(loaded, events[1:])
    return Screen(text, [[button("🔁 " + _("Play again"), "again", loaded, style="primary")]])


def _side_lines(loaded: LoadedGame, reveal: Reveal, side: Side) -> list[str]:
    return [
        bold(SIDE_NAMES[side]),
        *(
            f"{name_markup(seat.name)}: {role_name(role)}"
            for seat, role, ended_on in zip(loaded.seats, reveal.roles, reveal.sides, strict=True)
            if ended_on is side
        ),
    ]
