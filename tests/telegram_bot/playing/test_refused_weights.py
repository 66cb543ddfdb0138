import pytest

from games.inference.learning import weights_file
from games.models import Game


def warnings_to(user):
    return [each for each in user.chat.bot_messages if "players cannot move" in each.text]


@pytest.mark.logs_errors
def test_computers_wait_for_good_weights_and_say_so_once(bot, tmp_path, monkeypatch, caplog):
    own, damaged = weights_file.WEIGHTS, tmp_path / "weights.npz"
    damaged.write_bytes(own.read_bytes()[:1000])
    monkeypatch.setattr(weights_file, "WEIGHTS", damaged)
    weights_file.shipped.cache_clear()
    ann = bot.tg.user("Ann")
    bot.press(ann, bot.say(ann, ann.chat, "/start"), "Play against computers")
    bot.press(ann, ann.chat.last, "Start game")
    bot.wait(10)
    # At once, whoever leads: whether a computer is awaited can be secret.
    assert len(warnings_to(ann)) == 1
    step = next(each for each in reversed(ann.chat.bot_messages) if each.buttons)
    # If Ann leads, the computers first think at the vote.
    if names := [label for label in step.labels if label.startswith("🤖")]:
        for label in [*names[:2], "Propose"]:
            ann.press(step, label)
    bot.wait(130)
    assert "not a weights file" in caplog.text
    moves = Game.objects.get().moves
    before = moves.count()

    damaged.write_bytes(own.read_bytes())
    bot.wait(70)
    assert moves.count() > before
    assert len(warnings_to(ann)) == 1
