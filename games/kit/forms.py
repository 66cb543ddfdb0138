from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.deal import EVIL_SEATS, PRESETS, Options, build_deck
from games.rules.refusals import IllegalMove
from games.rules.roles import ROLES, SPECIAL_ROLES
from games.wording.options import OPTION_TEXTS, PRESET_NAMES, page_of
from games.wording.refusals import refusal_text
from games.wording.roles import ROLE_TEXTS, deck_text
from games.wording.rules.game import GameRules

OWN_DECK = "own"
DEFAULTS = {"size": "7", "deck": "balanced", "paper": "a4"}
# By the names that stand for them in the page's address.
_OPTIONS = {
    field if value is True else f"{field}_{value}": (field, value, name)
    for field, value, name, _rule in OPTION_TEXTS
}


@dataclass(frozen=True)
class Kit:
    deck: tuple[str, ...]
    options: Options
    paper: str

    @property
    def size(self) -> int:
        return len(self.deck)

    @property
    def rules(self) -> GameRules:
        return GameRules(self.size, self.deck, self.options)


def _decks() -> list[tuple[str, str]]:
    presets = [
        (key, deck_text(roles or ()) or str(PRESET_NAMES[key])) for key, roles in PRESETS.items()
    ]
    return [*presets, (OWN_DECK, gettext("Choose single roles"))]


class KitForm(forms.Form):
    size = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(size, size) for size in EVIL_SEATS],
        coerce=int,
        widget=forms.RadioSelect,
    )
    deck = forms.ChoiceField(label=_("Roles"), choices=_decks, widget=forms.RadioSelect)
    roles = forms.MultipleChoiceField(
        label=_("Special roles"),
        choices=[(key, ROLE_TEXTS[key].name) for key in SPECIAL_ROLES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    options = forms.MultipleChoiceField(
        label=_("Options"),
        choices=[(key, name) for key, (_field, _value, name) in _OPTIONS.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    paper = forms.ChoiceField(
        label=_("Paper"), choices=[("a4", "A4"), ("letter", "Letter")], widget=forms.RadioSelect
    )
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )
    kit: Kit
    # The options that are folded away until one of them is chosen.
    expansions = tuple(
        key
        for key, (field, value, _name) in _OPTIONS.items()
        if page_of(field, value) == "expansions"
    )

    @property
    def has_expansions(self) -> bool:
        return any(key in self.expansions for key in self["options"].value() or ())

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        special = PRESETS.get(chosen["deck"], _with_partners(chosen["roles"]))
        try:
            deck = build_deck(chosen["size"], special)
        except IllegalMove as error:
            raise forms.ValidationError(refusal_text(error)) from None
        self.kit = Kit(deck, _options(chosen["options"]), chosen["paper"])


def _with_partners(keys: list[str]) -> tuple[str, ...]:
    """One tick brings both cards of a pair."""
    ticked = dict.fromkeys(keys)
    partners = ((key, ROLES[key].partner) for key in ticked)
    return (
        *ticked,
        *(mate for key, mate in partners if mate and (mate == key or mate not in keys)),
    )


def _options(keys: list[str]) -> Options:
    values: dict[str, Any] = {}
    names: dict[str, object] = {}
    for field, value, name in (_OPTIONS[key] for key in dict.fromkeys(keys)):
        if field in values:
            text = _("Choose only one of “%(first)s” and “%(second)s”.")
            raise forms.ValidationError(text % {"first": names[field], "second": name})
        values[field], names[field] = value, name
    return Options(**values)
