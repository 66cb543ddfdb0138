"""The history in words, with what one seat knows."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.timeline import TeamTurn, team_turns, timeline
from games.rules.view import PlayerView, SpectatorView
from games.wording.names import Naming
from games.wording.outcomes import on_quest, own_insight_line
from games.wording.roles import role_name
from telegram_bot.screens.game.history import history_screen
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seat.secrets import sight_line
from telegram_bot.screens.seat.where import where_line


def private_history_screen(
    view: PlayerView | SpectatorView, game: GameFacts, undrawn: Sequence[int] | None
) -> Screen:
    def secrets(names: Naming) -> Iterator[str]:
        if isinstance(view, PlayerView):
            yield from _secret_lines(view, game, names)

    public = SpectatorView(view.board, None, view.reveal)
    return history_screen(public, game, undrawn, where=where_line(game), secrets=secrets)


def _secret_votes(turns: list[TeamTurn], seat: int) -> str:
    signs: dict[int, str] = {}
    for turn in (turn for turn in turns if turn.vote.is_sealed):
        sign = "⏱" if seat in turn.vote.absent else "👍" if turn.own_approval else "👎"
        signs[turn.proposal.quest] = signs.get(turn.proposal.quest, "") + sign
    return " · ".join(f"{quest + 1}\xa0{votes}" for quest, votes in signs.items())


def _secret_lines(view: PlayerView, game: GameFacts, names: Naming) -> Iterator[str]:
    me = view.me
    yield "🎭 " + _("Your role: %(role)s") % {"role": role_name(me.role)}
    yield sight_line(view.board, me, names)
    yield from (own_insight_line(insight, view, names) for insight in me.insights)
    turns = team_turns(timeline(view))
    if votes := _secret_votes(turns, me.seat):
        yield "🗳 " + _("Your seat's secret votes, by quest: %(votes)s") % {"votes": votes}
    for turn in turns:
        if turn.own_fail:
            is_inherited = game.names.holder_at(me.seat, turn.quest_step) != game.names[me.seat]
            text = _("%(name)s played Fail.") % {"name": names([me.seat], at=turn.quest_step)}
            yield "💀 " + on_quest(turn, text if is_inherited else _("You played Fail."))
