"""A game's page. It takes public facts and a spectator's view, with roles only after the end."""

from datetime import datetime
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

from games.access.search import is_id
from games.access.sight import administered_groups, visible_groups
from games.access.templatetags.accounts import account_name
from games.admin.game.interventions import INTERVENTIONS, may_intervene
from games.admin.game.quests import quests_shown
from games.admin.game.trail import TrailEntry, trail_of
from games.admin.parts.game_rows import place_of
from games.admin.parts.labels import options_text, page_of, result_badge
from games.drawing.grid_html import grid_sheet
from games.facts.gathering import game_facts
from games.facts.public import GameFacts
from games.in_person.scorecard import Scorecard, scorecard_of
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.replay.claims import marked_claims
from games.rules.board import Board, Phase
from games.rules.board.hands import held_plots
from games.rules.view import SpectatorView
from games.services import clock
from games.wording.durations import MINUTE, duration_text
from games.wording.names import isolated
from games.wording.options import LEVEL_NAMES
from games.wording.roles import deck_text, role_name
from games.wording.variants.ladies import lady_name
from games.wording.variants.plots import plot_name

_STEPS = {
    Phase.GIVE: "The leader is giving {plot} to a player",
    Phase.PLOT: "The holder of {plot} is deciding",
    Phase.PROPOSE: "The leader is choosing a team",
    Phase.VOTE: "The players are voting",
    Phase.QUEST: "The team is on its quest",
    Phase.EXCALIBUR: "Excalibur may be used",
    Phase.LADY: "The {lady} is being used",
    Phase.ASSASSIN: "The assassin is choosing",
}


def game_context(request: HttpRequest, loaded: LoadedGame) -> dict[str, Any]:
    game = loaded.game
    view, facts = loaded.view() if loaded.is_dealt else None, game_facts(loaded)
    may_open_group = visible_groups(request).filter(pk=game.group_id or 0).exists()
    card = scorecard_of(game)
    if card:
        details = _card_details(card, game, facts)
    else:
        details = _play_details(facts, view, _deadline(loaded)) | _row_details(game, facts)
    return {
        "result": result_badge(game),
        "place": place_of(game),
        "group_link": game.group_id and may_open_group and page_of("group", game.group_id),
        "grid": view and grid_sheet(view, facts.stints),
        "quests": {} if game.is_live else quests_shown(loaded),
        "claims": view and marked_claims(view, facts.stints, facts.names.naming(isolated)),
        "is_unwritten": hasattr(game, "unwritten_history"),
        "has_replay": view and view.reveal,
        # A report links to the step that it was made in, whose end is the replay's next.
        "replay_step": int(step) + 1 if is_id(step := request.GET.get("step", "")) else None,
        "facts": {label: value for label, value in details.items() if value},
        "seats": _seats(facts, view, card),
        "trail": _trail(request, loaded),
        "interventions": {
            verb: each
            for verb, each in INTERVENTIONS.items()
            if each.applies(loaded) and may_intervene(request, game, verb)
        },
    }


def _play_details(game: GameFacts, view: SpectatorView | None, deadline: str) -> dict[str, object]:
    if view is None:
        return {}
    board, details = view.board, dict[str, object]()
    if game.is_playing:
        details["Now"] = _step_text(board)
        details["Waiting for"] = ", ".join(game.names[at] for at in board.publicly_awaited)
        details["Deadline"] = "Paused" if game.is_paused else deadline
        held = (f"{game.names[seat]}: {plot_name(card)}" for seat, card in held_plots(board))
        details["Plot cards"] = ", ".join(held)
    details["Deck"] = deck_text(board.deck)
    details["Options"] = options_text(board.options)
    details["Computer level"] = game.has_computers and LEVEL_NAMES[game.setup.level]
    return details


def _step_text(board: Board) -> str:
    if board.is_first_vote:
        return "Those who must vote first are voting"
    return _STEPS[board.phase].format(
        plot=board.asked and plot_name(board.asked.card),
        lady=board.options.lady and lady_name(board.options),
    )


def _deadline(loaded: LoadedGame) -> str:
    if not clock.needs_starting(loaded):
        return _moment(loaded.game.deadline)
    soonest = _moment(clock.deadline_from(loaded, timezone.now()))
    return f"{soonest} or a little later: the clock starts once the group is told"


def _row_details(game: Game, facts: GameFacts) -> dict[str, object]:
    details, turn = dict[str, object](), facts.setup.turn_seconds
    if game.group:
        details["Turns"] = duration_text(turn) if turn else "Live pace"
    details["Started"] = _moment(game.started_at)
    if game.started_at and game.finished_at:
        seconds = int((game.finished_at - game.started_at).total_seconds())
        details["Lasted"] = duration_text(seconds - seconds % MINUTE) or "Under a minute"
    if game.source or not game.group:
        details["Record"] = f"{game.source} {game.record_id}"
    return details


def _card_details(card: Scorecard, game: Game, facts: GameFacts) -> dict[str, object]:
    return {
        "Played": date(game.started_at, "j M Y"),
        "Deck" if all(card.roles) else "Known roles": deck_text(card.known_roles),
        "Options": options_text(facts.setup.options),
        "The assassin named": ", ".join(facts.names[seat] for seat in card.named),
        "Record": f"{game.source} {game.record_id}",
    }


def _moment(moment: datetime | None) -> str:
    return date(moment, "j M Y, H:i T")


def _seats(
    game: GameFacts, view: SpectatorView | None, card: Scorecard | None
) -> list[dict[str, Any]]:
    rows = []
    for stint in sorted(game.stints, key=lambda stint: stint.position or 0):
        row = {
            "name": stint.name,
            "link": page_of("player", stint.player_id),
            "replaced": stint.is_replaced,
            "on_offer": game.is_playing and not stint.is_replaced and bool(stint.vacancy),
            "misses": stint.misses,
        }
        if view and view.reveal and stint.position is not None:
            row["role"] = role_name(view.reveal.roles[stint.position])
            row["side"] = view.reveal.sides[stint.position]
        elif card and stint.position is not None:
            role = card.roles[stint.position]
            row |= {"role": role and role_name(role), "side": card.sides[stint.position]}
        rows.append(row)
    return rows


def _trail(request: HttpRequest, loaded: LoadedGame) -> list[TrailEntry]:
    game = loaded.game
    is_admin = administered_groups(request).filter(pk=game.group_id or 0).exists()
    trail = trail_of(loaded, with_reasons=is_admin)
    logged = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Game), object_id=str(game.pk)
    )
    trail += [
        TrailEntry(
            entry.action_time,
            format_html(
                "{} by <bdi>{}</bdi> (admin)", entry.get_change_message(), account_name(entry.user)
            ),
        )
        for entry in logged.select_related("user")
    ]
    return sorted(trail, key=lambda entry: entry.at)
