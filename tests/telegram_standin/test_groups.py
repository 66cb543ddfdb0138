from itertools import permutations

import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter

JOIN = InlineKeyboardMarkup([[InlineKeyboardButton("Join", callback_data="join")]])


def test_a_bot_cannot_write_first(tg, bot, group):
    cat = tg.user("Cat", started=False)
    with pytest.raises(BadRequest, match="Chat not found"):
        bot.send_message(cat.id, "Hi")
    cat.say(group, "/help")
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        bot.send_message(cat.id, "Hi")
    cat.follow(f"https://t.me/{tg.bot_username}?start=role-1")
    bot.send_message(cat.id, "Hi")
    assert [message.text for message in cat.chat.messages] == ["/start role-1", "Hi"]


def test_blocking_is_reported_and_stops_messages(bot, ann):
    ann.block()
    with pytest.raises(Forbidden, match="blocked by the user"):
        bot.send_message(ann.id, "Hi")
    ann.unblock()
    assert [each.my_chat_member.new_chat_member.status for each in bot.drain()] == [
        "kicked",
        "member",
    ]
    ann.delete_account()
    with pytest.raises(Forbidden, match="user is deactivated"):
        bot.send_message(ann.id, "Hi")


@pytest.mark.parametrize(
    ("change", "status", "error"),
    [
        ("remove_bot", "kicked", "kicked from the group chat"),
        ("mute_bot", "restricted", "rights to send text"),
    ],
)
def test_a_bot_that_is_shut_out_and_let_back_hears_of_both(bot, group, change, status, error):
    getattr(group, change)()
    with pytest.raises((Forbidden, BadRequest), match=error):
        bot.send_message(group.id, "Hi")
    group.add_bot()
    bot.send_message(group.id, "Hi")
    changes = [each.my_chat_member for each in bot.drain() if each.my_chat_member]
    assert [each.new_chat_member.status for each in changes] == [status, "member"]


def test_a_group_that_was_left_or_deleted_is_closed(bot, group):
    bot.leave_chat(group.id)
    with pytest.raises(Forbidden, match="not a member of the group chat"):
        bot.send_message(group.id, "Hi")
    group.delete()
    with pytest.raises(Forbidden, match="the group chat was deleted"):
        bot.send_message(group.id, "Hi")


def test_slow_mode_holds_the_bot_back(bot, group, clock):
    group.slow_mode(30)
    bot.send_message(group.id, "One")
    clock.shift(10)
    with pytest.raises(RetryAfter, match="20"):
        bot.send_message(group.id, "Two")
    clock.shift(20)
    assert bot.send_message(group.id, "Two").text == "Two"


def test_only_an_admin_bot_pins(bot, group):
    sent = bot.send_message(group.id, "Step")
    with pytest.raises(BadRequest, match="rights to manage pinned messages"):
        bot.pin_chat_message(group.id, sent.id)
    group.promote_bot()
    bot.pin_chat_message(group.id, sent.id)
    assert group.pinned is group.last
    assert bot.get_chat(group.id).pinned_message.text == "Step"
    assert bot.drain()[-1].message.pinned_message.id == sent.id
    bot.unpin_chat_message(group.id, sent.id)
    assert group.pinned is None


def test_members_and_admins_can_be_looked_up(bot, group, ann, bob):
    assert [each.user.id for each in bot.get_chat_administrators(group.id)] == [ann.id]
    bob.leave(group)
    assert bot.drain()[0].message.left_chat_member.id == bob.id
    assert bot.get_chat_member(group.id, bob.id).status == "left"
    group.hides_members = True
    with pytest.raises(BadRequest, match=r"(?i)admin_required"):
        bot.get_chat_member(group.id, bob.id)


def test_an_upgrade_shows_on_a_send_but_not_on_an_edit(bot, group):
    old_id, sent = group.id, bot.send_message(group.id, "Vote")
    group.upgrade(order=["from", "error", "to"])
    (first,) = bot.drain()
    assert (first.message.chat.id, first.message.migrate_from_chat_id) == (group.id, old_id)
    with pytest.raises(BadRequest, match="can't be edited"):
        bot.edit_message_text("Voted", old_id, sent.id)
    assert not bot.drain()
    with pytest.raises(ChatMigrated) as raised:
        bot.send_message(old_id, "Hi")
    assert raised.value.new_chat_id == group.id != old_id
    (last,) = bot.drain()
    assert (last.message.chat.id, last.message.migrate_to_chat_id) == (old_id, group.id)


