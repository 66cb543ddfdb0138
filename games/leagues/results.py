from games.table import Table


def enter_result(table: Table) -> None:
    """Enter a dealt game that has just ended, however it ended, in the seasons that it is for."""
