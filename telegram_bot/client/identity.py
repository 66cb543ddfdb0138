"""Who the bot is. Telegram says so when it connects."""

username = ""


def start_link(payload: str) -> str:
    return f"https://t.me/{username}?start={payload}"


def add_to_group_link() -> str:
    return f"https://t.me/{username}?startgroup=play"
