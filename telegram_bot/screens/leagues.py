from games.table import Table


def lobby_lines(table: Table) -> list[str]:
    """Whether the game will count in a league, and if not, why."""
    return []


def ending_lines(table: Table) -> list[str]:
    """The points and rating changes that the game brought."""
    return []
