"""The pages on which an organiser runs a season."""

from django.core.paginator import Paginator
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.leagues.admin.forms import AdjustForm, FileForm, PlayerForm, ReasonForm, SourceForm
from games.leagues.admin.page import (
    picked,
    press,
    season_url,
    sent,
    show,
    submit,
    submit_job,
    user_of,
)
from games.leagues.admin.season_form import SeasonForm
from games.leagues.files.roster_file import LARGEST_FILE, read_roster
from games.leagues.models import EntryState, Season
from games.leagues.models.id_in import IdIn
from games.leagues.pages.game_rows import game_rows, with_details
from games.leagues.pages.public import ROWS
from games.leagues.services import seasons
from games.leagues.services.people import entries
from games.leagues.services.results import imports
from games.leagues.services.results.corrections import adjust, set_voided
from games.leagues.services.standings import name_all, standings_of
from games.leagues.wording import ranking_lines
from games.models import Game, Job, Player, Status


def overview(request: HttpRequest, season: Season) -> HttpResponse:
    standings = standings_of(season)
    return show(
        request,
        season,
        "overview",
        "overview",
        leaders=name_all(standings[:5]),
        players=len(standings),
        counted=season.results.filter(why_not="").count(),
        pending=season.entries.filter(state=EntryState.PENDING).count(),
        rounds=season.rounds.annotate(players=Count("check_ins")).order_by("number"),
        has_final=season.rounds.filter(is_final=True).exists(),
        ranking=ranking_lines(season),
    )


def rules(request: HttpRequest, season: Season) -> HttpResponse:
    form = SeasonForm(instance=Season.objects.get(pk=season.pk), **sent(request))

    def save() -> str:
        seasons.save_season(form.instance, changed=form.changed_rules, by=user_of(request))
        return "Saved. Every game of the season is scored by these rules."

    return submit(request, form, save, season_url(season)) or show(
        request, season, "rules", "rules", form=form
    )


def players(request: HttpRequest, season: Season) -> HttpResponse:
    entered = season.entries.filter(state=EntryState.ENTERED).values("player")
    others = entries.telegram_players(season.league).exclude(pk__in=entered)
    one = PlayerForm(others, **sent(request, "add"))
    roster = FileForm(**sent(request, "roster"))
    pending = season.entries.filter(state=EntryState.PENDING)

    def add() -> str:
        entries.decide(season, one.cleaned_data["player"], EntryState.ENTERED)
        return f"{one.cleaned_data['player']} is entered."

    def read() -> str:
        listed = read_roster(roster.cleaned_data["file"].read(LARGEST_FILE + 1))
        now, invited = entries.import_roster(season, listed)
        return f"Entered now: {now}. Entered when they first play or check in: {invited}."

    def decide(state: EntryState) -> None:
        entries.decide(season, picked(request, known), state)

    # With open entry, those who play have no entry until they withdraw or are removed.
    states = dict.fromkeys(standings_of(season).players, EntryState.ENTERED.value)
    states |= dict(season.entries.values_list("player", "state"))
    known = Player.objects.filter(IdIn("pk", states))
    buttons = {
        "enter": (lambda: decide(EntryState.ENTERED), "Entered."),
        "remove": (lambda: decide(EntryState.REMOVED), "They are out of the season."),
        "approve_all": (
            lambda: entries.approve_all(season),
            "Everyone who was waiting is entered.",
        ),
        "uninvite": (lambda: picked(request, season.invitations.all()).delete(), "Taken off."),
    }
    if done := (
        press(request, buttons) or submit(request, one, add) or submit(request, roster, read)
    ):
        return done
    waiting_first = Case(When(pk__in=pending.values("player"), then=0), default=1)
    listed = known.order_by(waiting_first, "name", "pk")
    shown = Paginator(listed, ROWS).get_page(request.GET.get("page"))
    return show(
        request,
        season,
        "players",
        "players",
        shown=shown,
        rows=[(player, EntryState(states[player.pk])) for player in shown],
        pending=pending.count(),
        invitations=season.invitations.order_by("pk"),
        one=one,
        roster=roster,
    )


def games(request: HttpRequest, season: Season) -> HttpResponse:
    by = user_of(request)
    upload = FileForm(**sent(request, "upload"))
    source = SourceForm(**sent(request, "source")) if by.is_superuser else None

    def add_file() -> Job:
        return imports.upload_games(season, upload.cleaned_data["file"], by=by)

    def add_source() -> Job:
        assert source is not None
        return imports.add_source(season, source.cleaned_data["source"], by=by)

    if done := submit_job(upload, add_file) or submit_job(source, add_source):
        return done
    results = with_details(season.results.reverse())
    shown = Paginator(results, ROWS).get_page(request.GET.get("page"))
    rows = game_rows(season, shown, organiser=True)
    return show(
        request, season, "games", "games", shown=shown, rows=rows, upload=upload, source=source
    )


def void_or_restore(request: HttpRequest, season: Season, result_id: int) -> HttpResponse:
    result = get_object_or_404(with_details(season.results.all()), pk=result_id)
    # The button says which, so that sending the form twice cannot undo it.
    voiding = request.POST["do"] == "void" if "do" in request.POST else not result.voided
    button = "void" if voiding else "restore"
    form, (row,) = ReasonForm(**sent(request, button)), game_rows(season, [result], organiser=True)

    def save() -> str:
        set_voided(result, voiding, reason=form.cleaned_data["reason"], by=user_of(request))
        return f"{row.title} is {'void' if voiding else 'restored'}. Points and ratings follow."

    return submit(request, form, save, season_url(season, "games")) or show(
        request,
        season,
        "form",
        "games",
        form=form,
        heading=f"{button.title()} {row.title}",
        explanation=f"{row.outcome}: {row.names}. A void game brings no points, penalties or "
        "rating to anyone. It can be restored.",
        do=button,
        button=f"{button.title()} this game",
    )


def corrections(request: HttpRequest, season: Season) -> HttpResponse:
    playing = Player.objects.filter(IdIn("pk", standings_of(season).players))
    form = AdjustForm(playing.order_by("name"), **sent(request))

    def save() -> str:
        adjust(season, **form.cleaned_data, by=user_of(request))
        return "The points are adjusted."

    trail = season.corrections.select_related("player", "organiser", "result")
    shown = Paginator(trail, ROWS).get_page(request.GET.get("page"))
    return submit(request, form, save) or show(
        request, season, "corrections", "corrections", form=form, shown=shown
    )


def close(request: HttpRequest, season: Season) -> HttpResponse:
    def close_it() -> HttpResponse:
        seasons.close_season(season)
        return redirect(season_url(season))

    live = Game.objects.filter(group__membership__league=season.league, status=Status.PLAYING)
    buttons = {"close": (close_it, "The season is closed, and its winners are being announced.")}
    return press(request, buttons) or show(
        request,
        season,
        "close",
        "overview",
        leaders=name_all(standings_of(season)[:5]),
        live=live.count(),
    )
