"""Every screen of a game with every variant fits Telegram's limits, with ten long names."""

from random import Random

import pytest
from django.db import transaction
from django.utils import translation

from games.facts.gathering import game_facts, step_facts
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.claims import public_checks
from games.rules.deal import Options
from games.rules.roles import Side
from games.services.actions import claims
from games.services.actions.checks import Seen
from telegram_bot.screens.claims import claim_menu_screen
from telegram_bot.screens.game.results import results_screen
from telegram_bot.screens.game.step import step_screen
from telegram_bot.screens.markup import POPUP_LENGTH, fits_message, telegram_length
from telegram_bot.screens.seat.history import private_history_screen
from telegram_bot.screens.seat.prompts import prompt_screen, retired_screen
from telegram_bot.screens.seat.recap import Asked
from telegram_bot.screens.seat.secrets import role_popup
from tests.support.games.rules import random_move
from tests.support.games.stored import dealt_game, make_player, move_at_once


def screens_of(loaded, last_asked):
    board, game = loaded.board, game_facts(loaded)
    view = loaded.view(loaded.seats[loaded.state.awaited[0]])
    assert telegram_length(role_popup(view, game)) <= POPUP_LENGTH
    yield step_screen(loaded.view(), step_facts(loaded), board.history[-12:])
    yield prompt_screen(view, game, Asked.now(board, news_from=max(board.step - 12, 1)), None)
    yield retired_screen(view, game, last_asked)
    yield claim_menu_screen(board, game, view.me.seat)
    if board.phase is Phase.GIVE:
        yield private_history_screen(view, game, None)
        yield results_screen(loaded.view(), game, range(board.step), is_signpost=True)


@pytest.mark.django_db
@pytest.mark.parametrize(("seed", "language"), [(0, "en"), (1, "de")])
def test_ten_long_names_in_every_variant(seed, language):
    players, rng = [make_player(letter * 128) for letter in "ABCDEFGHIJ"], Random(seed)
    options = Options(
        lady="sea", excalibur=True, targeting=True, plot_cards=True, secret_votes=True
    )
    loaded = dealt_game(players, setup=Setup(options=options), seed=seed)
    asked = Asked.now(loaded.board, news_from=1)
    with transaction.atomic(), translation.override(language):
        for player in players:
            claims.claim_role(loaded, player, Seen.now(loaded), "servant")
        while loaded.is_playing:
            for check in public_checks(loaded.board):
                player = loaded.seats[check.seat].player
                claims.announce(loaded, player, Seen.now(loaded), check.number, Side.GOOD)
            for screen in screens_of(loaded, asked):
                data = [each.data or "" for row in screen.rows for each in row]
                assert fits_message(screen.text)
                assert len(data) <= 100
                assert all(len(each) <= 64 for each in data)
            asked = Asked.now(loaded.board, news_from=1)
            while loaded.step == asked.step:
                move_at_once(loaded, random_move(loaded.state, rng, timeouts=0))
