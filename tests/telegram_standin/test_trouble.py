import pytest
from telegram.error import NetworkError, RetryAfter, TimedOut

from telegram_standin import Limits


def refused(call, *args):
    try:
        call(*args)
    except (NetworkError, RetryAfter):
        return True
    return False


@pytest.mark.parametrize("options", [{"limits": Limits()}])
class TestFloodLimits:
    def test_sends_and_edits_share_a_groups_twenty_a_minute(self, bot, group, ann, clock):
        for _ in range(10):
            sent = bot.send_message(group.id, "Step")
            bot.edit_message_text("Done", group.id, sent.id)
            clock.shift(2)
        with pytest.raises(RetryAfter, match="in 0:00:40"):
            bot.send_message(group.id, "Step")
        assert bot.answer_callback_query(ann.press_data(group.last, "a").id)
        clock.shift(40)
        assert not refused(bot.send_message, group.id, "Step")

    def test_a_chat_takes_a_short_burst_and_then_one_a_second(self, bot, ann, clock):
        assert [refused(bot.send_message, ann.id, "Hi") for _ in range(6)] == [False] * 5 + [True]
        clock.shift(1)
        assert [refused(bot.send_message, ann.id, "Hi") for _ in range(2)] == [False, True]

    def test_all_chats_share_thirty_a_second(self, tg, bot, clock):
        refusals = [refused(bot.send_message, tg.user("Fan").id, "Hi") for _ in range(31)]
        assert refusals == [False] * 30 + [True]


@pytest.mark.parametrize(
    ("kind", "error", "took_effect"),
    [
        (429, RetryAfter, False),
        (502, NetworkError, False),
        ("drop", NetworkError, False),
        ("drop_after", NetworkError, True),
        ("hang", TimedOut, False),
        ("hang_after", TimedOut, True),
    ],
)
def test_a_fault_strikes_the_next_matching_call(tg, bot, group, ann, kind, error, took_effect):
    tg.fail(kind, "sendMessage", chat=group)
    bot.get_chat(group.id)
    bot.send_message(ann.id, "Elsewhere")
    with pytest.raises(error):
        bot.send_message(group.id, "First", read_timeout=0.1 if error is TimedOut else 5)
    bot.send_message(group.id, "Second")
    assert [message.text for message in group.messages] == ["First"] * took_effect + ["Second"]


def test_random_faults_repeat_with_their_seed(tg, bot):
    def run():
        tg.fail(500, probability=0.5, seed=7)
        outcomes = [refused(bot.get_me) for _ in range(20)]
        tg.heal()
        return outcomes

    first = run()
    assert first == run()
    assert set(first) == {True, False}


@pytest.mark.parametrize(("kind", "method"), [("explode", "getMe"), (500, "send_message")])
def test_a_fault_that_could_never_strike_is_refused(tg, kind, method):
    with pytest.raises(ValueError, match=r"explode|send_message"):
        tg.fail(kind, method)
