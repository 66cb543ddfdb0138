"""Every proposal, vote and result, narrow enough for a phone."""

from django.utils.translation import gettext as _

from games.models.loaded_game import LoadedGame
from games.rules.board import Board, LeadPassed, QuestPlayed, Voted
from games.wording.outcomes import event_lines
from telegram_bot.screens.game.news import event_sign
from telegram_bot.screens.markup import Screen, escape, name_markup, naming, paragraphs

# Only leads passed round and round can make more.
MOST_ROWS = 60


def history_screen(loaded: LoadedGame) -> Screen:
    board, names = loaded.view().board, naming(loaded.seats)
    # Names come in every script and width, so the columns are seat numbers.
    grid = ["Q L | " + " ".join(map(_number, board.seats))]
    notes, quest = [], ""
    for event in board.history:
        if isinstance(event, Voted):
            grid.append(_vote_row(board, event))
            quest = f"Q{event.proposal.quest + 1}"
        elif isinstance(event, QuestPlayed):
            fails = _("Fails: %(count)d") % {"count": event.fails}
            grid.append(f"{event_sign(event)} {escape(fails)}")
        elif isinstance(event, LeadPassed):
            grid.append(f"  {_number(event.leader)} | {event_sign(event)}")
        else:
            notes.append(f"{event_sign(event)} {quest}: {event_lines(event, names)[0]}")
    if len(grid) == 1:
        return Screen(_("No team has been voted on yet."))
    grid[1:] = grid[1:][-MOST_ROWS:]
    roster = (
        f"{_number(n)}\N{NO-BREAK SPACE}{name_markup(seat.name)}"
        for n, seat in enumerate(loaded.seats)
    )
    key = _(
        "Q quest, L leader. Y approved, N rejected, T out of time, U no vote was held. "
        "Capitals were on the team. ⏱ the leader ran out of time."
    )
    return Screen(
        paragraphs(["<pre>" + "\n".join(grid) + "</pre>"], [" · ".join(roster)], [key], notes)
    )


def _number(seat: int) -> str:
    return "123456789X"[seat]


def _vote_row(board: Board, event: Voted) -> str:
    letters = {
        **dict.fromkeys(event.approved_by, "y"),
        **dict.fromkeys(event.rejected_by, "n"),
        **dict.fromkeys(event.absent, "t"),
    }
    cells = (
        letters.get(seat, "u").upper() if seat in event.proposal.team else letters.get(seat, "u")
        for seat in board.seats
    )
    proposal = event.proposal
    return (
        f"{proposal.quest + 1} {_number(proposal.leader)} | {' '.join(cells)} {event_sign(event)}"
    )
