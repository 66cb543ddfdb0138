"""A league in the chat: its rules and its standings."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues import wording
from games.leagues.links import standings_link
from games.leagues.models import EntryRule, League, Round, RoundState, Season, Venue
from games.leagues.models.league import LONGEST_NAME
from games.leagues.scoring.standing import Standing
from games.leagues.services.people.directory import split_number
from games.leagues.services.people.identity import Identities
from games.leagues.services.rounds.dates import next_round
from games.leagues.services.standings import is_being_scored, name_all, standings_of
from games.models import Player
from games.wording.names import distinct_name, inert, readable, shortened
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    escape,
    name_markup,
    paragraphs,
    users_words,
)

SHOWN = 15
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def league_screen(season: Season) -> Screen:
    calling = season.rounds.filter(state=RoundState.CHECK_IN, is_final=False).order_by("closes_at")
    open_round = None if season.is_closed else calling.first()
    entry = [] if season.is_closed else [escape(wording.entry_text(season))]
    text = paragraphs(
        [heading(season), _dates_line(season)],
        entry,
        *_whats_next(season, open_round),
        [bold(_("What counts")), *map(escape, wording.counting_lines(season))],
        [bold(_("Points")), *map(escape, wording.scoring_lines(season))],
        map(escape, wording.ranking_lines(season)),
        [_("/standings shows the table. Organisers: send me /organise in private.")],
    )
    rows = [] if season.is_closed else [_entry_buttons(season), [result_button(season)]]
    if open_round:
        rows += check_in_rows(open_round)
    return Screen(text, [*rows, *link_rows(season)])


def standings_screen(season: Season, asker: Player | None) -> Screen:
    if is_being_scored(season):
        # The message would stay in the chat, with points that were never right.
        text = paragraphs([heading(season)], [wording.being_scored_text()])
        return Screen(text, link_rows(season))
    standings = standings_of(season)
    if not standings:
        return Screen(paragraphs([heading(season)], [_("No game has counted yet.")]))
    me = Identities.in_season(season).head(asker.pk) if asker else None
    leaders, mine = standings[:SHOWN], standings.of(me) if me else None
    own = [mine] if mine and mine not in leaders else []
    name_all(season, [*leaders, *own])
    rated = season.ranking_rules.uses_rating
    lines = [_row(standing, standing.player == me, rated) for standing in leaders]
    if len(standings) > SHOWN:
        lines += ["…", *(_row(standing, True, rated) for standing in own)]
    text = paragraphs(
        [heading(season), _("Final standings") if season.is_closed else ""],
        lines,
        [
            _("%(name)s has no result yet.") % {"name": player_markup(asker.name)}
            if asker and not mine
            else ""
        ],
        [
            escape(wording.ranking_lines(season)[0]),
            _("After the games won comes the rating. ? is provisional.") if rated else "",
            _("⚖ names the tiebreak that decided a prize place.")
            if any(map(_tiebreak_note, leaders))
            else "",
        ],
    )
    return Screen(text, link_rows(season))


def own_standings_screen(season: Season, asker: Player, leagues: Sequence[League]) -> Screen:
    """In private, with a button for each of their other leagues."""
    screen = standings_screen(season, asker)
    others = [
        [button(f"🛡 {inert(league.name)}", "standings", value=league.pk)]
        for league in leagues
        if league != season.league
    ]
    return Screen(screen.text, [*screen.rows, *others])


def winners_screen(season: Season) -> Screen:
    podium = name_all(season, (row for row in standings_of(season)[:SHOWN] if row.rank in _MEDALS))
    lines = [
        f"{_MEDALS[row.rank or 0]} {player_markup(row.name)} {bold(wording.figure(row.score))}"
        + _tiebreak_note(row)
        for row in podium
    ]
    text = paragraphs(
        [heading(season), _("The season is over.")], lines, [_("/standings shows the table.")]
    )
    return Screen(text, link_rows(season))


def heading(season: Season) -> str:
    return f"🛡 {bold(title_markup(season.league))} · {title_markup(season.name)}"


def title_markup(named: object) -> str:
    """A league's, season's or group's name: one line, which leaves the text around it in order."""
    return users_words(shortened(readable(str(named)), LONGEST_NAME))


