"""Reports, and which admin may read one when."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from enum import Enum, auto

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.conduct.models import Report, ReportCopy
from games.conduct.services.bans import bans_on
from games.models import Game, Group, Player, Seat, Status
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services import hooks
from games.services.people.players import live_games_of
from games.wording.names import readable

# In a day, for one group: from one person, sent to its admins, and stored at all.
REPORTS_EACH, REPORTS_SENT, REPORTS_STORED = 5, 20, 200


class ReportFate(Enum):
    SENT = auto()
    # Every admin who can be reached is playing.
    HELD = auto()
    NOBODY_TO_TELL = auto()
    TOO_MANY_TO_TELL = auto()


@transaction.atomic
def file_report(report: Report, admin_ids: Collection[int]) -> tuple[ReportFate, list[ReportCopy]]:
    """Stores it. Returns the copies to send now. The ids are of players."""
    at_stake = _games_at_stake(report)
    # After the games, as a press would.
    Player.objects.select_for_update(no_key=True).get(pk=report.reporter_id)
    report.words = readable(report.words)
    today = Report.objects.filter(group=report.group, at__gt=timezone.now() - timedelta(days=1))
    _require_acceptable(report, today)
    report.save()
    report.games_at_stake.set(at_stake)
    if today.count() > REPORTS_SENT:
        return ReportFate.TOO_MANY_TO_TELL, []
    admins = Player.objects.filter(pk__in=admin_ids).exclude(pk=report.player_id)
    # Whoever has never been written to is tried, but not counted on.
    admins = admins.exclude(reachable=False)
    copies = ReportCopy.objects.bulk_create(ReportCopy(report=report, admin=a) for a in admins)
    due = _take_due(copies)
    if any(copy.admin.reachable for copy in due):
        return ReportFate.SENT, due
    is_held = any(copy.admin.reachable for copy in copies)
    return ReportFate.HELD if is_held else ReportFate.NOBODY_TO_TELL, due


def _require_acceptable(report: Report, today: QuerySet[Report]) -> None:
    group, reporter = report.group, report.reporter
    if report.player == reporter:
        raise Refused(_("You cannot report yourself."))
    if len(report.words) > Report.LONGEST:
        text = _("That is too long. Say it in %(most)d characters at most.")
        raise Refused(text % {"most": Report.LONGEST})
    if bans_on(group, reporter) and not live_games_of(reporter).filter(group=group):
        raise Refused(_("You cannot send reports here while you are banned."))
    own = today.filter(reporter=reporter)
    if own.filter(player=report.player, game=report.game, words=report.words).exists():
        raise Refused(_("You have reported that already."))
    spent = own.count() + _may_be_theirs(today, group, reporter).count()
    if spent >= REPORTS_EACH or today.count() >= REPORTS_STORED:
        raise Refused(_("That is too many reports for one day. Write to an admin yourself."))


def _may_be_theirs(reports: QuerySet[Report], group: Group, reporter: Player) -> QuerySet[Report]:
    """After /forgetme a person returns under a later id, with no earlier game in the group."""
    earlier_game = reporter.seats.filter(
        game__group=group, from_step=0, game__started_at__lt=OuterRef("at")
    )
    forgotten = reports.filter(reporter__is_forgotten=True, reporter__lt=reporter.pk)
    return forgotten.exclude(Exists(earlier_game))


def _games_at_stake(report: Report) -> list[Game]:
    """Whatever it is filed under, its words may be about any game that the reporter knows of."""
    playing = Game.objects.filter(status=Status.PLAYING)
    here = playing.filter(group=report.group)
    at_stake = Q(pk=report.game_id or 0) | Q(pk__in=_sat_in(here, report.player))
    at_stake |= Q(pk__in=_sat_in(playing if report.is_private else here, report.reporter))
    # Locked, so that none ends, and no admin sits in, before the copies are stored.
    locked = playing.filter(at_stake).select_for_update(no_key=True)
    return list(locked.exclude(group__in=Group.objects.filter(is_private=True)).order_by("pk"))


def _sat_in(games: QuerySet[Game], player: Player) -> QuerySet[Seat, int]:
    return player.seats.filter(game__in=games).values_list("game", flat=True)


def games_played_by(admin: Player) -> QuerySet[Game]:
    """Being played now, with them in it, once in it, or offering to be."""
    playing = Game.objects.filter(status=Status.PLAYING)
    offers = Seat.objects.filter(volunteer=admin).values("game")
    return playing.filter(Q(pk__in=_sat_in(playing, admin)) | Q(pk__in=offers))


def _take_due(copies: Iterable[ReportCopy]) -> list[ReportCopy]:
    due = [
        copy
        for copy in copies
        if not games_played_by(copy.admin).filter(reports_at_stake=copy.report_id).exists()
    ]
    ReportCopy.objects.filter(pk__in=[copy.pk for copy in due]).update(is_sent=True)
    return due


def release_held(ended: Game) -> None:
    _ask_who_is_still_admin(ReportCopy.objects.filter(report__games_at_stake=ended))


def release_overdue() -> None:
    """Telegram may not have answered when their games ended."""
    _ask_who_is_still_admin(
        ReportCopy.objects.exclude(report__games_at_stake__status=Status.PLAYING)
    )


def _ask_who_is_still_admin(copies: QuerySet[ReportCopy]) -> None:
    """The answer comes to `take_held`."""
    held = copies.filter(is_sent=False)
    for group in Group.objects.filter(pk__in=held.values("report__group")):
        hooks.ask_for_admins(group)


def take_held(group: Group, admins: Collection[int]) -> list[ReportCopy]:
    """The copies that need wait no longer, given the Telegram ids of its admins now."""
    held = ReportCopy.objects.filter(is_sent=False, report__group=group)
    held.exclude(admin__telegram_id__in=admins).delete()
    return _take_due(held.select_related("admin"))


def require_no_secret_read(loaded: LoadedGame, player: Player) -> None:
    if not loaded.is_playing or loaded.has_sat(player):
        return
    told = Report.objects.filter(
        games_at_stake=loaded.game, copies__admin=player, copies__is_sent=True
    )
    if told.filter(is_private=True).exclude(words="").exists():
        raise Refused(_("You were sent a private report from this game, so you cannot sit in."))


def forget_in_reports(player: Player) -> None:
    theirs = Report.objects.filter(Q(player=player) | Q(reporter=player))
    theirs.update(words="", message_link="")
    ReportCopy.objects.filter(admin=player).delete()
