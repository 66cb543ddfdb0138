"""A round in the chat: the call to check in, the draw, each player's own table, and its end."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import (
    Attendance,
    CheckIn,
    Correction,
    Round,
    RoundState,
    RoundTable,
    Venue,
)
from games.leagues.services.ledger import byes_and_no_shows
from games.leagues.services.people.directory import public_names
from games.leagues.wording import signed
from games.models import Player, Status
from games.rules.deal import MAX_PLAYERS
from games.wording.buttons import quoted
from games.wording.lists import labelled, listed
from telegram_bot.screens.leagues.seasons import (
    check_in_rows,
    date_markup,
    heading,
    link_rows,
    meeting_line,
    plan_lines,
    player_markup,
    title_markup,
)
from telegram_bot.screens.markup import Button, Screen, bold, escape, paragraphs

# Telegram keeps only the first 100 pieces of formatting in a message.
TABLES_A_MESSAGE = 4
_MOST_CHECKED_IN = 40
_MOST_ABSENT = 20
_MOST_TABLES = 20
# A supergroup's id is its number in links, after this.
_SUPERGROUPS = -(10**12)


def check_in_screen(round: Round) -> Screen:
    if round.state == RoundState.CALLED_OFF:
        return _called_off_screen(round)
    count = [_("Checked in: %(count)d") % {"count": round.check_ins.count()}]
    if round.state == RoundState.SCHEDULED or round.is_published or round.season.is_closed:
        closed = _("Check-in for %(round)s has closed.") % {"round": round}
        return Screen(paragraphs([heading(round.season), closed], count))
    how = _("Press <b>Check in</b> to be drawn into a table.")
    if round.venue == Venue.MIXED:
        how = _("To be drawn into a table, say where you can play.")
    text = paragraphs(
        [heading(round.season), bold(_("Check-in is open for %(round)s.") % {"round": round})],
        [how, *plan_lines(round), "" if round.venue == Venue.IN_PERSON else _deadline(round)],
        [*count, *_checked_in(round)],
    )
    return Screen(text, check_in_rows(round))


def draw_screen(round: Round, first: int) -> Screen:
    """The tables from the `first` on, counted from 0, for as many as one message holds."""
    tables = list(round.tables.select_related("group"))
    online = [table for table in tables if not table.in_person]
    spread = len({table.group_id for table in tables}) > 1 or round.season.league.groups.count() > 1
    blocks = [
        [
            bold(escape(table)) + (f" · {_where(table)}" if spread else ""),
            _names(round, table.check_ins.all(), mention=True),
        ]
        for table in tables[first : first + TABLES_A_MESSAGE]
    ]
    if first == 0:
        blocks.insert(0, [heading(round.season)])
    if first + TABLES_A_MESSAGE < len(tables):
        return Screen(paragraphs(*blocks))
    if byes := _names(round, round.check_ins.filter(table=None)):
        blocks.append([bold(_("Bye")), byes])
    if banned := _left_out(round):
        blocks.append([_("Left out by a ban: %(names)s") % {"names": banned}])
    if len(online) < len(tables):
        blocks.append([meeting_line(round)])
    if online:
        how = _("Press <b>Join</b> at your table when it opens.")
        if any(table.topic != 0 for table in online):
            how = _("Find your table’s topic and press <b>Join</b>.")
        blocks.append([how, _deadline(round)])
    return Screen(paragraphs(*blocks), link_rows(round.season))


def seat_screen(check_in: CheckIn, *, kept_until: datetime | None) -> Screen | None:
    """`kept_until` is None before their table has opened."""
    round, table = check_in.round, check_in.table
    season = round.season
    if (table is None or table.in_person) and check_in.attendance == Attendance.BYE:
        text = _("You have a bye in %(round)s: there is no table for you, and you get %(points)s.")
        bye = text % {"round": round, "points": signed(season.bye_points)}
        instead = _("If you take a free seat in this round, that game counts instead.")
        return Screen(paragraphs([heading(season)], [bye, instead]))
    if table is None or check_in.attendance != Attendance.EXPECTED:
        return None
    others = _names(round, table.check_ins.exclude(pk=check_in.pk))
    where = {"group": bold(_where(table))}
    if table.group is None:
        next_move = [meeting_line(round) or "📍 " + _("In person")]
    elif kept_until is None:
        next_move = [_("It will be played in %(group)s. I will tell you when it opens.") % where]
    else:
        until = {"time": date_markup(kept_until, season.league)}
        next_move = [
            _("Your table is open in %(group)s. Go there and press %(button)s.")
            % {**where, "button": quoted("Join", table.group.shared_language)},
            _("Your seat is kept until %(time)s.") % until,
        ]
    text = paragraphs(
        [heading(season)],
        [bold(escape(table)), _("You play with %(names)s.") % {"names": others}],
        next_move,
    )
    return Screen(text, _way_to(table) if table.game_id else [])


def moved_screen(round: Round) -> Screen:
    changed = bold(_("The plan for %(round)s has changed.") % {"round": round})
    now = meeting_line(round) or _("It is played online.")
    is_open = round.state == RoundState.CHECK_IN
    return Screen(
        paragraphs([heading(round.season)], [changed, now]), check_in_rows(round) if is_open else []
    )


def round_over_screen(round: Round) -> Screen | None:
    """What closing it did. None if it has been brought back since."""
    if round.state == RoundState.CALLED_OFF:
        return _called_off_screen(round)
    if round.state != RoundState.CLOSED:
        return None
    season, tables = round.season, round.tables.all()
    undecided = tables.exclude(results__in=season.results.decisive())
    unplayed = undecided.filter(settled=True, game__started_at=None)
    absent = byes_and_no_shows(season).filter(round=round)
    fates = [
        (_("Tables called off: %(tables)s"), unplayed),
        (_("Tables still playing: %(tables)s"), tables.filter(game__status=Status.PLAYING)),
        (_("Tables waiting for their result: %(tables)s"), tables.filter(settled=False)),
    ]
    worth = [
        (_("Bye"), season.bye_points, Attendance.BYE),
        (_("No-show"), -season.no_show_penalty, Attendance.NO_SHOW),
    ]
    text = paragraphs(
        [heading(season), bold(_("%(round)s has closed.") % {"round": round})],
        [line % {"tables": _numbers(theirs)} for line, theirs in fates if theirs],
        [
            labelled(f"{what} {bold(signed(points))}", names)
            for what, points, attendance in worth
            if (names := _names(round, absent.filter(attendance=attendance), most=_MOST_ABSENT))
        ],
        [_("/standings shows the table.")],
    )
    return Screen(text, link_rows(season))


def hitch_screen(round: Round) -> Screen | None:
    """For its organisers. None if it needs them no longer."""
    awaited = round.tables.filter(settled=False, in_person=True)
    if round.state == RoundState.CLOSED and awaited:
        what = _("Tables waiting for their result: %(tables)s") % {"tables": _numbers(awaited)}
    elif round.hitch:
        what = round.get_hitch_display()
    else:
        return None
    is_off = round.state == RoundState.CALLED_OFF
    title = _("%(round)s is called off.") if is_off else _("%(round)s needs you.")
    lines = [bold(title % {"round": round}), what]
    return Screen(paragraphs([heading(round.season)], lines, [_("Send /organise to log in.")]))


def _called_off_screen(round: Round) -> Screen:
    lines = [bold(_("%(round)s is called off.") % {"round": round}), _("Nobody scores in it.")]
    return Screen(paragraphs([heading(round.season)], lines))


def _checked_in(round: Round) -> list[str]:
    if round.venue != Venue.MIXED:
        return [_names(round, round.check_ins.all(), most=_MOST_CHECKED_IN)]
    guests = round.check_ins.filter(player__telegram_id=None)
    others = round.check_ins.exclude(player__telegram_id=None)
    lists = [
        (_("In person"), guests | others.filter(venue=Venue.IN_PERSON)),
        (_("Online"), others.filter(venue=Venue.ONLINE)),
        (_("Either"), others.filter(venue=Venue.MIXED)),
    ]
    most = _MOST_CHECKED_IN // len(lists)
    return [
        labelled(where, names) for where, who in lists if (names := _names(round, who, most=most))
    ]


def _left_out(round: Round) -> str:
    players = Correction.objects.left_out_of(round).values_list("player", flat=True)
    names = public_names(round.season.league_id, players)
    return _at_most(sorted(map(player_markup, names.values())), MAX_PLAYERS)


def _where(table: RoundTable) -> str:
    return _("In person") if table.in_person else title_markup(table.group)


def _way_to(table: RoundTable) -> list[list[Button]]:
    if not (table.group and table.topic):
        return []
    link = f"https://t.me/c/{_SUPERGROUPS - table.group.chat}/{table.topic}"
    return [[Button(_("Go to my table"), url=link)]]


def _deadline(round: Round) -> str:
    closes = date_markup(round.closes_at, round.season.league)
    return _("Tables must start by %(time)s.") % {"time": closes}


def _numbers(tables: QuerySet[RoundTable]) -> str:
    return _at_most([str(table.number) for table in tables], _MOST_TABLES)


def _names(
    round: Round, check_ins: QuerySet[CheckIn], *, most: int = MAX_PLAYERS, mention: bool = False
) -> str:
    players = [check_in.player for check_in in check_ins.select_related("player")[: most + 1]]
    names = public_names(round.season.league_id, [player.pk for player in players])

    def shown(player: Player) -> str:
        name = player_markup(names[player.pk])
        # Those whom the bot can reach are told in private.
        if mention and player.telegram_id and not player.reachable:
            return f'<a href="tg://user?id={player.telegram_id}">{name}</a>'
        return name

    return _at_most(list(map(shown, players)), most)


def _at_most(items: list[str], most: int) -> str:
    return listed([*items[:most], "…"] if len(items) > most else items)
