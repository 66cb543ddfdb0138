from games.admin import accounts, groups, jobs, players
from games.admin.game import listing

__all__ = ["accounts", "groups", "jobs", "listing", "players"]
