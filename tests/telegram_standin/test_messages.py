import io

import httpx
import pytest
from PIL import Image
from telegram import (
    BotCommandScopeAllChatAdministrators,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
)
from telegram.error import BadRequest


def keyboard(*rows):
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(text, callback_data=text) for text in row] for row in rows]
    )


def test_a_wrong_token_is_unauthorized_and_an_unknown_method_is_not_found(tg):
    with httpx.Client(base_url=tg.url, verify=False, trust_env=False) as client:
        assert client.post("/bot1:wrong/getMe").status_code == 401
        assert client.post(f"/bot{tg.token}/sendPigeon").status_code == 404


def test_json_bodies_work_like_forms(tg, group):
    markup = keyboard(["Join"]).to_dict()
    body = {"chat_id": group.id, "text": "Hi", "protect_content": True, "reply_markup": markup}
    httpx.post(f"{tg.url}/bot{tg.token}/sendmessage", json=body, verify=False, trust_env=False)
    assert (group.last.text, group.last.labels, group.last.protected) == ("Hi", ["Join"], True)
    assert [(call.method, call.chat_id, call.status) for call in tg.calls] == [
        ("sendMessage", group.id, 200)
    ]


def test_html_becomes_text_and_entities(bot, group, ann, bob):
    html = (
        f" 🎲 <b>a &lt;&amp;&#33; <i>b</i></b> &nbsp; "
        f'<a href="tg://user?id={bob.id}">Bob</a> @Ann_A '
        '<tg-time unix="1800000000" format="r">soon</tg-time>'
        "<blockquote expandable>more</blockquote>\n"
    )
    sent = bot.send_message(group.id, html, parse_mode="HTML", disable_notification=True)
    assert sent.text == group.last.text == "🎲 a <&! b &nbsp; Bob @Ann_A soonmore"
    assert [(entity.type, text) for entity, text in sent.parse_entities().items()] == [
        ("bold", "a <&! b"), ("italic", "b"), ("text_mention", "Bob"), ("mention", "@Ann_A"),
        ("date_time", "soon"), ("expandable_blockquote", "more"),
    ]  # fmt: skip
    assert (group.last.html, group.last.mentions, group.last.silent) == (html, [bob, ann], True)


@pytest.mark.parametrize(
    ("html", "error"),
    [
        ("é <3 you", 'unsupported start tag "3" at byte offset 3'),
        ("a<br>b", 'unsupported start tag "br"'),
        ("a <", "unclosed start tag"),
        ("<b>a", "find end tag"),
        ("a</b>", "unexpected end tag"),
        ("<b><i>a</b></i>", "unmatched end tag"),
        ('<a href="x>a</a>', "unclosed start tag"),
        ("<span>a</span>", "must have class"),
        ('<tg-time unix="1" format="rt">a</tg-time>', "date format"),
        ("<b> </b>", "text is empty"),
        pytest.param("🎲" * 2049, "message is too long", id="too long"),
    ],
)
def test_bad_text_is_refused(bot, group, html, error):
    with pytest.raises(BadRequest, match=f"(?i){error}"):
        bot.send_message(group.id, html, parse_mode="HTML")
    assert group.last is None


def test_length_is_counted_after_parsing(bot, group):
    assert (
        len(bot.send_message(group.id, f"<b>{'&amp;' * 4096}</b>", parse_mode="HTML").text) == 4096
    )


@pytest.mark.parametrize(
    ("markup", "error"),
    [
        (keyboard(["é" * 33]), "button_data_invalid"),
        (keyboard("123456789"), "markup is too long"),
        (keyboard(*["12345678"] * 13), "markup is too long"),
        (InlineKeyboardMarkup([[InlineKeyboardButton("a")]]), "text buttons"),
        (InlineKeyboardMarkup([[InlineKeyboardButton("a", url="javascript:1")]]), "wrong http url"),
        (
            InlineKeyboardMarkup([[InlineKeyboardButton("a", callback_data="a", style="red")]]),
            "style",
        ),
    ],
)
def test_bad_keyboards_are_refused(bot, group, markup, error):
    with pytest.raises(BadRequest, match=f"(?i){error}"):
        bot.send_message(group.id, "Hi", reply_markup=markup)


