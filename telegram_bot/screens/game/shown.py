"""Teams that a leader has shown to the table, and the buttons for deciding on them ahead."""

import re
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.ahead.prospects import open_to_votes
from games.rules.board import Board, Phase, ProposedTeam
from games.wording.names import Naming
from telegram_bot.screens.markup import Button, button, ticked

# The choice or "x" to withdraw it; then a shown team's leader, quest, members and Excalibur.
_VALUE = re.compile(r"([01x])(?:-(\d)(\d)-(\d{2,5})-(\d?))?", re.ASCII)


def shown_lines(board: Board, names: Naming, but: Sequence[ProposedTeam] = ()) -> Iterator[str]:
    quests = (board.proposal.quest,) if board.proposal else board.open_quests
    for team in (each for each in board.shown if each not in but):
        text = (
            _("%(name)s may propose: %(team)s")
            if quests == (team.quest,)
            else _("%(name)s may propose, for quest %(quest)d: %(team)s")
        )
        values = {"name": names([team.leader]), "quest": team.quest + 1}
        yield f"💬 {number_of(team, board)}" + text % {**values, "team": members(team, names)}
    if board.phase is Phase.PROPOSE and open_to_votes(board) and not but:
        yield _("That is only for discussion. Anyone can vote ahead, in case it is proposed.")


def members(team: ProposedTeam, names: Naming) -> str:
    sword = "" if team.excalibur is None else f" · ⚔️ {names([team.excalibur])}"
    return names(team.team) + sword


def number_of(team: ProposedTeam, board: Board) -> str:
    """Ties a team to its buttons, where there are several."""
    return f"{board.shown.index(team) + 1}. " if len(board.shown) > 1 else ""


def shown_rows(game: GameFacts, board: Board) -> list[list[Button]]:
    """For the group. Not during a vote, where they would be taken for its buttons."""
    teams = open_to_votes(board) if board.phase is Phase.PROPOSE else ()
    return [vote_ahead_row(game, None, team, number_of(team, board)) for team in teams]


def vote_ahead_row(
    game: GameFacts, chosen: bool | None, team: ProposedTeam | None = None, number: str = ""
) -> list[Button]:
    labels = {True: _("Approve"), False: _("Reject")}
    return _choice_row(game, "vote_ahead", labels, chosen, team, number)


def card_ahead_row(
    game: GameFacts, chosen: bool | None, team: ProposedTeam | None = None, number: str = ""
) -> list[Button]:
    labels = {True: _("Success"), False: _("Fail")}
    return _choice_row(game, "card_ahead", labels, chosen, team, number)


def read_choice(value: str) -> tuple[bool | None, ProposedTeam | None]:
    """From one of those buttons. Raises ValueError."""
    if (found := _VALUE.fullmatch(value)) is None:
        raise ValueError(value)
    choice, leader, quest, seats, sword = found.groups()
    team = None
    if leader:
        holder = int(sword) if sword else None
        team = ProposedTeam(int(leader), int(quest), tuple(map(int, seats)), holder)
    return {"1": True, "0": False, "x": None}[choice], team


def _choice_row(
    game: GameFacts,
    action: str,
    labels: dict[bool, str],
    chosen: bool | None,
    team: ProposedTeam | None,
    number: str,
) -> list[Button]:
    """A ticked button withdraws. Each names its team in full, so a stale one fits no other."""
    about = ""
    if team:
        sword = "" if team.excalibur is None else team.excalibur
        about = f"-{team.leader}{team.quest}-{''.join(map(str, team.team))}-{sword}"
    return [
        button(
            ticked(number + _("Ahead: %(choice)s") % {"choice": label}, choice is chosen),
            action,
            game,
            ("x" if choice is chosen else str(int(choice))) + about,
        )
        for choice, label in labels.items()
    ]
