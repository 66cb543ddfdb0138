"""The names on a preview, which is drawn again and again before every question is answered."""

from collections.abc import Sequence

from django.http import QueryDict

from games.leagues.admin.people.names_form import LEAVE_OUT, MOST_FIELDS, NamesForm
from games.leagues.admin.sheets.choices import digest
from games.leagues.models import League
from games.leagues.services.people.typed import Typed
from games.leagues.services.sheets.plan import Meant


class SheetNames(NamesForm):
    def __init__(
        self, league: League, people: Sequence[Typed], said: QueryDict, *, is_roster: bool
    ) -> None:
        super().__init__(league, people, is_roster=is_roster)
        # An answer holds only as long as the names and their matches do.
        self.prefix = digest(self.matches)
        self.initial = {
            name: answer
            for name, field in self.fields.items()
            if (answer := said.get(self.add_prefix(name))) and field.valid_value(answer)  # type: ignore[attr-defined]
        }

    def meant(self) -> list[Meant | None]:
        """None for someone who is left out."""
        meant = list[Meant | None]()
        for number, match in enumerate(self.matches):
            answer = self.initial.get(f"who_{number}") or str(match.sure or "")
            player = int(answer) if answer.isdigit() else None
            label, is_unclear = self.labels.get(player or 0, ""), match.is_question and not answer
            meant.append(None if answer == LEAVE_OUT else Meant(match, player, label, is_unclear))
        return meant

    def asked(self) -> dict[str, object]:
        """The questions, for names.html."""
        too_many = f"A page can ask about {MOST_FIELDS} names. Add usernames, or split the list."
        return {
            "rows": [row for row in self.rows() if row.field and row.match.is_question],
            "non_field_errors": [too_many] * (self.question_count > MOST_FIELDS),
        }

    def others(self) -> dict[str, object]:
        """The names that need no answer but can be given one, for names.html."""
        return {"rows": [row for row in self.rows() if row.field and not row.match.is_question]}
