from games.leagues.admin import registry

__all__ = ["registry"]
