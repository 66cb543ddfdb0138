"""The page of a dealt game. `page` is its layout, with a slot for each other part."""

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.board import Board, Phase
from games.rules.view import PlayerView, covered
from games.wording.options import options_in_play
from games.wording.outcomes import own_insight_line
from games.wording.roles import SIDE_NAMES, deck_text, role_name
from telegram_bot.miniapp.drawing.chat_text import game_title, lines_html
from telegram_bot.miniapp.drawing.game.controls import aside_parts, control_of, move_parts
from telegram_bot.miniapp.drawing.game.public import knowledge_parts, past_parts
from telegram_bot.screens.game.ending import again_button, review_link
from telegram_bot.screens.lesson.ending import closing_words
from telegram_bot.screens.markup import naming
from telegram_bot.screens.seat.secrets import role_screen, sight_line

# Such a part lies over the one that it is named after. The script drops it to cover the role.
SECRET = "secret-"


def layout_part(board: Board, game: GameFacts, *, is_player: bool) -> dict[str, str]:
    context = {
        "title": game_title(game),
        "game": game,
        "size": board.size,
        "deck": deck_text(board.deck),
        "options": options_in_play(board.options),
        "has_plots": board.options.plot_cards,
        "is_player": is_player,
        "has_cover": is_player and board.phase is not Phase.OVER,
    }
    return {"page": render_to_string("miniapp/game/layout.html", context)}


def covered_parts(view: PlayerView, game: GameFacts) -> dict[str, str]:
    """What a player has in a live game without asking. It is the same whatever their role."""
    safe = covered(view)
    return {**move_parts(safe, game), **aside_parts(safe, game)}


def secret_parts(view: PlayerView, game: GameFacts, *, with_past: bool) -> dict[str, str]:
    parts = {
        "role": _role(view, game),
        **knowledge_parts(view, game),
        **(past_parts(view, game) if with_past else {}),
    }
    return {SECRET + name: html for name, html in parts.items()}


def secret_move_parts(view: PlayerView, game: GameFacts) -> dict[str, str]:
    return {SECRET + name: html for name, html in move_parts(view, game).items()}


def ending_part(
    board: Board, game: GameFacts, replay_link: str | None, *, is_player: bool
) -> dict[str, str]:
    context = {
        "closing": game.setup.is_lesson and lines_html([closing_words(board)]),
        "again": is_player and control_of(again_button(game)),
        "review_link": is_player and review_link(game.id),
        "replay_link": replay_link,
    }
    return {"move": render_to_string("miniapp/game/ending.html", context)}


def _role(view: PlayerView, game: GameFacts) -> str:
    me, names = view.me, naming(game.names)
    known = [
        _("You are the assassin.") if me.is_assassin else "",
        sight_line(view.board, me, names),
        *(own_insight_line(insight, view, names) for insight in me.insights),
    ]
    # Its first line is the role, which the card's heading has.
    _heading, *whole = role_screen(view, game).text.split("\n")
    context = {
        "role": role_name(me.role),
        "side": me.side,
        "side_name": SIDE_NAMES[me.side],
        "known": lines_html(known),
        "whole": lines_html(whole),
    }
    return render_to_string("miniapp/game/role.html", context)
