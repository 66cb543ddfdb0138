from games.admin import accounts, game_list, groups, players

__all__ = ["accounts", "game_list", "groups", "players"]
