from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.inference.awards import awards
from games.inference.milestones import Milestone
from games.models import Status
from games.rules.board import Board, Event
from games.rules.roles import Role, Side
from games.rules.view import Reveal, SpectatorView
from games.wording.awards import award_line, milestone_line
from games.wording.lists import labelled
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.client import identity
from telegram_bot.screens.game.board import quest_track
from telegram_bot.screens.game.keyboards import next_game_button
from telegram_bot.screens.game.news import event_news
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    escape,
    fits_message,
    name_markup,
    naming,
    paragraphs,
)
from telegram_bot.screens.miniapp.buttons import with_table


def ending_screen(
    view: SpectatorView,
    game: GameFacts,
    events: Sequence[Event],
    *,
    reached: Mapping[Milestone, Sequence[int]],
    league_lines: Sequence[str],
    replay_link: str | None,
) -> Screen:
    """`reached` has the ids of the players for whom the game completed each long-term award."""
    assert view.reveal is not None
    if ending := view.board.ending:
        verdict = ["🏆 " + bold(WINNERS[ending.winner]), str(ENDINGS[ending])]
    elif game.status == Status.ABANDONED:
        verdict = [bold(_("The game was abandoned")), _("It stood still for two weeks.")]
    else:
        verdict = [bold(_("The game was cancelled")), _("Nobody wins.")]
    names = naming(game.names)
    text = paragraphs(
        verdict,
        [*event_news(events, view.board, names), quest_track(view.board)],
        *(_side_lines(game, view.board, view.reveal, side) for side in Side),
        (f"🏅 {award_line(award, names)}" for award in awards(view) if ending),
        (_milestone_line(game, milestone, players) for milestone, players in reached.items()),
        league_lines,
        [replay_line(replay_link)],
    )
    if (events or reached) and not fits_message(text):
        kept = reached if events else {}
        return ending_screen(
            view, game, events[1:], reached=kept, league_lines=league_lines, replay_link=replay_link
        )
    rows = [[again_button(game)], [review_button(game)]]
    if game.is_solo:
        return with_table(Screen(text, rows), game.id)
    return Screen(text, [*rows, [next_game_button()]])


def replay_line(link: str | None) -> str:
    watch = _("Watch the replay")
    return f'<a href="{escape(link)}">{watch}</a>' if link else ""


def again_button(game: GameFacts) -> Button:
    return button("🔁 " + _("Play again"), "again", game, style="primary")


def review_button(game: GameFacts) -> Button:
    return button("🎓 " + _("Review my game"), "review", game)


def review_link(game_id: int) -> str:
    """It opens the private chat, where the review then comes."""
    return identity.start_link(f"review-{game_id}")


def _milestone_line(game: GameFacts, milestone: Milestone, players: Sequence[int]) -> str:
    winners = {seat.player_id: seat.name for seat in game.stints if seat.player_id in players}
    return "🌟 " + milestone_line(milestone, map(name_markup, winners.values()))


def _side_lines(game: GameFacts, board: Board, reveal: Reveal, side: Side) -> list[str]:
    names = naming(game.names)
    return [
        bold(SIDE_NAMES[side]),
        *(
            labelled(names([seat], at=0), _role_text(role, side))
            for seat, role in enumerate(board.roles(reveal.roles))
            if reveal.sides[seat] is side
        ),
    ]


def _role_text(role: Role, ended_on: Side) -> str:
    name = role_name(role.key)
    return name if role.side is ended_on else _("%(role)s, swapped sides") % {"role": name}
