"""Who is entered in a season."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse

from games.access.id_in import IdIn
from games.access.search import is_id
from games.jobs.long_writes import turn
from games.leagues.admin.forms import (
    PlayerForm,
)
from games.leagues.admin.page import (
    picked,
    press,
    sent,
    show,
    submit,
    user_of,
)
from games.leagues.admin.people import doubles
from games.leagues.admin.people.guest_forms import NewGuestForm
from games.leagues.admin.people.names_form import NamesForm
from games.leagues.models import CorrectionKind, EntryState, Season
from games.leagues.pages.public import ROWS
from games.leagues.services.locks import lock_open_season
from games.leagues.services.people import entries
from games.leagues.services.people.directory import organiser_labels, who_can_play
from games.leagues.services.standings import standings_of
from games.leagues.services.trail import note_correction
from games.models import Player
from games.refused import Refused


def players(request: HttpRequest, season: Season) -> HttpResponse:
    entered = season.entries.filter(state=EntryState.ENTERED).values("player")
    others = who_can_play(season.league).exclude(pk__in=entered)
    one = PlayerForm(season.league, others, **sent(request, "add"))
    guest = NewGuestForm(**sent(request, "guest") or sent(request, "confirm"))
    names = _names_to_confirm(request, season, guest)
    pending = season.entries.filter(state=EntryState.PENDING)

    def add() -> str:
        entries.decide(season, one.cleaned_data["player"], EntryState.ENTERED)
        return f"{one.cleaned_data['player']} is entered."

    @turn()
    def add_guest() -> str:
        assert names
        (player,) = names.save()
        entries.decide_all(season, [player], EntryState.ENTERED, tell=True)
        return f"{organiser_labels(season.league_id, [player])[player]} is entered."

    @turn()
    def decide(state: EntryState) -> None:
        lock_open_season(season)
        key = request.POST.get("id", "")
        if is_id(key) and season.league.merges.filter(player=int(key)).exists():
            raise Refused("That row has been merged with another. Look for them below.")
        player = picked(request, known)
        entry = season.entries.filter(player=player).first()
        now = EntryState(entry.state) if entry else EntryState.ENTERED
        if now not in (state, request.POST.get("was", now)):
            raise Refused(
                f"Nothing is done yet: the entry of {player} has just changed (now: {now.label})."
            )
        entries.decide(season, player, state)
        # A guest with no game must stay free to be deleted.
        has_a_stake = player.telegram_id or season.credits.filter(player=player).exists()
        if (now, state) == (EntryState.ENTERED, EntryState.REMOVED) and has_a_stake:
            why, by = "Taken out of the season.", user_of(request)
            note_correction(season, CorrectionKind.REMOVE, why, by, player=player)

    def approve_all() -> None:
        counted = set(map(int, filter(is_id, request.POST.get("waiting", "").split())))
        if later := entries.approve_all(season, among=counted):
            messages.warning(
                request, f"Asked since you opened the page, and still waiting: {later}."
            )

    # With open entry, those who play have no entry until they withdraw or are removed.
    states = dict.fromkeys(standings_of(season).players, EntryState.ENTERED.value)
    states |= dict(season.entries.values_list("player", "state"))
    known = Player.objects.filter(IdIn("pk", states))
    buttons = {
        "enter": (lambda: decide(EntryState.ENTERED), "Entered."),
        "remove": (lambda: decide(EntryState.REMOVED), "They are out of the season."),
        **doubles.buttons(request, season),
        "approve_all": (approve_all, "Those who were waiting are entered."),
    }
    if done := (
        press(request, buttons)
        or submit(request, one, add)
        or (names and submit(request, names, add_guest))
    ):
        return done
    waiting_first = Case(When(pk__in=pending.values("player"), then=0), default=1)
    listed = known.order_by(waiting_first, "name", "pk")
    shown = Paginator(listed, ROWS).get_page(request.GET.get("page"))
    labels = organiser_labels(season.league_id, (player.pk for player in shown))
    return show(
        request,
        season,
        "players",
        "players",
        shown=shown,
        rows=[(player, labels[player.pk], EntryState(states[player.pk])) for player in shown],
        pending=entries.waiting_for_approval(season),
        doubles=doubles.to_confirm(season, listed=len(states)),
        guest=guest,
        names=names,
        one=one,
    )


def _names_to_confirm(
    request: HttpRequest, season: Season, guest: NewGuestForm
) -> NamesForm | None:
    """A name that nobody has needs no answer, so its form comes back bound."""
    if not guest.is_valid():
        return None
    typed = [guest.cleaned_data["name"]]
    names = NamesForm(season.league, typed, **sent(request, "confirm"))
    return (
        NamesForm(season.league, typed, data={})
        if names.new_count and not names.is_bound
        else names
    )
