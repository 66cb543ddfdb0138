"""The form. Its seats are drawn by result.js, which sends `who`, `side` and `role` for each."""

import hashlib
from collections.abc import Callable
from itertools import zip_longest
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.leagues.models import Season
from games.leagues.services.in_person.checks import Doubt, today_in
from games.leagues.services.in_person.values import Attendee, InPersonResult
from games.refused import Refused
from games.rules.board import Ending
from games.rules.deal import EVIL_SEATS, MAX_PLAYERS
from games.rules.roles import ROLES, Role, Side
from games.wording.names import readable
from games.wording.outcomes import ENDINGS, WINNERS
from games.wording.roles import SIDE_NAMES, role_name

_Done = TypeVar("_Done")
NEW_GUEST = "new:"
LONGEST_GUEST = 60
# A table or two too many still gets the refusal that counts them.
_SEATS_READ = 3 * MAX_PLAYERS


class ResultForm(forms.Form):
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    winner = forms.TypedChoiceField(
        choices=WINNERS.items(), coerce=Side, empty_value=None, required=False
    )
    ending = forms.TypedChoiceField(
        choices=ENDINGS.items(), coerce=Ending, empty_value=None, required=False
    )

    def __init__(
        self,
        season: Season,
        people: dict[int, str],
        data: QueryDict | None = None,
        *,
        start: InPersonResult | None = None,
    ) -> None:
        """`people` are all who can be picked, by key, with the likeliest first."""
        self.start = start = start or InPersonResult(today_in(season), ())
        initial = {"day": start.day, "winner": start.winner, "ending": start.ending}
        super().__init__(data, initial=initial)
        self.people = {str(key): label for key, label in people.items()}
        self.question = self.answer = ""
        self._sent = data

    @property
    def told(self) -> InPersonResult:
        result: InPersonResult = self.cleaned_data["told"]
        return result

    def attempt(self, act: Callable[[bool], _Done]) -> _Done | None:
        """`act` is told whether its sender is sure. None if the form is to be shown."""
        if not self.is_valid():
            return None
        try:
            try:
                return act(False)
            except Doubt as doubt:
                # A yes answers only the question that was on the page.
                answer = hashlib.sha256(str(doubt).encode()).hexdigest()[:16]
                if self.data.get("sure") == answer:
                    return act(True)
                self.question, self.answer = str(doubt), answer
        except Refused as refusal:
            self.add_error(None, str(refusal))
        return None

    def clean(self) -> None:
        seats, named, assassin = self._table()
        keys = [seat["who"] for seat in seats]
        if not self.errors:
            self.cleaned_data["told"] = InPersonResult(
                attendees=tuple(map(self._attendee, seats)),
                named=tuple(at for at, key in enumerate(keys) if key in named),
                assassin=keys.index(assassin) if assassin in keys else None,
                **{name: self.cleaned_data[name] for name in ("day", "winner", "ending")},
            )

    def for_script(self) -> dict[str, Any]:
        seats, named, assassin = self._table()
        return {
            "people": list(self.people.items()),
            "seats": seats,
            "named": named,
            "assassin": assassin,
            "evilSeats": EVIL_SEATS,
            "mostPlayers": MAX_PLAYERS,
            "newGuest": NEW_GUEST,
        }

    @staticmethod
    def role_choices() -> list[tuple[str, list[tuple[Role, str]]]]:
        roles = sorted(ROLES.values(), key=lambda role: role.expansion)
        return [
            (str(name), [(role, role_name(role.key)) for role in roles if role.side is side])
            for side, name in SIDE_NAMES.items()
        ]

    def _table(self) -> tuple[list[dict[str, str]], list[str], str]:
        """The seats, who was named, and the assassin, as they were sent or are to be shown."""
        if (sent := self._sent) is not None:
            columns = (sent.getlist(name)[:_SEATS_READ] for name in ("who", "side", "role"))
            rows = zip_longest(*columns, fillvalue="")
            seats = [{"who": who, "side": side, "role": role} for who, side, role in rows]
            return seats, sent.getlist("named")[:_SEATS_READ], str(sent.get("assassin", ""))
        seats = [
            {"who": _key(each.player), "side": each.side or Side.GOOD, "role": each.role or ""}
            for each in self.start.attendees
        ]
        assassin = "" if self.start.assassin is None else seats[self.start.assassin]["who"]
        return seats, [seats[at]["who"] for at in self.start.named], assassin

    def _attendee(self, seat: dict[str, str]) -> Attendee:
        side = Side(seat["side"]) if seat["side"] in list(Side) else None
        if seat["who"] in self.people:
            return Attendee(int(seat["who"]), side, seat["role"] or None)
        name = readable(seat["who"].removeprefix(NEW_GUEST)[:LONGEST_GUEST])
        if not (seat["who"].startswith(NEW_GUEST) and name):
            raise forms.ValidationError(
                _("Someone at this table is no longer on the league’s list. Choose again.")
            )
        return Attendee(name, side, seat["role"] or None)


def _key(player: int | str) -> str:
    return str(player) if isinstance(player, int) else NEW_GUEST + player
