"""What the tests of kicks, bans and reports share."""

from games.models import Player


def member(party, name, *, admin=False, started=True, **profile):
    """Someone in the group who does not play."""
    user = party.bot.tg.user(name, started=started, **profile)
    if started:
        user.say(user.chat, "/start")
    user.join(party.group)
    if admin:
        party.group.set_status(user, "administrator")
    party.bot.settle()
    return user


def player_of(user):
    return Player.objects.get(telegram_id=user.id)


def forget(bot, user):
    return bot.press(user, bot.say(user, user.chat, "/forgetme"), "Forget me")


def reports_to(user):
    return [each for each in user.chat.bot_messages if each.text.startswith("🚩 Report from")]
