"""The part of the site to freeze that fills tables, with each of its messages left waiting."""

from datetime import timedelta

from django.utils import timezone

from tests.support.bot.filling import members


def add_tables_being_filled(site):
    bot, tg = site.bot, site.tg

    def fail(method, *chats):
        for chat in chats:
            tg.fail(502, method, chat=chat, probability=1)

    planned = site.party("Planned")
    planned.say(planned.users[0], "/settings zone Etc/UTC")
    [fan] = members(planned, 1)
    planned.say(fan, "/nextgame")
    fail("sendMessage", fan.chat, planned.users[1].chat)
    planned.open(f"{timezone.now() + timedelta(minutes=2):%I:%M%p}")

    full = site.party("Full", 10, forum=True).open()
    lobby, late = full.message, members(full, 6)
    fail("sendMessage", late[0].chat)
    fail("createForumTopic", full.group)
    bot.press(late[0], lobby, "Join")
    bot.press(full.users[1], lobby, "Leave")
    for user in late[1:]:
        bot.press(user, lobby, "Join")

    bot.wait((planned.loaded.game.starts_at - timezone.now()).total_seconds() + 1)

    again = site.party("Playing again").start()
    again.users[1].block()
    for user in again.users[:4]:
        again.say(user, "/cancel")
    again.press(again.users[0], "Play again")
    fail("sendMessage", again.group)
    site.games |= {"planned": planned.game_id, "full": full.game_id}
