"""The bot: from updates to the services in `games`, and from changed games to calls."""
