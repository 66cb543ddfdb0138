from games.conduct.admin import bans, reports

__all__ = ["bans", "reports"]