@pytest.mark.parametrize("order", list(permutations(["added", "to", "from"])))
def test_an_upgrade_also_reports_the_bot_as_added(bot, group, order):
    group.upgrade(order=order)
    updates = dict(zip(order, bot.drain(), strict=True))
    change = updates["added"].my_chat_member
    assert change.chat.id == updates["to"].message.migrate_to_chat_id == group.id
    assert (change.old_chat_member.status, change.new_chat_member.status) == ("left", "member")


def test_with_topics_off_an_old_thread_leads_to_the_plain_chat(tg, bot, ann):
    forum = tg.group("Club", [ann], forum=True)
    topic = forum.create_topic("Table 1")
    bot.send_message(forum.id, "Lobby", reply_markup=JOIN, message_thread_id=topic.id)
    forum.switch_topics(on=False)
    sent = bot.send_message(forum.id, "Hi", message_thread_id=topic.id)
    ann.press(topic.last, "Join")
    for message in sent, bot.drain()[-1].callback_query.message:
        assert not (message.chat.is_forum)
        assert not (message.is_topic_message)
        assert not (message.message_thread_id)
    assert (forum.last.text, topic.last.text) == ("Hi", "Lobby")


def test_topics_can_be_closed_reopened_and_deleted(tg, bot, ann):
    forum = tg.group("Club", [ann], forum=True, bot_is_admin=True)
    topic = forum.topics[bot.create_forum_topic(forum.id, "Table 1").message_thread_id]
    ann.say(forum, "/newgame", topic=topic)
    ann.say(forum, "In General")
    _, inside, general = (each.message for each in bot.drain())
    assert (inside.is_topic_message, inside.message_thread_id) == (True, topic.id)
    assert (general.is_topic_message, general.message_thread_id) == (None, None)
    with pytest.raises(BadRequest, match="thread not found"):
        bot.send_message(forum.id, "Hi", message_thread_id=1)
    topic.close()
    with pytest.raises(BadRequest, match=r"(?i)topic_closed"):
        bot.send_message(forum.id, "Hi", message_thread_id=topic.id)
    topic.reopen()
    bot.send_message(forum.id, "Hi", message_thread_id=topic.id)
    assert topic.last.text == "Hi"
    topic.delete()
    with pytest.raises(BadRequest, match="thread not found"):
        bot.send_message(forum.id, "Hi", message_thread_id=topic.id)
    assert forum.last is None


def test_a_reply_in_a_supergroup_has_a_thread_that_is_no_topic(tg, bot, ann):
    group = tg.group("Big", [ann], supergroup=True)
    root = ann.say(group, "Shall we?")
    ann.say(group, "/newgame", reply_to=root)
    reply = bot.drain()[-1].message
    assert (reply.message_thread_id, reply.is_topic_message) == (root.id, None)


def test_anonymous_admins_and_channels_speak_through_stand_in_users(bot, group, ann):
    ann.say(group, "/cancel", anonymously=True)
    ann.say(group, "/join", as_channel="News")
    admin, channel = (each.message for each in bot.drain())
    assert (admin.from_user.id, admin.sender_chat.id) == (1087968824, group.id)
    assert (channel.from_user.id, channel.sender_chat.type) == (136817688, "channel")


def test_an_edited_command_is_not_a_message(bot, group, ann):
    ann.edit(ann.say(group, "/newgam"), "/NewGame@sandbox_bot 5 min")
    edit = bot.drain()[-1]
    assert edit.message is None
    assert list(edit.edited_message.parse_entities().values()) == ["/NewGame@sandbox_bot"]


def test_privacy_mode_hides_all_but_what_is_meant_for_the_bot(tg, bot, ann):
    group = tg.group("New", [ann], greeted=False)
    for text in ["chatter", "/bare", "/x@other_bot", "/mine@Sandbox_Bot"]:
        ann.say(group, text)
    bot.send_message(group.id, "Hi")
    ann.say(group, "/after_ours")
    tg.user("Other", is_bot=True).say(group, "Beep")
    ann.say(group, "/after_theirs")
    ann.say(group, "reply", reply_to=group.last)
    assert [each.message.text for each in bot.drain()] == [
        "/mine@Sandbox_Bot",
        "/after_ours",
        "reply",
    ]


def test_a_press_on_a_deleted_message_is_inaccessible(bot, group, bob):
    sent = bot.send_message(group.id, "Lobby", reply_markup=JOIN)
    lobby = group.last
    lobby.delete()
    bob.rename("Robert")
    bob.press(lobby, "Join")
    query = bot.drain()[0].callback_query
    assert (query.message.is_accessible, query.from_user.first_name) == (False, "Robert")
    with pytest.raises(BadRequest, match="to edit not found"):
        bot.edit_message_text("New", group.id, sent.id)
