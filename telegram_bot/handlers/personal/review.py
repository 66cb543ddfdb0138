"""Asking for the review of one's own game. It always comes in private."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.services.actions.checks import unknown_button
from games.services.people.reviews import last_game_of, require_reviewable
from games.services.restoring import has_happened
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import Where, command, linked_id, on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.seat.review import YourReview
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.game.ending import review_link

REVIEWS_A_MINUTE = 4


@command("review", gettext_lazy("A coach's look at your last game"), where=Where.PRIVATE)
def review_last_game(command: Command) -> None:
    _send(last_game_of(command.player), command.chat.id)


@on_press("review")
def review_in_private(press: Press) -> Answer:
    loaded, user_id = press.named_game, press.user.id
    stints = loaded.stints if loaded else []
    player = next((each.player for each in stints if each.player.telegram_id == user_id), None)
    game = require_reviewable(loaded, player)
    assert player is not None
    if not has_happened(game, *press.seen):
        raise unknown_button()
    if not (press.is_private or player.reachable):
        text = _("Send /review to me in private: @%(bot)s") % {"bot": identity.username}
        return Answer(text, alert=True, url=review_link(game.pk))
    # A second press is mostly a slip, or someone who has not looked in the private chat yet.
    if throttle.allows(throttle.EVERY_CHAT, user_id, f"review {game.pk}", 1):
        _send(game, user_id)
    return Answer(_("Look for your review in our private chat."))


@on_start_link("review")
def follow_link(command: Command, game_id: str) -> None:
    loaded = LoadedGame.read(linked_id(game_id))
    _send(require_reviewable(loaded, command.player), command.chat.id)


def _send(game: Game, user_id: int) -> None:
    """Thinking takes the processor, so a person's requests count together, from whatever chat."""
    if not throttle.allows(throttle.EVERY_CHAT, user_id, "review", REVIEWS_A_MINUTE):
        raise throttle.too_often()
    # They have been told to look for it, and it does not go out of date: it has no lifetime.
    queue([YourReview(game.pk).to(user_id, Priority.REPLY)])
