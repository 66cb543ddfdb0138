from collections.abc import Sequence

from games.table import Table


def summarise(tables: Sequence[Table]) -> None:
    """Write what statistics read, for dealt games that have just ended or been imported."""
