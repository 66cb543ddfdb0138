"""A round's settings, players and seats."""

from typing import Any

from django import forms

from games.access.search import is_id
from games.forms.editing import KeepsOthersChanges
from games.leagues.admin.forms import LongSelect, MomentField, labelled
from games.leagues.models import Round, RoundState, Season, Venue
from games.leagues.services.people.directory import organiser_labels, who_can_play

_MOMENTS = ("meets_at", "opens_at", "draws_at", "closes_at")


def offer_sizes(field: Any, season: Season) -> None:
    field.choices = [(n, n) for n in range(season.fewest_players, season.most_players + 1)]
    field.help_text = "Tables are made even, as near to this size as they can be."


class RoundForm(KeepsOthersChanges, forms.ModelForm[Round]):
    class Meta:
        model = Round
        fields = ("venue", "place", *_MOMENTS, "table_size", "turn_seconds", "hold_seconds")
        field_classes = dict.fromkeys(_MOMENTS, MomentField)

    def __init__(self, season: Season, **bound: Any) -> None:
        super().__init__(**bound)
        round = self.instance
        size, venue = self.fields["table_size"], self.fields["venue"]
        offer_sizes(size, season)
        if round.is_final:
            size.label, size.help_text = "Finalists", "The best so many in the standings."
            assert isinstance(venue, forms.ChoiceField)
            venue.choices = [(each.value, each.label) for each in (Venue.ONLINE, Venue.IN_PERSON)]
        is_fixed = round.pk and (round.is_final or round.is_published)
        unasked = {
            "venue": is_fixed,
            "table_size": is_fixed,
            "place": is_fixed and not round.meets_in_person,
            "meets_at": is_fixed and not round.meets_in_person,
            "opens_at": round.state not in (RoundState.SCHEDULED, RoundState.CALLED_OFF),
            "draws_at": round.is_final or round.is_published,
        }
        for name in filter(unasked.get, unasked):
            del self.fields[name]

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("venue") == Venue.ONLINE:
            cleaned |= {"place": "", "meets_at": None}
        return cleaned


class _PlayersField(forms.ModelMultipleChoiceField[Any]):
    def clean(self, value: Any) -> Any:
        if not all(map(is_id, value)):
            raise forms.ValidationError("Tick players from the list.")
        return super().clean(value)


class WhoPlaysForm(forms.Form):
    def __init__(self, round: Round, **bound: Any) -> None:
        checked_in = list(round.check_ins.values_list("player", flat=True))
        super().__init__(initial={"players": checked_in}, **bound)
        league = round.season.league
        players = who_can_play(league)
        field: Any = _PlayersField(players, required=False, widget=forms.CheckboxSelectMultiple)
        field.choices = labelled(league, players)
        self.fields["players"] = field


class SeatsForm(KeepsOthersChanges):
    """A place for each table, and a table for each player."""

    def __init__(self, round: Round, **bound: Any) -> None:
        super().__init__(**bound)
        league, tables = round.season.league, list(round.tables.all())
        for table in tables:
            self.fields[f"table_{table.number}"] = forms.ModelChoiceField(
                league.groups,
                label=f"Table {table.number} plays",
                initial=table.group_id,
                required=not round.meets_in_person,
                empty_label="In person" if round.meets_in_person else None,
                widget=LongSelect,
            )
        numbers = [*((table.number, f"Table {table.number}") for table in tables), (0, "Bye")]
        check_ins = list(round.check_ins.select_related("table").order_by("table", "pk"))
        labels = organiser_labels(league.pk, [check_in.player_id for check_in in check_ins])
        for check_in in check_ins:
            has_said = round.venue == Venue.MIXED and check_in.venue != Venue.MIXED
            self.fields[f"player_{check_in.player_id}"] = forms.TypedChoiceField(
                label=labels[check_in.player_id],
                help_text=f"{check_in.get_venue_display()} only" if has_said else "",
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
