"""What a league adds to a game's lobby and to its ending."""

from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from games.facts.public import GameFacts, LobbyFacts
from games.leagues.pages.game_facts import CreditFacts, ForecastFacts, ResultFacts
from games.leagues.wording import signed
from games.wording.lists import listed
from telegram_bot.screens.leagues.seasons import title_markup
from telegram_bot.screens.markup import bold, escape, name_markup, telegram_length

# A game's last message has much else to say, and a game can have any number of substitutes.
ROOM_FOR_POINTS = 1600


def forecast_lines(forecast: ForecastFacts, lobby: LobbyFacts) -> list[str]:
    """Whether the game will count, and if not, why."""
    if forecast.league is None:
        return ["🛡 " + _("This game will not count in the league: no season is open.")]
    names = {"league": bold(title_markup(forecast.league))}
    if forecast.why_not:
        lines = ["🛡 " + _("As it stands, this game will not count in %(league)s.") % names]
        lines.append(escape(forecast.why_not))
    else:
        lines = ["🛡 " + _("This game counts in %(league)s.") % names]
    if outside := [
        seat.name for seat in lobby.game.people if seat.player_id not in forecast.entered
    ]:
        text = _("Not entered, so not scoring: %(names)s. /league shows how to enter.")
        lines.append(text % {"names": listed(map(name_markup, outside))})
    if forecast.table and lobby.kept_until is None:
        lines.append(
            _("Seats are no longer kept. Anyone may join, and you may start without the missing.")
        )
    return [bold(escape(forecast.table)) if forecast.table else "", *lines]


def result_lines(result: ResultFacts, game: GameFacts) -> list[str]:
    """The points and rating changes that the game brought."""
    league = {"league": bold(title_markup(result.league))}
    if result.why_not:
        lines = ["🛡 " + _("This game does not count in %(league)s.") % league]
        lines.append(escape(result.why_not))
        lines.append(_("Whoever left it is still charged:") if result.credits else "")
    else:
        rated = result.shows_rating
        text = _("%(league)s: points, and rating") if rated else _("%(league)s: points")
        lines = ["🛡 " + text % league]
    names = {stint.player_id: stint.name for stint in game.stints}
    best_first = sorted(result.credits, key=lambda credit: -credit.points)
    rows = [_credit_line(names[each.player_id], each, result.shows_rating) for each in best_first]
    while telegram_length(strip_tags("".join(rows))) > ROOM_FOR_POINTS:
        rows[-2:] = ["…"]
    return [*lines, *rows, _("/standings shows the table.") if result.credits else ""]


def _credit_line(name: str, credit: CreditFacts, shows_rating: bool) -> str:
    mark = "?" if credit.is_provisional else ""
    parts = (
        f"{name_markup(name)} {bold(signed(credit.points))}",
        f"{credit.rating:.0f}{mark} ({signed(credit.rating_change)})" if shows_rating else "",
        escape(listed(credit.extras)),
    )
    return " · ".join(filter(None, parts))
