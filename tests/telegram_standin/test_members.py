import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

ANONYMOUS_ADMIN = 1087968824
WITH_MEMBERS = ["message", "chat_member"]


@pytest.mark.parametrize("bot_is_admin", [False, True])
@pytest.mark.parametrize("allowed", [["message"], WITH_MEMBERS])
def test_only_an_admin_bot_that_asks_hears_who_leaves_a_large_group(
    tg, bot, ann, bob, bot_is_admin, allowed
):
    group = tg.group("Big", [ann, bob], large=True, bot_is_admin=bot_is_admin)
    bot.get_updates(allowed_updates=allowed)
    bob.leave(group)
    heard = [each.chat_member.new_chat_member.status for each in bot.drain()]
    assert heard == (["left"] if bot_is_admin and allowed is WITH_MEMBERS else [])
    assert bot.get_chat_member(group.id, bob.id).status == "left"


@pytest.mark.parametrize("anonymously", [False, True])
@pytest.mark.parametrize(("act", "status"), [("remove", "left"), ("ban", "kicked")])
def test_putting_someone_out_names_who_did_it(tg, bot, ann, bob, act, status, anonymously):
    group = tg.group("Club", [bob], admins=[ann], supergroup=True, bot_is_admin=True)
    bot.get_updates(allowed_updates=WITH_MEMBERS)
    getattr(group, act)(bob, by=ann, anonymously=anonymously)
    notice, change = bot.drain()
    by = ANONYMOUS_ADMIN if anonymously else ann.id
    assert (notice.message.from_user.id, notice.message.left_chat_member.id) == (by, bob.id)
    assert bool(notice.message.sender_chat) == anonymously
    change = change.chat_member
    assert (change.from_user.id, change.new_chat_member.status) == (by, status)


def test_the_banned_join_again_only_once_unbanned(bot, group, bob):
    group.ban(bob)
    with pytest.raises(ValueError, match="banned"):
        bob.join(group)
    group.unban(bob)
    bob.join(group)
    assert [each.id for each in bot.drain()[-1].message.new_chat_members] == [bob.id]


def test_the_muted_stay_restricted_when_they_leave_and_return(bot, group, bob):
    group.mute(bob)
    for move, is_member in (bob.leave, False), (bob.join, True):
        move(group)
        member = bot.get_chat_member(group.id, bob.id)
        assert (member.status, member.is_member) == ("restricted", is_member)


def test_only_an_admin_bot_is_shown_anonymous_admins(tg, bot, group, ann):
    group.make_anonymous(ann)
    assert bot.get_chat_administrators(group.id) == ()
    assert bot.get_chat_member(group.id, ann.id).status == "left"
    group.promote_bot()
    admins = {each.user.id: each.is_anonymous for each in bot.get_chat_administrators(group.id)}
    assert admins == {ann.id: True, tg.bot.id: False}


def test_outsiders_and_the_muted_can_press_in_a_public_group(tg, bot, ann, bob):
    group = tg.group("Open", [ann], public=True)
    group.mute(ann)
    join = InlineKeyboardMarkup([[InlineKeyboardButton("Join", callback_data="join")]])
    assert bot.send_message(group.id, "Lobby", reply_markup=join).chat.username
    with pytest.raises(ValueError, match="may not post"):
        ann.say(group, "/join")
    for user in ann, bob:
        user.press(group.last, "Join")
    assert [each.callback_query.from_user.id for each in bot.drain()] == [ann.id, bob.id]


def test_a_limit_and_default_permissions_are_no_mute(tg, bot, ann, bob):
    group = tg.group("Club", [bob], admins=[ann], supergroup=True, bot_is_admin=True)
    group.limit(bob)
    member = bot.get_chat_member(group.id, bob.id)
    assert (member.status, member.can_send_messages) == ("restricted", True)
    assert bot.get_chat(group.id).permissions.can_send_messages
    group.admit(bob)
    group.mutes_everyone = True
    assert bot.get_chat_member(group.id, bob.id).status == "member"
    assert not bot.get_chat(group.id).permissions.can_send_messages
    ann.say(group, "Quiet, please")
    with pytest.raises(ValueError, match="may not post"):
        bob.say(group, "Why?")
