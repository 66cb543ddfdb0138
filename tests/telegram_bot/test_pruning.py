from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Game
from telegram_bot import pruning
from telegram_bot.models import BotProcess, ChatState, SeenUpdate, ToldSoFar
from telegram_bot.running_bots import ThisBot


def test_working_tables_keep_only_what_is_still_of_use(bot, monkeypatch):
    finished, live = bot.party().start(), bot.party().start("7d")
    finished.play_out()
    bot.wait(60)
    ThisBot().check_in()
    Session.objects.create(session_key="old", expire_date=timezone.now() + timedelta(days=1))
    seen = SeenUpdate.objects.count()
    assert not pruning.prune()
    assert (SeenUpdate.objects.count(), ToldSoFar.objects.count()) == (seen, 2)

    bot.be_down(days=3)
    bot.say(live.users[0], live.users[0].chat, "/help")
    monkeypatch.setattr(pruning, "AT_ONCE", 7)
    while pruning.prune():
        pass

    assert SeenUpdate.objects.count() == 1
    assert [told.game_id for told in ToldSoFar.objects.all()] == [live.game_id]
    private = set(ChatState.objects.filter(chat_id__gt=0).values_list("pk", flat=True))
    assert live.users[0].id in private
    assert not private & {user.id for user in finished.users}
    assert not BotProcess.objects.exists()
    assert not Session.objects.exists()
    assert Game.objects.count() == 2
