"""What the dashboard, and the pages of groups and players, draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from games.admin.parts.labels import ENDING_NAMES, OPTION_NAMES, page_of
from games.rules.roles import PLAIN_ROLE, ROLES
from games.stats.careers import PlayerWins
from games.stats.overview import Overview
from games.stats.rates import Rate
from games.wording.roles import deck_text, role_name

DECKS_SHOWN = 8
# The longest span in days that each kind of bar is used for, its label, and its first day.
_PERIODS: tuple[tuple[float, str, str, Callable[[date], date]], ...] = (
    (45, "day", "%d %b", lambda day: day),
    (300, "week", "%d %b", lambda day: day - timedelta(min(day.weekday(), day.toordinal() - 1))),
    (3000, "month", "%b %Y", lambda day: day.replace(day=1)),
    (float("inf"), "year", "%Y", lambda day: day.replace(month=1, day=1)),
)


class Bar(NamedTuple):
    label: str
    rate: Rate
    # A colour of admin_pages.css.
    tone: str = "plain"
    link: str = ""


def overview_context(overview: Overview) -> dict[str, Any]:
    if not overview.games:
        return {"overview": overview}
    period, timeline = _timeline(overview.good_wins_by_day())
    lengths = overview.games_by_length()
    # Asked before the quests, so that the note never claims games that the bars lack.
    unwritten = overview.games_without_quests()
    endings = [
        Bar(ENDING_NAMES[ending], Rate(games, sum(overview.endings.values())), ending.winner)
        for ending, games in overview.endings.items()
        if games
    ]
    decks = Counter({deck: wins.total for deck, wins in overview.good_wins_by_deck.items()})
    return {
        "overview": overview,
        "period": period,
        "proposals_each": overview.proposals / (overview.with_history or 1),
        "quests_each": overview.quests / (overview.with_history or 1),
        "sizes": _size_bars(overview.good_wins_by_size, "contest"),
        "hits": _size_bars(overview.hits_by_size, "evil"),
        "endings": endings,
        "quest_fails": [
            Bar(f"Quest {number}", fails, "evil")
            for number, fails in overview.fails_by_quest().items()
        ],
        "quests_note": _quests_note(unwritten, overview.with_history),
        "roles": role_bars(overview.wins_by_role),
        "decks": [
            Bar(_deck_label(deck.split()), overview.good_wins_by_deck[deck], "contest")
            for deck, _games in decks.most_common(DECKS_SHOWN)
        ],
        "options": _option_bars(overview.good_wins_by_option()),
        "deck_count": len(decks),
        "charts": {
            "timeline": timeline,
            "lengths": {
                "labels": list(lengths),
                "series": [{"label": "Games", "tone": "plain", "data": list(lengths.values())}],
            },
        },
    }


def role_bars(wins: Mapping[str, Rate]) -> list[Bar]:
    return [Bar(role_name(key), wins[key], role.side) for key, role in ROLES.items() if key in wins]


def player_bars(players: Iterable[PlayerWins]) -> list[Bar]:
    return [Bar(player.name, wins, link=page_of("player", player.pk)) for player, wins in players]


def _quests_note(unwritten: int, games: int) -> str:
    note = "Of the times that it was played"
    if unwritten:
        note += f". Incomplete: games counted so far, {games - unwritten:,} of {games:,}"
    return note


def _size_bars(rates: Mapping[int, Rate], tone: str) -> list[Bar]:
    return [Bar(f"{size} players", rate, tone) for size, rate in sorted(rates.items())]


def _option_bars(wins: Mapping[str, Rate]) -> list[Bar]:
    return [
        Bar(str(name), wins[key], "contest") for key, name in OPTION_NAMES.items() if key in wins
    ]


def _deck_label(deck: list[str]) -> str:
    special = deck_text(key for key in deck if key not in PLAIN_ROLE.values())
    return f"{len(deck)} players: {special or 'no special roles'}"


def _timeline(days: Mapping[date, Rate]) -> tuple[str, dict[str, Any]]:
    first, span = min(days), (max(days) - min(days)).days
    period, label, start_of = next(kind[1:] for kind in _PERIODS if span <= kind[0])
    # Quiet periods keep their place on the axis.
    every = range(0, span + 1, 365 if period == "year" else 1)
    wins = defaultdict(Rate, {start_of(first + timedelta(days_on)): Rate() for days_on in every})
    for day, rate in days.items():
        wins[start_of(day)] += rate
    starts = sorted(wins)
    return period, {
        "labels": [start.strftime(label) for start in starts],
        "series": [
            {"label": "Good won", "tone": "good", "data": [wins[day].hits for day in starts]},
            {"label": "Evil won", "tone": "evil", "data": [wins[day].misses for day in starts]},
        ],
    }
