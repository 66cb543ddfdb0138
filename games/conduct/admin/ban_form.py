from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import QuerySet

from games.conduct.models import Ban
from games.conduct.services.naming import only_one, people_named, people_of
from games.conduct.services.terms import parse_length, time_left_text
from games.models import Group, Kick
from games.refused import Refused
from games.wording.names import readable


class BanForm(forms.Form):
    group = forms.ModelChoiceField(Group.objects.none())
    person = forms.CharField(
        max_length=200,
        help_text="A name, @username or #number of someone who has come to its games.",
    )
    length = forms.CharField(
        required=False, max_length=60, help_text="Such as 2 days. Leave it empty for no end."
    )
    reason = forms.CharField(
        required=False,
        max_length=Kick.LONGEST_REASON,
        help_text="They are told it, and /bans shows it in the group. Empty keeps an earlier one.",
    )
    # The version of the ban that its sender knows of, if any.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, groups: QuerySet[Group], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["group"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = groups.filter(is_private=False, chat_id__isnull=False)
        # For the template, which draws thousands faster than the widget does.
        choices = field.queryset.order_by("title", "pk").values_list("pk", "title")
        self.groups = [(str(pk), title) for pk, title in choices]

    def clean_length(self) -> timedelta | None:
        try:
            return parse_length(readable(self.cleaned_data["length"]))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "group" in data and "person" in data:
            people, rest = people_named(data["person"], people_of(data["group"]))
            try:
                if rest or not people:
                    raise Refused(
                        "Nobody by that name has come to this group’s games. "
                        "In the chat, you can reply to anyone with /ban."
                    )
                data["person"] = only_one(people)
            except Refused as refusal:
                self.add_error("person", str(refusal))
        return data

    def ask_again(self, standing: Ban | None) -> None:
        """Its sender has then seen that ban."""
        self.data = {**dict(self.data.items()), "seen": standing.version if standing else ""}
        text = "That ban has been lifted, or has ended. Press Ban again for a new one."
        if standing:
            end = f"for {time_left_text(standing.until)} more" if standing.until else "with no end"
            text = (
                f"They are banned already, by {standing.author}, {end}. "
                "Press Ban again to replace that."
            )
        self.add_error("person", text)