def player_markup(name: str) -> str:
    """A long name is cut short, but not the number that tells it from its namesake."""
    stem, number = split_number(name)
    return name_markup(distinct_name(stem, "", ()) + number)


def date_markup(moment: datetime, league: League) -> str:
    """In the reader's own zone. Old clients show the league's."""
    local = moment.astimezone(league.zone)
    unix = int(moment.timestamp())
    return f'<tg-time unix="{unix}" format="Dt">{local:%Y-%m-%d %H:%M %Z}</tg-time>'


def link_rows(season: Season) -> list[list[Button]]:
    link = standings_link(season)
    return [[Button("📈 " + _("Full standings"), url=link)]] if link else []


def check_in_rows(round: Round) -> list[list[Button]]:
    def coming(label: str, action: str) -> Button:
        return button(label, action, value=round.pk, style="success")

    out = button(_("Not this round"), "league_out", value=round.pk)
    if round.venue != Venue.MIXED:
        return [[coming(_("Check in"), "league_in"), out]]
    return [
        [coming(_("In person"), "league_in_person"), coming(_("Online"), "league_online")],
        [coming(_("Either"), "league_in"), out],
    ]


def meeting_line(round: Round) -> str:
    if round.meets_at is None:
        return ""
    return "📍 " + _("In person: %(place)s, %(time)s") % {
        "place": bold(users_words(readable(round.place))),
        "time": date_markup(round.meets_at, round.season.league),
    }


def plan_lines(round: Round) -> list[str]:
    """For a round that is still to be drawn."""
    drawn = round.draws_at and date_markup(round.draws_at, round.season.league)
    return [meeting_line(round), _("The draw: %(time)s") % {"time": drawn} if drawn else ""]


def result_button(season: Season) -> Button:
    return button("📝 " + _("Send in a result"), "league_result", value=season.pk)


def _whats_next(season: Season, open_round: Round | None) -> list[list[str]]:
    blocks = []
    if playing := season.rounds.filter(state=RoundState.PLAYING).order_by("published_at").last():
        is_ahead = playing.meets_at and playing.meets_at > timezone.now()
        title = _("%(round)s has been drawn.") % {"round": playing}
        blocks.append([bold(title), meeting_line(playing) if is_ahead else ""])
    if open_round:
        title = _("Check-in is open for %(round)s.") % {"round": open_round}
        blocks.append([bold(title), *plan_lines(open_round)])
    elif (coming := next_round(season)) and coming.opens_at:
        opens = _("Check-in opens: %(time)s") % {
            "time": date_markup(coming.opens_at, season.league)
        }
        blocks.append([bold(_("Next: %(round)s") % {"round": coming}), opens, *plan_lines(coming)])
    return blocks


def _entry_buttons(season: Season) -> list[Button]:
    style = None if season.entry == EntryRule.OPEN else "success"
    return [
        button(_("Enter"), "league_enter", value=season.pk, style=style),
        button(_("Withdraw"), "league_withdraw", value=season.pk),
    ]


def _dates_line(season: Season) -> str:
    starts = date_markup(season.starts_at, season.league)
    if season.is_closed:
        return _("The season is over.")
    if season.ends_at is None:
        return _("From %(starts)s, with no end date yet.") % {"starts": starts}
    ends = date_markup(season.ends_at, season.league)
    return _("From %(starts)s to %(ends)s.") % {"starts": starts, "ends": ends}


def _row(standing: Standing, is_asker: bool, shows_rating: bool) -> str:
    figures = _("won %(wins)d/%(games)d") % {"wins": standing.wins, "games": standing.games}
    row = (
        f"{f'{standing.rank}.' if standing.rank else '–'} {player_markup(standing.name)} "
        f"{bold(wording.figure(standing.score))} · {figures}"
    )
    if shows_rating:
        row += f" · {standing.rating:.0f}{'?' if standing.provisional else ''}"
    if standing.rank is None:
        row += " · " + (_("Withdrawn") if standing.withdrawn else _("Too few games"))
    elif standing.finalist:
        row += " · " + _("Finalist")
    return row + _tiebreak_note(standing) + (" 👈" if is_asker else "")


def _tiebreak_note(standing: Standing) -> str:
    tiebreak = standing.tiebreak if standing.rank in _MEDALS else None
    return f" ⚖ {wording.tiebreak_text(tiebreak)}" if tiebreak else ""
