"""A round's settings, players and seats."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from games.access.search import is_id
from games.leagues.admin.forms import LongSelect, MomentField, player_label
from games.leagues.models import Round, Season
from games.models import Player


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
