"""What plot cards and the other variants add to a game's screens."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from avalon_site.doctor.samples.playing import each_turn
from avalon_site.doctor.samples.sample import Sample
from games.facts.gathering import game_facts
from games.models import Group, Player
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Board
from games.rules.board.hands import held_plots
from games.rules.deal import Deal, Options
from games.rules.variants.ladies import OtherLady
from games.rules.variants.plots import PLOT_CARDS, Occasion
from games.services.seating import lobby
from telegram_bot.outbox.messages.game.drawing import draw_step
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.screens import guides
from telegram_bot.screens.claims import claim_menu_screen
from telegram_bot.screens.seat.prompts import prompt_screen
from telegram_bot.screens.seat.recap import Asked
from telegram_bot.screens.seat.secrets import role_screen

_OPTIONS = Options(lady=OtherLady.SEA, plot_cards=True, merlin_sees_roles=True, secret_votes=True)


def variant_samples(group: Group, players: list[Player]) -> Iterator[Sample]:
    loaded = lobby.open_lobby(group=group, host=players[0], setup=Setup(options=_OPTIONS))
    for player in players[1:]:
        lobby.join(loaded, player)
    lobby.deal(loaded, _with_a_card_for_each_occasion)
    game, deadline = game_facts(loaded), timezone.now() + timedelta(hours=1)
    merlin = loaded.view(loaded.seats[loaded.state.deal.roles.index("merlin")])
    yield Sample("Merlin's role, with the roles he sees", role_screen(merlin, game), secret=True)
    yield Sample("/rules with plot cards", guides.rules_screen(game, loaded.board, private=True))
    shown = set()
    for board in each_turn(loaded):
        if (name := _step_name(board)) is None or name in shown:
            continue
        shown.add(name)
        yield Sample(name, draw_step(loaded, board.history[-1:], (), deadline))
        if board.is_first_vote:
            holder = loaded.view(loaded.seats[held_plots(board)[0].seat])
            asked, link = Asked.now(board, news_from=1), step_link(loaded, 1)
            prompt = prompt_screen(holder, game, asked, link)
            yield Sample("a plot card's holder's prompt", prompt, secret=True)
            seat = loaded.state.insights[-1].seat
            yield Sample("/claim after a check", claim_menu_screen(board, game, seat))
    loaded.save()


def _with_a_card_for_each_occasion(loaded: LoadedGame, deck: tuple[str, ...]) -> Deal:
    first_for: dict[Occasion, str] = {}
    for key, card in PLOT_CARDS.items():
        first_for.setdefault(card.occasion, key)
    return replace(lobby.deal_by_chance(loaded, deck), plot_cards=tuple(first_for.values()))


def _step_name(board: Board) -> str | None:
    """None for a step that any game has."""
    if board.asked:
        return f"a step for {board.asked.card}" if board.occasion else "giving a plot card"
    return "the vote of those who vote first" if board.is_first_vote else None