def test_an_edit_must_change_something_of_the_bots_own(bot, group, ann):
    sent = bot.send_message(group.id, "Vote", reply_markup=keyboard(["Yes"]))
    with pytest.raises(BadRequest, match="not modified"):
        bot.edit_message_text("Vote ", group.id, sent.id, reply_markup=keyboard(["Yes"]))
    bot.edit_message_reply_markup(group.id, sent.id, reply_markup=keyboard(["No"]))
    assert (group.last.text, group.last.labels) == ("Vote", ["No"])
    bot.edit_message_text("Over", group.id, sent.id)
    assert (group.last.text, group.last.labels, group.last.edits) == ("Over", [], 2)
    with pytest.raises(BadRequest, match="can't be edited"):
        bot.edit_message_text("Mine", group.id, ann.say(group, "Hers").id)


def test_messages_can_be_deleted_for_two_days(bot, group, clock):
    first, second = bot.send_message(group.id, "One"), bot.send_message(group.id, "Two")
    bot.delete_message(group.id, second.id)
    with pytest.raises(BadRequest, match="to be replied not found"):
        bot.send_message(group.id, "Re", reply_to_message_id=second.id)
    clock.shift(48 * 3600)
    with pytest.raises(BadRequest, match="can't be deleted"):
        bot.delete_message(group.id, first.id)
    assert group.last.text == "One"


def test_photos_are_uploaded_and_sent_again_by_id(bot, group, ann):
    png = io.BytesIO()
    Image.new("RGB", (40, 30)).save(png, "PNG")
    sent = bot.send_photo(group.id, png.getvalue(), caption="<b>Board</b>", parse_mode="HTML")
    bot.send_photo(ann.id, sent.photo[0].file_id)
    assert (sent.caption, sent.photo[0].width) == ("Board", 40)
    assert group.last.photo == ann.chat.last.photo == png.getvalue()
    with pytest.raises(BadRequest, match="caption is too long"):
        bot.send_photo(group.id, png.getvalue(), caption="a" * 1025)
    with pytest.raises(BadRequest, match=r"(?i)image_process_failed"):
        bot.send_photo(group.id, b"no picture")


def test_a_whole_label_wins_over_part_of_one(bot, group, ann):
    bot.send_message(group.id, "Pick", reply_markup=keyboard(["Anna", "✅ Ann", "⚔️ Start game"]))
    assert [ann.press(group.last, label).data for label in ["Ann", "Start"]] == [
        "✅ Ann",
        "⚔️ Start game",
    ]
    with pytest.raises(LookupError, match="2 buttons match"):
        ann.press(group.last, "An")


def test_a_press_is_answered_once_briefly_and_soon(bot, group, ann, clock):
    bot.send_message(group.id, "Vote", reply_markup=keyboard(["Yes"]))
    press, late = ann.press(group.last, "Yes"), ann.press_data(group.last, "invented")
    with pytest.raises(BadRequest, match=r"(?i)message_too_long"):
        bot.answer_callback_query(press.id, "🎲" * 100 + "!")
    with pytest.raises(BadRequest, match=r"(?i)url_invalid"):
        bot.answer_callback_query(press.id, url="https://example.org")
    assert press.answer is None
    clock.shift(2)
    bot.answer_callback_query(press.id, "🎲" * 100, show_alert=True)
    assert (press.answer.show_alert, press.answer.time - press.time) == (True, 2)
    with pytest.raises(BadRequest, match="too old"):
        bot.answer_callback_query(press.id)
    clock.shift(14)
    with pytest.raises(BadRequest, match="too old"):
        bot.answer_callback_query(late.id)


def test_each_user_is_offered_the_narrowest_menu_in_their_language(tg, bot, group, ann, bob):
    bot.set_my_commands([("help", "Help")])
    bot.set_my_commands([("help", "Hilfe")], language_code="de")
    bot.set_my_commands([("kick", "Kick")], scope=BotCommandScopeAllChatAdministrators())
    uta = tg.user("Uta", language_code="de-AT")
    assert [tg.menu(user, group) for user in (ann, bob, uta)] == [
        {"kick": "Kick"}, {"help": "Help"}, {"help": "Hilfe"},
    ]  # fmt: skip
    with pytest.raises(BadRequest, match=r"(?i)bot_command_invalid"):
        bot.set_my_commands([("New Game", "Play")])
    with pytest.raises(BadRequest, match="language code"):
        bot.set_my_commands([("help", "Ajuda")], language_code="pt-br")
