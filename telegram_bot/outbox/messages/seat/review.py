"""Review my game, thought out on a thread of its own so that no press waits for it."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.utils import translation
from telegram import Bot, Message

from games.facts.gathering import game_facts
from games.facts.public import GameFacts
from games.inference.decisions import decisions
from games.models import Seat
from games.replay.rebuilding import steps_of
from games.rules.state import State
from games.rules.view import view
from telegram_bot.outbox.calls import ApiCall, SendScreen
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.screens.coach.review import no_review_screen, review_screen
from telegram_bot.screens.languages import player_language
from telegram_bot.screens.markup import Screen

logger = logging.getLogger(__name__)

# However many reviews are asked for, they take one core and hold up only each other.
_coaching_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coaching")


class YourReview(AboutGame, frozen=True):
    tag = "your_review"

    def prepare(self, chat_id: int) -> "SendReview | None":
        loaded, _told = self.read()
        own = [seat for seat in loaded.stints if seat.player.telegram_id == chat_id]
        if not own or loaded.game.is_live:
            return None
        language = player_language(own[0].player)
        return SendReview(chat_id, loaded.state, game_facts(loaded), own, language)


@dataclass(frozen=True)
class SendReview(ApiCall[Message]):
    final: State
    game: GameFacts
    stints: Sequence[Seat]
    language: str

    async def make(self, bot: Bot) -> Message:
        screen = await asyncio.wrap_future(_coaching_thread.submit(self._draw))
        return await SendScreen(self.chat_id, screen).make(bot)

    def _draw(self) -> Screen:
        with translation.override(self.language):
            try:
                return draw_review(self.final, self.game, self.stints)
            except Exception:
                # They have been told to look for it, so silence would leave them waiting.
                logger.exception("Could not review game %s", self.game.id)
                return no_review_screen()


def draw_review(final: State, game: GameFacts, stints: Sequence[Seat]) -> Screen:
    """Of one person's time in a game: not of what was decided in their seat before or after."""
    # NumPy is loaded only once a review is wanted.
    from games.inference.coach.reviewing import review

    steps, seat = steps_of(final), stints[-1].position
    assert seat is not None
    own = (
        decision
        for stint in stints
        for decision in decisions(steps, stint.position)
        if stint.from_step <= decision.step < (stint.until_step or final.board.step)
    )
    return review_screen(view(final, seat), game, review(own))
