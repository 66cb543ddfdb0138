import json
import logging

import pytest

from avalon_site.configuration.logs import JsonFormatter, RedactingFormatter


def record_of(text):
    error = RuntimeError(text)
    return logging.LogRecord(
        "bot", logging.ERROR, "", 0, "Saw %s", (text,), (RuntimeError, error, None)
    )


@pytest.mark.parametrize("formatter", [RedactingFormatter(), JsonFormatter()])
@pytest.mark.parametrize(
    "text",
    [
        "POST https://api.telegram.org/bot123456:hunter2-hunter2-hunter2/getMe",
        "/bot123456%3Ahunter2-hunter2-hunter2/getMe",
        "Cannot connect to redis://:hunter2@cache:6379/0",
        'DETAIL:  Failing row contains (1, {"roles":["hunter2"]}).',
        'LINE 1: UPDATE games_game SET state = \'{"roles":["hunter2"]}\'',
    ],
)
def test_secrets_are_hidden_in_messages_and_tracebacks(formatter, text):
    line = formatter.format(record_of(text))
    assert "hunter2" not in line
    assert line.count("[hidden]") == 2


def test_a_json_log_has_one_line_for_each_event():
    [line] = JsonFormatter().format(record_of("two\nlines")).splitlines()
    event = json.loads(line)
    assert (event["level"], event["logger"], event["message"]) == ("ERROR", "bot", "Saw two\nlines")
    assert event["exception"] == "RuntimeError: two\nlines"
