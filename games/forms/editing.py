"""Two people edit the same thing, and both save."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Model
from django.template.defaultfilters import date
from django.utils import timezone

from games.refused import Refused

SHOWN = "shown_values"


class KeepsOthersChanges(forms.Form):
    """For a form whose initial values are what is stored now. List it before ModelForm.

    The page remembers what it showed. A field that was left alone keeps what someone else has
    saved since, and one that both changed is asked about. A service that must rule out two saves
    in the same instant calls `require_as_read(row, form.stored)` under its lock.
    """

    shown_values = forms.CharField(required=False, widget=forms.HiddenInput)
    # Fields that store nothing, such as a reason.
    asides: tuple[str, ...] = ()

    @property
    def stored(self) -> dict[str, Any]:
        edited = (name for name in self.fields if name not in (SHOWN, *self.asides))
        return {name: self[name].initial for name in edited if not self.fields[name].disabled}

    @property
    def changed(self) -> list[str]:
        """The fields that saving a valid form changes."""
        return [
            name
            for name, value in self.stored.items()
            if _mark(self.cleaned_data.get(name, value)) != _mark(value)
        ]

    def change_lines(self) -> list[str]:
        """For an audit trail."""
        return [
            f"{what}: {old} → {new}"
            for name in self.changed
            for what, old, new in self.differences(name, self.stored[name], self.cleaned_data[name])
        ]

    def differences(self, name: str, old: Any, new: Any) -> list[tuple[str, str, str]]:
        """What, from and to. A field that holds many values may name those that differ."""
        field = self.fields[name]
        return [(str(self[name].label), _in_words(field, old), _in_words(field, new))]

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        is_new = isinstance(self, forms.ModelForm) and self.instance.pk is None
        if field_name == SHOWN and not is_new:
            return " ".join(f"{name}:{_mark(value)}" for name, value in self.stored.items())
        return super().get_initial_for_field(field, field_name)

    def clean(self) -> dict[str, Any]:
        super().clean()
        shown = dict(pair.partition(":")[::2] for pair in self.cleaned_data.get(SHOWN, "").split())
        for name in self.changed:
            stored, typed = self.stored[name], self.cleaned_data[name]
            if shown.get(name) in (None, _mark(stored)):
                continue
            if shown[name] == _mark(typed):
                self.cleaned_data[name] = self._as_cleaned(name, stored)
                continue
            theirs = "; ".join(
                f"{what}: {old}" for what, old, _ in self.differences(name, stored, typed)
            )
            text = f"Someone else has just saved this ({theirs}). Save again to replace it."
            self.add_error(name, text)
            shown[name] = _mark(stored)
        # If the form is shown again, its reader has now seen those.
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self.add_prefix(SHOWN)] = " ".join(map(":".join, shown.items()))
        self.cleaned_data.pop(SHOWN, None)
        return self.cleaned_data

    def _as_cleaned(self, name: str, stored: Any) -> Any:
        field = self.fields[name]
        return field.clean(stored) if isinstance(field, forms.ModelChoiceField) else stored


def require_as_read(row: Model, read: Mapping[str, Any]) -> None:
    if any(_mark(row.serializable_value(name)) != _mark(value) for name, value in read.items()):
        raise Refused("Someone else saved this at the same moment. Save again to keep both.")


def _mark(value: Any) -> str:
    return hashlib.sha256(json.dumps(_plain(value), sort_keys=True).encode()).hexdigest()[:10]


def _plain(value: Any) -> Any:
    """The same for a stored value and for what a form gives back when it is left alone."""
    match value:
        case None:
            return ""
        case Model():
            return str(value.pk)
        case datetime():
            return int(value.timestamp() // 60)
        case Mapping():
            return {str(key): _plain(each) for key, each in value.items()}
        case Iterable() if not isinstance(value, str):
            return [_plain(each) for each in value]
    return str(value)


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return date(timezone.localtime(value), "j M Y, H:i")
    choices: Any = getattr(field, "choices", ())
    labels = {str(key): str(label) for key, label in choices}
    keys = _plain(value if isinstance(value, list) else [value])
    return ", ".join(labels.get(key, key) for key in keys) or "none"
