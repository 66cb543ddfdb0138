import pytest

from tests.support.stack import chaos


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
def test_a_short_chaos_run_breaks_no_promise(webhook, tmp_path):
    plan = chaos.Plan(
        games=4,
        webhook=webhook,
        limits=None,
        turn_seconds=15,
        seconds_between_disasters=3,
        # On a busy machine, endless restarts would leave no time for play.
        rounds=1,
        patience=600,
    )

    outcome = chaos.run(plan, tmp_path)

    assert outcome.broken == []
    assert outcome.figures["Games ended"] == 4
    assert outcome.figures["Timeouts"] >= 2
    assert all(outcome.figures[disaster] for disaster in chaos.DISASTERS)
