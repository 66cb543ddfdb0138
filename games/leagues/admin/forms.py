from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet
from django.forms.utils import flatatt
from django.utils import timezone
from django.utils.choices import CallableChoiceIterator
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.forms.editing import KeepsOthersChanges
from games.leagues.models import League
from games.leagues.services.people.directory import organiser_labels
from games.models import Player


class MomentField(forms.DateTimeField):
    """To the minute, in the league's time zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.show_hidden_initial = False

    def has_changed(self, initial: datetime | None, data: Any) -> bool:
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= timezone.now().year + 20:
            raise forms.ValidationError(f"Check the year: it reads {value.year}.")


def labelled(league: League, players: QuerySet[Player]) -> list[tuple[int, str]]:
    """As choices, in the same order."""
    keys = list(players.values_list("pk", flat=True))
    labels = organiser_labels(league.pk, keys)
    return [(key, labels[key]) for key in keys]


class LongSelect(forms.Select):
    """Django's runs a template for each option, which takes seconds for a few thousand."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = (
            (key, " selected" if str(key) == str(value) else "", label)
            for key, label in self.choices
        )
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )


class PlayerForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.none(), empty_label="Choose a player", widget=LongSelect
    )

    def __init__(self, league: League, players: QuerySet[Player], **bound: Any) -> None:
        super().__init__(**bound)
        field: Any = self.fields["player"]
        field.queryset = players
        # Called when the list is drawn, and not when a form is only checked.
        field.widget.choices = CallableChoiceIterator(
            lambda: [("", field.empty_label), *labelled(league, players)]
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500, help_text="Shown in the list of games.")


class FileForm(forms.Form):
    file = forms.FileField()


class LeagueForm(KeepsOthersChanges, forms.ModelForm[League]):
    time_zone = forms.ChoiceField(
        required=False, help_text="For dates and times. Set it before you schedule rounds."
    )

    class Meta:
        model = League
        fields = ("name", "time_zone", "is_public")

    def __init__(self, **bound: Any) -> None:
        super().__init__(**bound)
        zones = {zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone}
        field: Any = self.fields["time_zone"]
        field.choices = [
            (zone, zone or "UTC") for zone in sorted({"", self.instance.time_zone, *zones})
        ]
