from datetime import datetime
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet
from django.forms.utils import flatatt
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.access.search import is_id
from games.leagues.models import League, Round, Season
from games.leagues.models.season import MOST_POINTS
from games.leagues.services.results.imports import imported_games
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


def player_label(player: Player) -> str:
    return f"{player.name} (@{player.username})" if player.username else player.name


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

    def __init__(self, players: QuerySet[Player], **bound: Any) -> None:
        super().__init__(**bound)
        field: Any = self.fields["player"]
        field.queryset, field.label_from_instance = players, player_label


class AdjustForm(PlayerForm):
    points = forms.DecimalField(
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        decimal_places=1,
        help_text="A minus sign takes points away.",
    )
    reason = forms.CharField(max_length=500, help_text="Shown with the player’s points.")


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500, help_text="Shown in the list of games.")


class FileForm(forms.Form):
    file = forms.FileField()


class SourceForm(forms.Form):
    source = forms.ChoiceField(label="Games already imported to this site")

    def __init__(self, **bound: Any) -> None:
        super().__init__(**bound)
        sources = imported_games().order_by("source").values_list("source", flat=True).distinct()
        field: Any = self.fields["source"]
        field.choices = [(f":{source}", source or "Without a source") for source in sources]

    def clean_source(self) -> str:
        return str(self.cleaned_data["source"]).removeprefix(":")


class LeagueForm(forms.ModelForm[League]):
    time_zone = forms.ChoiceField(required=False, help_text="For the dates on these pages.")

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


class RoundForm(forms.ModelForm[Round]):
    class Meta:
        model = Round
        fields = ("closes_at", "table_size", "turn_seconds", "hold_seconds")
        field_classes = {"closes_at": MomentField}

    def __init__(self, season: Season, **bound: Any) -> None:
        super().__init__(**bound)
        size: Any = self.fields["table_size"]
        size.choices = [(n, n) for n in range(season.fewest_players, season.most_players + 1)]
        if self.instance.is_final:
            size.label, size.help_text = "Finalists", "The best so many in the standings."
        else:
            size.help_text = "Tables are made even, as near to this size as they can be."
        if self.instance.pk and (self.instance.is_final or self.instance.is_published):
            del self.fields["table_size"]


class _PlayersField(forms.ModelMultipleChoiceField[Player]):
    def clean(self, value: Any) -> Any:
        if not all(map(is_id, value)):
            raise forms.ValidationError("Tick players from the list.")
        return super().clean(value)


class WhoPlaysForm(forms.Form):
    players = _PlayersField(
        Player.objects.none(), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, round: Round, players: QuerySet[Player], **bound: Any) -> None:
        checked_in = list(round.check_ins.values_list("player", flat=True))
        super().__init__(initial={"players": checked_in}, **bound)
        field: Any = self.fields["players"]
        field.queryset, field.label_from_instance = players, player_label


class SeatsForm(forms.Form):
    """A group for each table, and a table for each player."""

    def __init__(self, round: Round, **bound: Any) -> None:
        super().__init__(**bound)
        tables = list(round.tables.all())
        for table in tables:
            self.fields[f"table_{table.number}"] = forms.ModelChoiceField(
                round.season.league.groups,
                label=f"Table {table.number} plays in",
                initial=table.group_id,
                empty_label=None,
                widget=LongSelect,
            )
        numbers = [*((table.number, f"Table {table.number}") for table in tables), (0, "Bye")]
        for check_in in round.check_ins.select_related("player", "table").order_by("table", "pk"):
            self.fields[f"player_{check_in.player_id}"] = forms.TypedChoiceField(
                label=check_in.player.name,
                choices=numbers,
                coerce=int,
                widget=LongSelect,
                initial=check_in.table.number if check_in.table else 0,
            )

    def chosen(self, kind: str) -> dict[int, Any]:
        return {
            int(name.removeprefix(f"{kind}_")): value
            for name, value in self.cleaned_data.items()
            if name.startswith(kind)
        }
