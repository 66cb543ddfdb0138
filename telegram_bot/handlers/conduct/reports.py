from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.conduct.models import Report
from games.conduct.services import occasions
from games.conduct.services.naming import people_of
from games.conduct.services.reports import ReportFate, file_report
from games.models import Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.services.people.leading_names import without_separator
from telegram_bot.handlers.conduct.whom import person_meant, stranger_text
from telegram_bot.handlers.registry import command
from telegram_bot.handlers.requests import Command
from telegram_bot.models import ToldSoFar
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.outbox.messages.reports import send_copies
from telegram_bot.screens.conduct.bans import person_markup
from telegram_bot.screens.links import message_link
from telegram_bot.screens.markup import bold, paragraphs, users_words


@command("report", gettext_lazy("Tell the group's admins about someone"))
def report(command: Command) -> None:
    made = _from_private(command) if command.is_private else _from_group(command)
    fate, copies = file_report(made, command.admins_of(made.group).player_ids)
    send_copies(copies)
    heading = "🚩 " + _("Your report on %(name)s is stored.") % {"name": person_markup(made.player)}
    place = bold(users_words(made.group.title)) if command.is_private else ""
    command.reply(paragraphs([heading, place], [_fate_text(fate)]))


def _from_group(command: Command) -> Report:
    reporter, group = command.player, command.group
    usage = _(
        "Reply to someone with /report, or name them, and say what happened. "
        "If that could give a role away, send it to me in private."
    )
    player, words = person_meant(command, people_of(group), usage=usage, unknown=stranger_text())
    made = Report(group=group, reporter=reporter, player=player, words=without_separator(words))
    original = command.message.reply_to_message if command.replied_to else None
    shown = original or command.message
    made.message_link = message_link(command.chat.id, command.topic, shown.message_id) or ""
    if loaded := occasions.game_in_group(group, player, command.games_here):
        _place(made, loaded)
    return made


def _from_private(command: Command) -> Report:
    games = occasions.recent_games_of(command.player)
    met = {seat.player_id for loaded in games for seat in loaded.stints}
    player, typed = person_meant(
        command,
        Player.objects.filter(pk__in=met, telegram_id__isnull=False),
        usage=_(
            "Name someone you have played with, and say what happened: /report Sam is cheating"
        ),
        unknown=(
            unknown := _(
                "Nobody by that name has played with you this week. Report them in the group."
            )
        ),
    )
    if player.pk not in met:
        raise Refused(unknown)
    loaded, words = occasions.shared_game(games, player, without_separator(typed))
    made = Report(
        reporter=command.player, player=player, words=without_separator(words), is_private=True
    )
    assert loaded.game.group is not None
    made.group = loaded.game.group
    _place(made, loaded)
    return made


def _place(made: Report, loaded: LoadedGame) -> None:
    told = ToldSoFar.objects.filter(pk=loaded.game.pk).first()
    made.game, made.step = loaded.game, loaded.step
    made.step_link = step_link(loaded, told.message_id if told else None) or ""


def _fate_text(fate: ReportFate) -> str:
    """No count and no name: an admin may be anonymous."""
    return {
        ReportFate.SENT: _(
            "I am sending it to the admins. Any who are playing get it when the game ends."
        ),
        ReportFate.HELD: _(
            "The admins whom I can reach are playing, so they get it when the game ends."
        ),
        ReportFate.NOBODY_TO_TELL: _(
            "I know of no admin whom I can write to, so tell one yourself. "
            "It is on their dashboard."
        ),
        ReportFate.TOO_MANY_TO_TELL: _(
            "The admins have had many reports today, so this one is only on their dashboard."
        ),
    }[fate]
