"""How every seat has voted, and where it went. The page shows only the seats that are tapped."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.drawing.grid import Column, Kind, build_grid
from games.drawing.grid_html import sign_html
from games.drawing.marks import Cell, Mark
from games.facts.public import GameFacts
from games.rules.timeline import team_turns, timeline
from games.rules.view import View
from games.wording.names import isolated
from games.wording.outcomes import event_lines, event_sign
from telegram_bot.miniapp.drawing.game.remembering import remembered

_LETTERS = {Mark.APPROVE: "y", Mark.REJECT: "n"}


class VoteRow(NamedTuple):
    quest: int
    team: str
    column: Column
    cells: SafeString
    # A letter for each seat: y, n, or a dash if its present holder did not vote.
    votes: str


@remembered(most=256)
def compare_parts(view: View, game: GameFacts) -> dict[str, str]:
    context = {
        "names": list(game.names),
        "votes": list(_votes(view, game)),
        "are_votes_secret": view.board.options.secret_votes and not view.reveal,
        "quests": list(_quests(view, game)),
    }
    return {"compare": render_to_string("miniapp/compare.html", context)}


def _votes(view: View, game: GameFacts) -> Iterator[VoteRow]:
    names, sign = game.names.naming(isolated), cache(partial(sign_html, options=view.board.options))
    columns = build_grid(view, game.stints).columns
    decided = (each for each in columns if each.kind is Kind.PROPOSAL and not each.is_open)
    for turn, column in zip(team_turns(timeline(view)), decided, strict=True):
        signs = enumerate(map(sign, column.cells))
        yield VoteRow(
            turn.proposal.quest + 1,
            names(turn.proposal.team, at=turn.step),
            column,
            format_html_join("", '<td data-of="{}">{}</td>', signs),
            "".join(map(_letter, column.cells)),
        )


def _letter(cell: Cell) -> str:
    return "-" if cell.former else _LETTERS.get(cell.mark, "-")


def _quests(view: View, game: GameFacts) -> Iterator[tuple[str, str]]:
    """The seats whose present holders went, as digits, and the result."""
    names = game.names.naming(isolated)
    for turn in team_turns(timeline(view)):
        if result := turn.result:
            went = (seat for seat in result.team if game.seats[seat].from_step <= turn.quest_step)
            line = event_lines(result, view.board, names)[0]
            yield "".join(map(str, went)), f"{event_sign(result)} {line}"
