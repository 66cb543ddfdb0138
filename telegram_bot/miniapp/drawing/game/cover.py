"""The answers to taps that someone may be reading over the player's shoulder."""

from django.utils.translation import gettext as _

from games.rules.board import Board, Phase
from games.rules.claims import public_checks


def covered_answer(
    action: str, seat: int | None, *, stored: bool, before: Board, after: Board
) -> str | None:
    """What to say instead of the chat's answer, or None if that tells no secret."""
    if not stored:
        # A late tap would be told whose move it is now.
        return _("That step is over.") if after.phase is Phase.ASSASSIN else None
    if action in ("card", "card_ahead"):
        return _("Your card is in.")
    if action in ("vote", "vote_ahead") and before.votes_in_secret(seat):
        return _("Your vote is in.")
    if after.step != before.step and _checks_by(seat, after) > _checks_by(seat, before):
        return _("Done. What you saw is under “My role”.")
    return "" if before.phase is Phase.ASSASSIN else None


def _checks_by(seat: int | None, board: Board) -> int:
    return sum(check.seat == seat for check in public_checks(board))
