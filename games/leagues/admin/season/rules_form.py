"""A season's rules, as one form."""

from datetime import timedelta
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.forms.editing import KeepsOthersChanges
from games.leagues.admin.forms import MomentField
from games.leagues.models import Season
from games.leagues.models.season import CUSTOM_DECK, MOST_POINTS, SIZES
from games.leagues.services.seasons import Amendment
from games.leagues.wording import TIEBREAK_NAMES
from games.rules.deal import in_deck_order
from games.rules.roles import ROLES, SPECIAL_ROLES, Side
from games.wording.roles import ROLE_TEXTS

_CELLS = [(side.value, label) for side in Side for _size, label in SIZES]
_TIEBREAKS = [("", "–"), *((key.value, name) for key, name in TIEBREAK_NAMES.items())]
_TIEBREAK_SLOTS = 4


class _WinGrid(forms.MultiWidget):
    def __init__(self) -> None:
        boxes = {
            f"{side}_{size}": forms.NumberInput(
                {"aria-label": f"{side.title()} at {size} players", "min": 0}
            )
            for side, size in _CELLS
        }
        super().__init__(boxes)  # type: ignore[arg-type]

    def decompress(self, value: Any) -> list[Any]:
        return [value[side][size] for side, size in _CELLS]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = self.get_context(name, value, attrs)["widget"]["subwidgets"]
        rows = {"Good": boxes[: len(SIZES)], "Evil": boxes[len(SIZES) :]}
        return render_to_string("leagues/admin/win_grid.html", {"sizes": SIZES, "rows": rows})


class _WinPointsField(forms.MultiValueField):
    widget = _WinGrid

    def __init__(self, **options: Any) -> None:
        boxes = [forms.IntegerField(min_value=0, max_value=MOST_POINTS) for _cell in _CELLS]
        super().__init__(boxes, **options)

    def compress(self, data_list: Any) -> dict[str, dict[str, int]]:
        points: dict[str, dict[str, int]] = {side.value: {} for side in Side}
        for (side, size), value in zip(_CELLS, data_list, strict=True):
            points[side][size] = value
        return points


class _TiebreakOrder(forms.MultiWidget):
    def __init__(self) -> None:
        labels = ({"aria-label": f"Tiebreak {n + 1}"} for n in range(_TIEBREAK_SLOTS))
        super().__init__([forms.Select(label, _TIEBREAKS) for label in labels])

    def decompress(self, value: Any) -> list[Any]:
        return [*(value or ()), *[""] * _TIEBREAK_SLOTS][:_TIEBREAK_SLOTS]


class _TiebreaksField(forms.MultiValueField):
    widget = _TiebreakOrder

    def __init__(self, **options: Any) -> None:
        super().__init__([forms.ChoiceField(choices=_TIEBREAKS)] * _TIEBREAK_SLOTS, **options)

    def compress(self, data_list: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, data_list)))


class SeasonForm(KeepsOthersChanges, forms.ModelForm[Season]):
    asides = ("reason",)
    sections = {
        "Season": ("name", "starts_at", "ends_at"),
        "Entry": ("entry", "late_entry"),
        "What counts": (
            *("fewest_players", "most_players", "fewest_entered", "deck", "custom_roles"),
            *("rounds_only", "allows_computers"),
        ),
        "Points": ("win_points", "merlin_bonus", "assassin_bonus", "bye_points"),
        "Points taken off": ("timeout_penalty", "walk_out_penalty", "no_show_penalty"),
        "Ranking": ("rank_by", "rank_games", "tiebreaks"),
        "For the audit trail": ("reason",),
    }

    custom_roles = forms.MultipleChoiceField(
        label="Roles",
        required=False,
        choices=[(key, ROLE_TEXTS[key].name) for key in SPECIAL_ROLES],
        widget=forms.CheckboxSelectMultiple,
    )
    win_points = _WinPointsField(
        label="A win",
        help_text="The defaults pay more for the side that wins less often, so no deal is luckier.",
    )
    tiebreaks = _TiebreaksField(label="Tiebreaks, in order", required=False)
    reason = forms.CharField(label="Why are the rules changing?", max_length=500, required=False)

    class Meta:
        model = Season
        fields = (
            *("name", "starts_at", "ends_at", "entry", "late_entry", "fewest_players"),
            *("most_players", "fewest_entered", "deck", "custom_roles", "rounds_only"),
            *("allows_computers", "win_points", "merlin_bonus", "assassin_bonus", "bye_points"),
            *("timeout_penalty", "walk_out_penalty", "no_show_penalty", "rank_by", "rank_games"),
            "tiebreaks",
        )
        field_classes = {"starts_at": MomentField, "ends_at": MomentField}

    def __init__(self, **bound: Any) -> None:
        super().__init__(**bound)
        if not self.instance.pk or self.instance.is_closed or not self.instance.results.exists():
            del self.fields["reason"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        # The form shows whole minutes. Saving it must not move a date that was left alone.
        for name in ("starts_at", "ends_at"):
            if name in self.cleaned_data and name not in self.changed:
                self.cleaned_data[name] = getattr(self.instance, name)
        if starts := self.cleaned_data.get("starts_at"):
            same_minute = (starts, starts + timedelta(seconds=60, microseconds=-1))
            others = self.instance.league.seasons.exclude(pk=self.instance.pk or 0)
            if previous := others.filter(ends_at__range=same_minute).first():
                self.cleaned_data["starts_at"] = previous.ends_at
        if self.cleaned_data.get("reason") == "" and set(self.changed) - {"name"}:
            self.add_error("reason", "Games have been played by the old rules, so give a reason.")
        return self.cleaned_data

    def differences(self, name: str, old: Any, new: Any) -> list[tuple[str, str, str]]:
        if name == "win_points":
            return [
                (f"A win as {side.title()} at {size} players", old[side][size], new[side][size])
                for side, size in _CELLS
                if old[side][size] != new[side][size]
            ]
        if name == "tiebreaks":
            old, new = ([str(dict(_TIEBREAKS)[key]) for key in keys] for keys in (old, new))
        return super().differences(name, old, new)

    def clean_custom_roles(self) -> list[str]:
        ticked = self.cleaned_data["custom_roles"]
        pairs = [key for key in ticked if ROLES[key].partner == key]
        is_custom = self.cleaned_data.get("deck") == CUSTOM_DECK
        return list(in_deck_order([*ticked, *pairs])) if is_custom else []

    @property
    def amendment(self) -> Amendment:
        return Amendment(self.stored, self.change_lines(), self.cleaned_data.get("reason", ""))

    @property
    def grouped(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (title, [self[name] for name in names])
            for title, names in self.sections.items()
            if names[0] in self.fields
        ]
