"""The presses that make a move."""

from games.rules.moves import (
    Assassinate,
    CastVote,
    Flip,
    KeepPlot,
    PlayCard,
    PlayPlot,
    Propose,
    SeatMove,
)


def presses_for(move: SeatMove) -> list[tuple[str, object]]:
    """Each is a button's action and value."""
    picks: list[tuple[str, object]]
    match move:
        case CastVote():
            return [("vote", int(move.approve))]
        case PlayCard():
            return [("card", int(move.success))]
        case KeepPlot():
            return [("keep", "")]
        case Flip(target=None):
            return [("sheathe", "")]
        case PlayPlot(taken=str(taken)):
            picks = [("take", f"{move.target}-{taken}")]
        case Propose():
            picks = [("pick", seat) for seat in move.team]
            picks = [("aim", move.quest), *picks, ("sword", move.excalibur)]
        case Assassinate():
            picks = [("pick", seat) for seat in move.named]
        case _:
            picks = [("pick", getattr(move, "target", None))]
    return [*(pick for pick in picks if pick[1] is not None), ("confirm", "")]
