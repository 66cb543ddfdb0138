"""One of a league's people: their rows, merging another into them, and a guest's name."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.access.search import is_id
from games.leagues.admin.forms import PlayerForm
from games.leagues.admin.page import press, season_url, sent, show, submit, user_of
from games.leagues.admin.people.guest_forms import GuestForm
from games.leagues.models import Season
from games.leagues.services.people import guests
from games.leagues.services.people.directory import all_rows, league_people, organiser_labels
from games.leagues.services.people.identity import Identities
from games.leagues.services.people.merging import merges
from games.refused import Refused


class MergeForm(PlayerForm):
    reason = forms.CharField(max_length=500, initial=merges.SAME_PERSON)


def person(request: HttpRequest, season: Season, player_id: int) -> HttpResponse:
    league, by = season.league, user_of(request)
    # A page that was open while they were merged away goes on with the row that was kept.
    rows = Identities.of(league.pk).rows(player_id)
    player = get_object_or_404(all_rows(league), pk=rows[0])
    guest = league.guests.filter(player=player).first()
    made = league.merges.filter(player__in=rows).order_by("pk")
    others = league_people(league).exclude(pk=player.pk)
    merging = MergeForm(league, others, **sent(request, "merge"))
    form = GuestForm(guest, **sent(request)) if guest else None

    def merge() -> str:
        other, reason = merging.cleaned_data["player"], merging.cleaned_data["reason"]
        merges.merge(season, other, player, reason=reason, by=by)
        return "Merged. You can part them again here."

    def part() -> None:
        key = request.POST.get("id", "")
        if (pressed := made.filter(pk=key if is_id(key) else 0).first()) is None:
            raise Refused(merges.ALREADY_PARTED)
        merges.part(season, pressed, reason="Not the same person.", by=by)

    def save() -> str:
        assert guest
        assert form
        guests.change_guest(guest, form.typed())
        return "Saved."

    def delete() -> HttpResponse:
        if guest is None:
            raise Refused("Only a guest can be deleted.")
        guests.delete_guest(guest)
        return redirect(season_url(season, "players"))

    buttons = {
        "part": (part, "Parted. Each has their own points again."),
        "delete": (delete, "Deleted."),
    }
    if done := (
        press(request, buttons)
        or submit(request, merging, merge)
        or (form and submit(request, form, save))
    ):
        return done
    labels = organiser_labels(league.pk, rows)
    return show(
        request,
        season,
        "person",
        "players",
        label=labels[player.pk],
        merges=[(each, labels[each.player_id]) for each in made],
        merging=merging,
        form=form,
    )
