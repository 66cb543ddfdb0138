"""The pages on which an organiser runs a round."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation

from games.jobs.long_writes import turn
from games.leagues.admin.page import picked, press, season_url, sent, show, submit, user_of
from games.leagues.admin.rounds.forms import RoundForm, SeatsForm, WhoPlaysForm
from games.leagues.models import Correction, Round, RoundTable, Season
from games.leagues.pages.table_cards import TableCard, byes_of, table_cards
from games.leagues.scoring.draw import repeated_meetings
from games.leagues.services.people.directory import public_names
from games.leagues.services.rounds import dates, lifecycle, seating
from games.leagues.services.tables import one_each, round_tables
from games.leagues.services.trail import note_by_hand
from games.models import Player
from games.rules.deal import MAX_PLAYERS

# On a seating sheet, for those who sit in.
_SPARE_LINES = 2


def round_url(round: Round) -> str:
    return season_url(round.season, "round", round.number)


def round_page(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)

    def delete(round: Round) -> HttpResponse:
        lifecycle.delete_round(round)
        return redirect(season_url(season))

    def to_round(act: Callable[[Round], object]) -> Callable[[], object]:
        def unless_changed() -> object:
            with lifecycle.as_shown(round, _shown(request)):
                return act(round)

        return unless_changed

    def draw() -> None:
        if banned := lifecycle.draw(round, shown=_shown(request)):
            messages.warning(request, lifecycle.left_out_text(banned))

    def close(round: Round) -> None:
        lifecycle.close_round(round)
        note_by_hand(round, f"{round} was closed before its date.", user_of(request))

    def to_table(act: Callable[[RoundTable], None], done: str) -> Callable[[], None]:
        @turn()
        def with_a_note() -> None:
            act(table := picked(request, round.tables.all()))
            note_by_hand(round, f"{table} {done}.", user_of(request))

        return with_a_note

    buttons = {
        "open": (to_round(lifecycle.open_check_in), "Check-in is open."),
        "draw": (draw, "Here is the draw. Nobody has been told yet."),
        "discard": (to_round(lifecycle.discard_draw), "Check-in is open again."),
        "publish": (
            lambda: lifecycle.publish(round, shown=_shown(request)),
            "Published. The bot is telling everyone.",
        ),
        "close": (to_round(close), "The round is closed."),
        "call_off": (to_round(lifecycle.call_off), "The round is called off."),
        "delete": (to_round(delete), "The round is deleted."),
        "stop_waiting": (
            to_table(round_tables.stop_waiting, "stopped waiting"),
            "The table may start without those who are missing.",
        ),
        "open_again": (
            to_table(round_tables.open_again, "was opened again"),
            "The table is opening again.",
        ),
        "call_off_table": (
            to_table(round_tables.call_off, "was called off"),
            "The table is called off.",
        ),
        "in_person": (
            to_table(round_tables.meet_in_person, "is played in person"),
            "The table waits for its result.",
        ),
    }
    if done := press(request, buttons):
        return done
    tables = table_cards(round)
    online = [card for card in tables if not card.table.in_person]
    seated = [[check_in.player_id for check_in in card.check_ins] for card in tables]
    return show(
        request,
        season,
        "round",
        "overview",
        heading=str(round),
        round=round,
        fingerprint=lifecycle.fingerprint(round),
        tables=tables,
        byes=byes_of(round),
        repeats=repeated_meetings(seated, seating.earlier_tables(round)),
        scoring_twice=one_each.who_scores_twice(round),
        left_out=_left_out(round),
        must_queue=_must_queue(online),
        cannot_join=[
            name
            for card in online
            for check_in, name in card.people
            if check_in.player.telegram_id is None
        ],
        is_after_season=bool(round.opens_at) and dates.will_not_be_played(round),
        has_sheet=len(online) < len(tables),
        can_open_again=[
            card.table.pk for card in tables if round_tables.can_open_again(card.table)
        ],
    )


def settings(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    form = RoundForm(season, instance=round, **sent(request))

    def save() -> str:
        changes = {name: form.cleaned_data[name] for name in form.changed}
        with lifecycle.as_shown(round, _shown(request)):
            lifecycle.change_round(round, **changes)
        return "Saved."

    explanation = (
        "Tables that are open keep their pace. "
        "Saving brings back a round that has closed or was called off."
    )
    return submit(request, form, save, round_url(round)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        remembered=[("fingerprint", lifecycle.fingerprint(round))],
        heading=str(round),
        explanation=explanation,
    )


def who_plays(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    form = WhoPlaysForm(round, **sent(request))
    # Someone may check in, or out, after the ticks were first drawn.
    shown = set(request.POST.getlist("shown") if form.is_bound else form.initial["players"])

    def save() -> str:
        ticked = set(form.cleaned_data["players"])
        with lifecycle.as_shown(round, _shown(request)):
            checked_in = set(Player.objects.filter(check_ins__round=round))
            newly = {player for player in ticked | checked_in if str(player.pk) not in shown}
            lifecycle.set_players(round, (ticked & checked_in) | newly)
            # A guest never checked themselves in, and must stay free to be deleted.
            if dropped := [each for each in checked_in - ticked - newly if each.telegram_id]:
                note_by_hand(round, f"Taken out of {round}.", user_of(request), dropped)
        return "Saved."

    return submit(request, form, save, round_url(round)) or show(
        request,
        season,
        "form",
        "overview",
        form=form,
        remembered=[
            ("fingerprint", lifecycle.fingerprint(round)),
            *(("shown", player) for player in shown),
        ],
        heading=f"{round}: who plays",
        explanation="Those whom you tick are entered in the season too. Saving discards a draw.",
    )


def seats(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    round = get_object_or_404(season.rounds, number=number)
    # The form keeps what others saved up to this moment.
    as_read = lifecycle.fingerprint(round)
    form = SeatsForm(round, **sent(request))

    def save() -> str:
        with lifecycle.as_shown(round, as_read):
            lifecycle.change_draw(round, form.chosen("player"), form.chosen("table"))
            if lifecycle.fingerprint(round) != as_read:
                note_by_hand(round, f"Players or tables of {round} were moved.", user_of(request))
        return "The draw is changed. Nobody has been told yet."

    return submit(request, form, save, round_url(round)) or show(
        request, season, "form", "overview", form=form, heading=f"{round}: move players or tables"
    )


def seating_sheet(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    """Players read it, so it is in the browser's language."""
    round = get_object_or_404(season.rounds, number=number)
    with translation.override(translation.get_language_from_request(request)):
        cards = [card for card in table_cards(round) if card.table.in_person]
        everyone = [(name, card.table.number) for card in cards for _check_in, name in card.people]
        context = {
            "round": round,
            "back": round_url(round),
            "everyone": sorted(everyone, key=lambda pair: pair[0].casefold()),
            "byes": byes_of(round),
            "tables": [(card.table, _lines(card)) for card in cards],
        }
        return render(request, "leagues/admin/seating_sheet.html", context)


def _shown(request: HttpRequest) -> str:
    return request.POST.get("fingerprint", "")


def _left_out(round: Round) -> list[tuple[str, str]]:
    details = dict(Correction.objects.left_out_of(round).values_list("player", "details"))
    names = public_names(round.season.league_id, details)
    return [(names[player], text) for player, text in details.items()]


def _lines(card: TableCard) -> list[str]:
    names = [name for _check_in, name in card.people]
    return names + [""] * min(_SPARE_LINES, MAX_PLAYERS + 1 - len(names))


def _must_queue(online: list[TableCard]) -> bool:
    groups = [card.table.group for card in online]
    without_topics = [group for group in groups if group and not group.is_forum]
    return len(without_topics) > len(set(without_topics))
