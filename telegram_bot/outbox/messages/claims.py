"""Telling a slow game's group of new claims, since its step may have scrolled away long ago."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone, translation
from telegram import Message

from games.facts.gathering import game_facts
from games.models.loaded_game import LoadedGame
from games.rules.board import Claim
from games.rules.claims import HeardClaim, heard_claims, maker_of
from games.services import clock
from telegram_bot.models import Delivery, Priority, ToldSoFar
from telegram_bot.outbox.calls import SendScreen
from telegram_bot.outbox.chats import place_of
from telegram_bot.outbox.messages.game.base import AboutGame
from telegram_bot.outbox.queuing import QUIET
from telegram_bot.screens.claims import claim_news_screen

# After a long silence, the board and /history have the rest.
MOST_TOLD_AT_ONCE = 10


def claim_news(loaded: LoadedGame, told: ToldSoFar) -> Iterator[Delivery]:
    if _untold(loaded, told):
        news, soon = ClaimNews(loaded.game.pk), timezone.now() + QUIET
        yield news.to(place_of(loaded.game)[0], Priority.SPARE, due_at=soon)


def _untold(loaded: LoadedGame, told: ToldSoFar) -> list[HeardClaim]:
    """A faster game's step is still in view, and so is that of a game against computers."""
    is_out_of_view = loaded.is_playing and loaded.is_unhurried
    if not (is_out_of_view and told.claims < len(loaded.board.claims)):
        return []
    # A computer speaks as it moves, so the next step's message tells of that.
    return [
        each
        for each in heard_claims(loaded.view())[told.claims :]
        if not (each.is_replaced or _is_by_computer(each.claim, loaded))
    ]


def _is_by_computer(claim: Claim, loaded: LoadedGame) -> bool:
    return maker_of(claim, loaded.stints).player.is_computer


def note_claim_told(loaded: LoadedGame, claim: Claim) -> None:
    """The group has heard it in a reply, and needs no news of it."""
    claims = loaded.board.claims
    if claim == claims[-1]:
        earlier = enumerate(claims[:-1], start=1)
        by_people = (count for count, each in earlier if not _is_by_computer(each, loaded))
        caught_up = ToldSoFar.objects.filter(claims__gte=max(by_people, default=0))
        caught_up.filter(pk=loaded.game.pk).update(claims=len(claims))


class ClaimNews(AboutGame, frozen=True):
    tag = "claims"

    def prepare(self, chat_id: int) -> "SendClaimNews | None":
        loaded, told = self.read()
        latest = _untold(loaded, told)
        if not latest:
            return None
        with translation.override(loaded.group_language):
            screen = claim_news_screen(latest[-MOST_TOLD_AT_ONCE:], game_facts(loaded))
        return SendClaimNews(
            chat_id,
            screen,
            self.game_id,
            len(loaded.board.claims),
            topic=place_of(loaded.game)[1],
            silent=clock.anyone_sleeps(loaded, timezone.now()),
        )


@dataclass(frozen=True)
class SendClaimNews(SendScreen):
    game_id: int
    claims: int

    def succeeded(self, result: Message) -> None:
        ToldSoFar.objects.filter(pk=self.game_id, claims__lt=self.claims).update(claims=self.claims)
