"""The page on which a season's rounds are scheduled at once."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.leagues.admin.forms import LongSelect, MomentField
from games.leagues.admin.page import season_url, show, submit
from games.leagues.admin.rounds.forms import offer_sizes
from games.leagues.admin.rounds.starting import usual_round
from games.leagues.models import Round, Season, Venue
from games.leagues.services.rounds import schedule
from games.leagues.services.rounds.schedule import Timetable
from games.wording.durations import DAY, HOUR

MOST_AT_ONCE = 52
_WEEK = 7 * DAY
_SHORT = {HOUR: "1 hour", 4 * HOUR: "4 hours", DAY: "1 day"}
_LONGER = {**_SHORT, 2 * DAY: "2 days", 3 * DAY: "3 days", 5 * DAY: "5 days"}


def _length(label: str, lengths: dict[int, str], initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=list(lengths.items()),
        initial=initial,
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
    )


class ScheduleForm(forms.ModelForm[Round]):
    first = MomentField(
        label="The first starts", help_text="Online tables open then, and tables in person meet."
    )
    every = _length(
        "Then one every",
        {DAY: "day", _WEEK: "week", 2 * _WEEK: "2 weeks", 4 * _WEEK: "4 weeks"},
        _WEEK,
    )
    count = forms.IntegerField(label="Rounds", min_value=1, max_value=MOST_AT_ONCE, initial=8)
    check_in = _length("Check-in lasts", _LONGER, 2 * DAY)
    lasts = _length("A round lasts", {0: "Until the next starts", **_LONGER}, 0)
    notice = _length(
        "Tables in person are drawn",
        {0: "As they meet", **{length: f"{words} before" for length, words in _SHORT.items()}},
        HOUR,
    )
    field_order = ("first", "every", "count", "check_in", "lasts", "venue", "place", "notice")

    class Meta:
        model = Round
        fields = ("venue", "place", "table_size", "turn_seconds", "hold_seconds")
        labels = {"venue": "Mostly played", "place": "Place, for those in person"}
        help_texts = {"venue": "You can choose for each round next."}

    def __init__(self, season: Season, **bound: Any) -> None:
        soon = timezone.localtime() + timedelta(days=3)
        first = soon.replace(hour=19, minute=0, second=0, microsecond=0)
        super().__init__(instance=usual_round(season), initial={"first": first}, **bound)
        offer_sizes(self.fields["table_size"], season)

    @property
    def summary(self) -> str:
        return " ".join(str(self.cleaned_data[name]) for name in self.fields if name != "place")

    def timetable(self, venues: list[Venue]) -> Timetable:
        values = {k: v for k, v in self.cleaned_data.items() if k not in ("count", "venue")}
        values["lasts"] = values["lasts"] or None
        return Timetable(**values, venues=venues)


class VenuesForm(forms.Form):
    """Where each round is played."""

    def __init__(self, count: int, usual: str, typed: dict[str, Any]) -> None:
        names = [f"venue_{index}" for index in range(count)]
        chosen = {name: typed[name] if typed.get(name) in Venue.values else usual for name in names}
        super().__init__(chosen)
        for name in names:
            self.fields[name] = forms.ChoiceField(choices=Venue.choices, widget=LongSelect)
        self.venues = [Venue(venue) for venue in chosen.values()]


def schedule_rounds(request: HttpRequest, season: Season) -> HttpResponse:
    form = ScheduleForm(season, data=request.POST or None)
    if not form.is_valid():
        return show(request, season, "schedule", "overview", form=form)
    usual, typed = form.cleaned_data["venue"], request.POST.dict()
    each = VenuesForm(
        form.cleaned_data["count"], usual, typed if typed.get("usual") == usual else {}
    )
    timetable = form.timetable(each.venues)

    def save() -> str:
        made = schedule.schedule(timetable, season)
        return f"Rounds scheduled: {len(made)}. Each opens, draws and closes by itself."

    if not timetable.place and set(each.venues) != {Venue.ONLINE}:
        form.add_error("place", "Say where the tables in person meet.")
    # Only what has been shown is made.
    is_confirmed = typed.get("do") == "save" and typed.get("previewed") == form.summary
    if is_confirmed and (done := submit(request, form, save, season_url(season))):
        return done
    return show(
        request,
        season,
        "schedule",
        "overview",
        form=form,
        rounds=list(zip(schedule.rounds_by(timetable, season), each, strict=True)),
        was_changed=typed.get("do") == "save" and not is_confirmed,
    )
