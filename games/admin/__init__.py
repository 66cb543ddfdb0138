from games.admin import accounts, groups, players
from games.admin.game import listing

__all__ = ["accounts", "groups", "listing", "players"]
