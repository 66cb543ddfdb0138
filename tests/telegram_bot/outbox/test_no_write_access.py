import pytest
from telegram.error import BadRequest

from telegram_bot.client.errors import Failure, failure_in


def test_no_write_access_is_being_shut_out_and_no_fault_of_the_message(bot):
    group = bot.party().group
    group.writable = False
    with pytest.raises(BadRequest) as raised:
        bot.call(bot.runtime.bot.send_message(group.id, "Hi"))
    assert failure_in(raised.value) is Failure.SHUT_OUT
