"""The part of a page on which an organiser confirms whom typed names mean: names.html."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms

from games.leagues.admin.forms import LongSelect
from games.leagues.models import League
from games.leagues.services.people.directory import organiser_labels
from games.leagues.services.people.guests import settle_matches
from games.leagues.services.people.matching import Match, Matcher, with_repeats_marked
from games.leagues.services.people.typed import Typed

NEW, LEAVE_OUT = "new", "out"
# Django reads 1,000 fields at most. A longer list has fields only for its questions.
MOST_FIELDS = 400
# With more than this many options on the page, each name offers only its candidates.
_MOST_OPTIONS = 20_000


class NameRow(NamedTuple):
    match: Match
    field: forms.BoundField | None
    # Whom it means, if there is no field.
    meaning: str


class NamesForm(forms.Form):
    """From a roster anyone can be left out, and a name that it repeats is a question."""

    def __init__(
        self, league: League, people: Sequence[Typed], *, is_roster: bool = False, **bound: Any
    ) -> None:
        super().__init__(**bound)
        self._league, matcher = league, Matcher(league)
        self.matches = [matcher.match(typed) for typed in people]
        self._is_roster = is_roster
        if is_roster:
            self.matches = list(with_repeats_marked(self.matches))
        labels = organiser_labels(league.pk, matcher.people)
        self.labels = {pk: labels[pk] for pk in matcher.people}
        self.question_count = sum(match.is_question for match in self.matches)
        self.new_count = sum(match.is_new for match in self.matches)
        everyone = list(labels) if len(people) * len(labels) <= _MOST_OPTIONS else []
        everyone.sort(key=lambda pk: labels[pk].casefold())
        for number, match in enumerate(self.matches):
            is_asked = match.is_question or len(people) <= MOST_FIELDS
            if is_asked and len(self.fields) < MOST_FIELDS:
                self.fields[f"who_{number}"] = self._field(match, everyone)

    @property
    def has_questions(self) -> bool:
        return self.question_count > 0

    def rows(self) -> Iterator[NameRow]:
        """Questions first."""
        for number, match in sorted(enumerate(self.matches), key=lambda at: not at[1].is_question):
            field = self[name] if (name := f"who_{number}") in self.fields else None
            meaning = "Not clear" if match.is_question else "A new guest"
            yield NameRow(match, field, self.labels.get(match.sure or 0, meaning))

    def clean(self) -> None:
        if self.question_count > MOST_FIELDS:
            raise forms.ValidationError(
                f"{self.question_count:,} names are not clear, and a page can ask about "
                f"{MOST_FIELDS}. Add usernames, or split the list."
            )

    def chosen(self) -> list[int | None]:
        """In the order given, without those left out. None is a new guest."""
        return [answer for _match, answer in self._answers()]

    def save(self) -> list[int]:
        return settle_matches(self._league, list(self._answers()))

    def _answers(self) -> Iterator[tuple[Match, int | None]]:
        for number, match in enumerate(self.matches):
            answer = self.cleaned_data.get(f"who_{number}") or match.sure or NEW
            if answer != LEAVE_OUT:
                yield match, None if answer == NEW else int(answer)

    def _field(self, match: Match, everyone: list[int]) -> forms.ChoiceField:
        likely = [pk for pk in (match.sure, *match.candidates) if pk in self.labels]
        leave_out = "The same person, listed twice" if match.is_repeat else "Leave out"
        choices = [
            *([("", "Choose…")] if match.is_question else []),
            *((pk, self.labels[pk]) for pk in likely if pk),
            (NEW, "Someone else: a new guest" if match.is_repeat else "A new guest"),
            *([(LEAVE_OUT, leave_out)] if self._is_roster else []),
            *((pk, self.labels[pk]) for pk in everyone if pk not in likely),
        ]
        return forms.ChoiceField(
            label=str(match.typed),
            choices=choices,
            initial=choices[0][0],
            required=match.is_question,
            widget=LongSelect,
            error_messages={
                "required": "Say who this is.",
                "invalid_choice": "The league’s people have changed. Choose again.",
            },
        )
