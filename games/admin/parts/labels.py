"""The admin's short names for things, and the small pieces of markup that lists share."""

from django.urls import reverse
from django.utils.html import format_html

from games.models import Game, Status
from games.rules.board import Ending
from games.rules.deal import Options
from games.rules.roles import Side
from games.stats.rates import Rate
from games.stats.summaries import option_key
from games.wording.options import OPTION_TEXTS, options_in_play

ENDING_NAMES = {
    Ending.THREE_SUCCESSES: "Three successes",
    Ending.ASSASSIN_MISSED: "Assassin missed",
    Ending.ASSASSIN_LAPSED: "Assassin out of time",
    Ending.ASSASSIN_HIT: "Assassin hit",
    Ending.THREE_FAILS: "Three fails",
    Ending.FIVE_REJECTIONS: "Five rejections",
}
OPTION_NAMES = {option_key(field, value): name for field, value, name, _rule in OPTION_TEXTS}


def page_of(model_name: str, pk: int) -> str:
    return reverse(f"admin:games_{model_name}_change", args=[pk])


def winner_of(game: Game) -> Side | None:
    summary = getattr(game, "summary", None)
    return Side(summary.winner) if summary and summary.winner else None


def ending_of(game: Game) -> Ending | None:
    summary = getattr(game, "summary", None)
    return Ending(summary.ending) if summary and summary.ending else None


def result_badge(game: Game) -> str:
    if winner := winner_of(game):
        ending = ending_of(game)
        return format_html(
            '<span class="av-badge av-{}">{} won</span> <span class="av-quiet">{}</span>',
            winner,
            winner.title(),
            ENDING_NAMES[ending] if ending else "",
        )
    label = "Paused" if game.paused else Status(game.status).label
    return format_html('<span class="av-badge {}">{}</span>', "av-live" * game.is_live, label)


def options_text(options: Options) -> str:
    return ", ".join(name for name, _rule in options_in_play(options))


def rate_text(rate: Rate) -> str:
    return f"{rate.percent}% ({rate.hits:,} of {rate.total:,})" if rate else "–"


def games_text(games: int, with_computers: int) -> str:
    return f"{games:,}, and {with_computers:,} with computers" if with_computers else f"{games:,}"
