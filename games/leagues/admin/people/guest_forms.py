"""Adding a guest, and changing one."""

from typing import Any

from django import forms

from games.forms.editing import KeepsOthersChanges
from games.leagues.models import Guest
from games.leagues.models.league import LONGEST_NAME
from games.leagues.services.people.typed import Typed

_NO_NAME = "Type a name."


class NewGuestForm(forms.Form):
    name = forms.CharField(
        max_length=2 * LONGEST_NAME,
        help_text="Someone without Telegram, or whom the bot has not met. "
        "Add their @username, and they take over the row when they come.",
    )

    def clean_name(self) -> Typed:
        typed = Typed.read(self.cleaned_data["name"])
        if not (typed.bare_name or typed.username or typed.telegram_id):
            raise forms.ValidationError(_NO_NAME)
        return typed


class GuestForm(KeepsOthersChanges):
    name = forms.CharField(max_length=200)
    telegram = forms.CharField(
        label="On Telegram",
        required=False,
        max_length=100,
        help_text="An @username, a t.me link or an ID. They take over this row when they come.",
    )

    def __init__(self, guest: Guest, **bound: Any) -> None:
        noted = (guest.username and f"@{guest.username}", guest.telegram_id)
        telegram = " ".join(map(str, filter(None, noted)))
        super().__init__(initial={"name": guest.player.name, "telegram": telegram}, **bound)

    def clean_name(self) -> str:
        typed = Typed.read(name := self.cleaned_data["name"])
        if typed.username or typed.telegram_id:
            raise forms.ValidationError("The standings show this. Put usernames and IDs below.")
        if not typed.bare_name:
            raise forms.ValidationError(_NO_NAME)
        return str(name)

    def clean_telegram(self) -> str:
        _handles(text := self.cleaned_data["telegram"])
        return str(text)

    def typed(self) -> Typed:
        return Typed(self.cleaned_data["name"], *_handles(self.cleaned_data["telegram"]))


def _handles(text: str) -> tuple[str, int | None]:
    usernames, ids = [], []
    for word in text.replace("@ ", "@").replace(",", " ").split():
        typed = Typed.read(word)
        typed = Typed.read(f"@{word}") if typed.name else typed
        if typed.name:
            raise forms.ValidationError(f"“{word}” is not a username, such as @ana_k, or an ID.")
        usernames += [typed.username] if typed.username else []
        ids += [typed.telegram_id] if typed.telegram_id else []
    if len(usernames) > 1 or len(ids) > 1:
        raise forms.ValidationError("Give one username, one ID, or both.")
    return "".join(usernames), ids[0] if ids else None
