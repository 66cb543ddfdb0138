"""Asking for a game's history: in the group, or unseen in private."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Game, Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.actions.checks import require_dealt, unknown_button
from telegram_bot.client import identity
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import command, linked_id, on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press, Request
from telegram_bot.outbox.messages.game.picture import GroupHistory, PrivateHistory, send_history

PICTURES_A_MINUTE = 5


@command("history", gettext_lazy("Every proposal, vote and result so far"), any_game=True)
def history(command: Command) -> None:
    loaded = _game_meant(command)
    _allow_picture(command, loaded)
    game_id = loaded.game.pk
    asked = PrivateHistory(game_id) if command.is_private else GroupHistory(game_id, command.topic)
    send_history(asked, command.chat.id)


def _game_meant(command: Command) -> LoadedGame:
    """The game that is being played or, between games, the last one."""
    live = command.live_game
    if (live and live.is_dealt) or (live is None and command.games_here):
        return command.loaded
    played = _games_of(command.player) if command.is_private else command.group.games.all()
    if live:
        played = played.filter(group=live.game.group)
    if command.chat.is_forum:
        played = played.filter(topic=command.topic)
    last = LoadedGame.read_all(played.exclude(state="").order_by("-pk")[:1])
    return last[0] if last else command.loaded


def _games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.values("game"))


@on_press("history")
def send_in_private(press: Press) -> Answer:
    """It works after the end too, and for anyone who can see the game's group."""
    loaded, player = press.named_game, Player.objects.filter(telegram_id=press.user.id).first()
    group = loaded.game.group if loaded else None
    if loaded is None or group is None:
        raise unknown_button()
    has_sat = loaded.has_sat(player)
    if not has_sat and press.chat.id not in (group.chat_id, group.former_chat_id):
        raise unknown_button()
    if press.is_private or (player and player.reachable):
        _allow_picture(press, loaded)
        send_history(PrivateHistory(loaded.game.pk), press.user.id)
        text = _("The history is on its way to our private chat.")
        return Answer(_("Here it comes.") if press.is_private else text)
    if not has_sat:
        raise Refused(_("You are not in this game. Send /history to see what everyone knows."))
    text = _("Send /history to me in private: @%(bot)s") % {"bot": identity.username}
    return Answer(text, alert=True, url=identity.start_link(f"history-{loaded.game.pk}"))


@on_start_link("history")
def follow_link(command: Command, game_id: str) -> None:
    """Anyone can type any number, so it opens only their own games."""
    games = _games_of(command.player).filter(pk=linked_id(game_id))
    loaded = next(iter(LoadedGame.read_all(games)), None)
    if loaded is None:
        raise Refused(_("You are not in this game."))
    _allow_picture(command, loaded)
    send_history(PrivateHistory(loaded.game.pk), command.chat.id)


def _allow_picture(request: Request, loaded: LoadedGame) -> None:
    """Drawing takes the processor, so a person's requests count together, from whatever chat."""
    require_dealt(loaded)
    asker = request.user or request.chat
    if not throttle.allows(throttle.EVERY_CHAT, asker.id, "history", PICTURES_A_MINUTE):
        raise throttle.too_often()
