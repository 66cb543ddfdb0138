"""The screens of a game, from its lobby to its review."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from avalon_site.doctor.samples.playing import each_turn
from avalon_site.doctor.samples.sample import Sample
from games.drawing.picture.grid_picture import grid_picture
from games.facts.gathering import game_facts, lobby_facts, seat_facts, step_facts
from games.facts.public import LobbyFacts
from games.models import Group, Player, Vacancy
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.deal import Options
from games.services.actions.checks import Seen
from games.services.actions.claims import claim_role
from games.services.seating import lobby, substitutes
from telegram_bot.handlers.personal.stats import top_text
from telegram_bot.outbox.messages.game.drawing import draw_lesson, draw_step
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.outbox.messages.leagues import lines_for_lobby
from telegram_bot.outbox.messages.seat.review import draw_review
from telegram_bot.screens import guides
from telegram_bot.screens.claims import claim_menu_screen, claim_news_screen
from telegram_bot.screens.coach.review import no_review_screen
from telegram_bot.screens.filling import calls, requests
from telegram_bot.screens.game.history import history_screen
from telegram_bot.screens.game.results import results_screen, superseded_screen
from telegram_bot.screens.game.step import group_reminder_screen
from telegram_bot.screens.lesson.steps import lesson_screen
from telegram_bot.screens.lobby import closed_lobby_screen, lobby_screen
from telegram_bot.screens.markup import Screen
from telegram_bot.screens.seat import offers
from telegram_bot.screens.seat.games import ListedGame, cancel_screen, games_screen
from telegram_bot.screens.seat.history import private_history_screen
from telegram_bot.screens.seat.hosting import closed_setup_screen, private_setup_screen
from telegram_bot.screens.seat.prompts import prompt_screen, retired_screen, solo_screen
from telegram_bot.screens.seat.recap import Asked
from telegram_bot.screens.seat.secrets import news_screen, role_screen
from telegram_bot.screens.seat.where import choice_screen, chosen_screen
from telegram_bot.screens.setup import PAGES


def game_samples(group: Group, players: list[Player]) -> Iterator[Sample]:
    setup = Setup(options=Options(lady=True, excalibur=True))
    loaded = lobby.open_lobby(group=group, host=players[0], setup=setup)
    for player in players[1:]:
        lobby.join(loaded, player)
    waiting = lobby_facts(loaded)
    league_lines = lines_for_lobby(waiting)
    for page in PAGES:
        name = f"Setup's {page} page" if page else "the lobby"
        yield Sample(name, lobby_screen(waiting, page, league_lines), is_edit=bool(page))
    yield Sample("Setup in private", private_setup_screen(waiting.game, "decks", league_lines))
    saved = closed_setup_screen(waiting.game, step_link(loaded, 1), is_host=True)
    yield Sample("Setup in private, after Done", saved, is_edit=True)
    yield Sample("a closed lobby", closed_lobby_screen(waiting.game), is_edit=True)
    yield from _calls(group, waiting, step_link(loaded, 1))
    lobby.deal(loaded)
    role = role_screen(loaded.view(loaded.seats[0]), game_facts(loaded))
    rules = guides.rules_screen(game_facts(loaded), loaded.board, private=True)
    yield Sample("/rules of a game", rules)
    yield Sample("a role", role, secret=True)
    yield from _private_messages(loaded)
    yield from _claims(loaded)
    yield from _steps(loaded)
    loaded.save()
    if results := results_screen(loaded.view(), game_facts(loaded), range(5), is_signpost=True):
        yield Sample("finished steps", results, is_edit=True)
    yield Sample("a step that was posted again", superseded_screen(), is_edit=True)
    yield Sample("/history in words", history_screen(loaded.view(), game_facts(loaded), None))
    yield Sample("the ending", draw_step(loaded, loaded.board.history[-1:], (), None))
    yield Sample("a lesson's ending", draw_lesson(loaded, ()))
    yield Sample("a review", draw_review(loaded.state, game_facts(loaded), loaded.stints[:1]))
    yield Sample("a review that failed", no_review_screen())
    picture = grid_picture(loaded.view(), loaded.stints)
    caption = history_screen(loaded.view(), game_facts(loaded), [0])
    yield Sample("the picture", caption, picture=picture)
    yield Sample("/top", Screen(top_text(group)))


def _calls(group: Group, waiting: LobbyFacts, link: str | None) -> Iterator[Sample]:
    waiting, game = replace(waiting, starts_at=timezone.now() + timedelta(days=2)), waiting.game
    seat = replace(game.seats[0], is_ready=False)
    yield Sample("/nextgame", requests.noted_screen(group, is_reachable=False))
    yield Sample("/nextgame in private", requests.own_requests_screen([group]))
    yield Sample("a call to a lobby", calls.opening_screen(waiting, link, group.pk))
    yield Sample("a call to the last table", calls.last_table_screen(waiting, link))
    yield Sample("the last table by mention", calls.last_table_mentions_screen(game, [seat]))
    yield Sample("a seat after a wait", calls.seated_screen(waiting, seat, link))
    yield Sample("a ready check", calls.ready_check_screen(waiting, seat, link))
    yield Sample("a ready check by mention", calls.mentions_screen(game, [seat]))


def _private_messages(loaded: LoadedGame) -> Iterator[Sample]:
    leader = loaded.seats[loaded.board.leader]
    view, game, link = loaded.view(leader), game_facts(loaded), step_link(loaded, 1)
    asked = Asked.now(view.board, news_from=1, is_reminder=True)
    yield Sample("a reminder", prompt_screen(view, game, asked, link), secret=True)
    yield Sample("an old prompt", retired_screen(view, game, asked), is_edit=True)
    yield Sample("a vote to cancel", cancel_screen(step_facts(loaded)))
    yield Sample("a choice of games", choice_screen("status", "", [game]))
    yield Sample("a game chosen", chosen_screen("status", game), is_edit=True)
    yield Sample("/games", games_screen([ListedGame(game, view, link)]), secret=True)
    reminder = group_reminder_screen(loaded.view(), game, [seat_facts(loaded, leader)])
    yield Sample("a reminder in the group", reminder)
    substitutes.give_up_seat(loaded, leader, Vacancy.ABSENT)
    yield Sample("a seat on offer", offers.offer_screen(game, seat_facts(loaded, leader), link))
    yield Sample("a seat that was filled", offers.replaced_screen(game))
    step = draw_step(loaded, (), (), timezone.now() + timedelta(hours=1))
    yield Sample("a step in private", offers.step_copy_screen(game, step))
    yield Sample("a step against computers", solo_screen(step, view, game))
    yield Sample("a lesson's step", lesson_screen(view, game, ()))
    substitutes.mark_present(loaded, leader)


def _claims(loaded: LoadedGame) -> Iterator[Sample]:
    heard = claim_role(loaded, loaded.seats[0].player, Seen.now(loaded), "merlin")
    yield Sample("/claim", claim_menu_screen(loaded.board, game_facts(loaded), 0))
    yield Sample("a claim", claim_news_screen([heard], game_facts(loaded)))


def _steps(loaded: LoadedGame) -> Iterator[Sample]:
    shown, deadline = set(), timezone.now() + timedelta(hours=1)
    for board in each_turn(loaded):
        if (phase := board.phase) not in shown:
            shown.add(phase)
            screen = draw_step(loaded, loaded.board.history[-1:], (), deadline)
            yield Sample(f"the {phase.name.lower()} step", screen)
        if phase is Phase.ASSASSIN:
            told = (
                news_screen(loaded.view(seat), game_facts(loaded), insights_told=0, swapped=False)
                for seat in loaded.seats
            )
            yield Sample("what the Lady showed", next(filter(None, told)), secret=True)
            own = private_history_screen(loaded.view(loaded.seats[0]), game_facts(loaded), None)
            yield Sample("a player's history", own, secret=True)
