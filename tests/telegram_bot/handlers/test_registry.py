import re
from pathlib import Path

from telegram_bot import handlers


def test_every_module_with_a_handler_is_listed():
    with_handlers = {
        path.stem
        for path in Path(handlers.__file__).parent.rglob("*.py")
        if re.search(r"registry import .*\b(command|on_press)\b", path.read_text())
    }
    assert with_handlers == set(handlers.__all__)
