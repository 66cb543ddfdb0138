"""The filter bars. Roles and endings are read from summaries, which no live game has."""

from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.db import connection
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from games.access.search import best_matches, is_id, search_text
from games.access.sight import visible_groups, visible_players
from games.admin.parts.game_rows import finished
from games.admin.parts.labels import ENDING_NAMES, OPTION_NAMES
from games.models import Game, Seat, Status
from games.models.game import LIVE
from games.rules.deal import TEAM_SIZES
from games.rules.roles import ROLES, Side
from games.stats.models import GameSummary, SeatSummary
from games.wording.roles import role_name

# Any other group is chosen from its own page.
GROUPS_OFFERED = 100
NAMES_SEARCHED = 25


def _choice(label: str, anything: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", anything), *choices])


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


def _played_by(players: list[int], **part: object) -> Q:
    seats = SeatSummary.objects.filter(**part) if part else Seat.objects.all()
    return Q(number__in=seats.filter(player__in=players).values("game"))


class _Filter(forms.Form):
    group = forms.ModelChoiceField[Any](None, required=False)
    size = _choice("Table size", "Any size", [(size, f"{size} players") for size in TEAM_SIZES])
    since = _day("From")
    until = _day("To")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.GET, label_suffix="")
        self.request = request
        groups = visible_groups(request)
        self._offer("group", "All groups", groups, groups.order_by("-pk")[:GROUPS_OFFERED])

    def _offer(self, name: str, anything: str, allowed: QuerySet[Any], listed: Any = ()) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = allowed
        typed = self.data.get(name, "")
        chosen = allowed.filter(pk=int(typed)) if is_id(typed) else ()
        rows = sorted({*listed, *chosen}, key=lambda row: (str(row).casefold(), row.pk))
        field.widget.choices = [("", anything), *((row.pk, str(row)) for row in rows)]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "This is before the first day.")

    @property
    def is_set(self) -> bool:
        return any(self.data.get(name) for name in self.fields)

    def _chosen(self, **lookups: str) -> dict[str, Any]:
        values = self.cleaned_data
        return {lookup: values[name] for name, lookup in lookups.items() if values[name]}


class DashboardFilter(_Filter):
    computers = _choice("Players", "People only", [("1", "With computers")])

    def narrow(self, summaries: QuerySet[GameSummary]) -> QuerySet[GameSummary]:
        """Those of the chosen group are the caller's to find."""
        if not self.is_valid():
            return summaries.none()
        return summaries.filter(
            with_computers=bool(self.cleaned_data["computers"]),
            **self._chosen(since="day__gte", until="day__lte", size="size"),
        )


class GameFilter(_Filter):
    player = forms.ModelChoiceField[Any](None, required=False)
    role = _choice("Role", "Any role", [(key, role_name(key)) for key in ROLES])
    result = _choice("Their result", "Won or lost", [("won", "Won"), ("lost", "Lost")])
    winner = _choice("Winner", "Either side", [(side, side.title()) for side in Side])
    computers = _choice("Players", "Any", [("0", "People only"), ("1", "With computers")])
    ending = _choice("Ending", "Any ending", ENDING_NAMES.items())
    option = _choice("Option", "Any options", OPTION_NAMES.items())
    status = _choice("Status", "Any status", [("live", "Live"), *Status.choices])

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        # Those whose role and result the list shows.
        self.about: list[int] = []
        self._offer("player", "Anyone", visible_players(request))
        if not self.data.get("player"):
            self.fields["player"].widget = forms.HiddenInput()

    def narrow(self, games: QuerySet[Game], search: str) -> QuerySet[Game]:
        if not self.is_valid():
            return games.none()
        # Given bare ids, SQLite would fetch each game's whole row just to count and sort them.
        number = F("pk") if connection.vendor == "postgresql" else F("pk") + 0
        return self._by_who_played(self._by_facts(games.alias(number=number)), search_text(search))

    def _by_facts(self, games: QuerySet[Game]) -> QuerySet[Game]:
        chosen = self.cleaned_data
        games = games.filter(**self._chosen(group="group"))
        if (status := chosen["status"]) == Status.FINISHED:
            games = finished(games)
        elif status:
            games = games.filter(status__in=LIVE if status == "live" else [status])
        if chosen["since"]:
            games = games.filter(finished_at__gte=datetime.combine(chosen["since"], time.min, UTC))
        if chosen["until"]:
            games = games.filter(finished_at__lte=datetime.combine(chosen["until"], time.max, UTC))
        ended = self._chosen(size="size", ending="ending", winner="winner", role="deck__contains")
        if ended := ended | self._chosen(computers="with_computers", option="options__contains"):
            games = games.filter(Q(number__in=GameSummary.objects.filter(**ended).values("game")))
        return games

    def _by_who_played(self, games: QuerySet[Game], search: str) -> QuerySet[Game]:
        """A role or a result is the chosen player's, or else that of whoever was searched for."""
        player, result = self.cleaned_data["player"], self.cleaned_data["result"]
        found = self._ids_named(visible_players(self.request), search, "name", "username")
        self.about = [player.pk] if player else found
        if result and not self.about:
            self.add_error("result", "Whose? Search for a player’s name too.")
            return games.none()
        part = self._chosen(role="role") | ({"won": result == "won"} if result else {})
        if player:
            games = games.filter(_played_by(self.about, **part))
        elif found and part:
            # The search was for a player, so a group with such a name brings no games.
            return games.filter(_played_by(found, **part))
        return games.filter(self._matching(search, found)) if search.strip() else games

    def _matching(self, search: str, players: list[int]) -> Q:
        groups = self._ids_named(visible_groups(self.request), search, "title")
        wanted = _played_by(players) if players else Q(pk__in=[])
        number = search.casefold().removeprefix("game").strip(" #")
        # A game's page shows its record's source too.
        ids = {
            spelling
            for each in (search.strip(), search.split()[-1])
            for spelling in (each, each.lower())
        }
        recorded = Game.objects.filter(record_id__in=ids).values_list("pk", flat=True)
        wanted |= Q(
            number__in=[*recorded[:NAMES_SEARCHED], *([int(number)] if is_id(number) else [])]
        )
        if connection.vendor == "postgresql":
            return wanted | Q(group__in=groups)
        # The same, but SQLite then reads an index and not each game's row.
        return wanted | Q(number__in=Game.objects.filter(group__in=groups).values("pk"))

    def _ids_named(self, rows: QuerySet[Any], search: str, *fields: str) -> list[int]:
        newest = rows.order_by("-pk").values_list("pk", flat=True)
        found = best_matches(newest, search, *fields, most=NAMES_SEARCHED + 1)
        if len(found) > NAMES_SEARCHED:
            messages.warning(
                self.request,
                f"More than {NAMES_SEARCHED} {rows.model._meta.verbose_name_plural} match, so this "
                f"list has the games of only {NAMES_SEARCHED}. Type more of the name.",
            )
        return found[:NAMES_SEARCHED]
