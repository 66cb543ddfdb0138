"""A step's message, written to be read cold. Drawn from the spectator's view alone."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Notice, Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Board, DutyLapsed, Event, Phase
from games.rules.deal import MAX_PROPOSALS, QUESTS, hunted_roles
from games.services import cancelling, clock
from games.services.restoring import was_restored_to_this_step
from games.wording.lists import listed
from games.wording.outcomes import Naming
from games.wording.roles import deck_text
from telegram_bot.screens.game.keyboards import group_rows
from telegram_bot.screens.game.news import news_lines, vacancy_lines
from telegram_bot.screens.markup import (
    Screen,
    bold,
    fits_message,
    mention,
    moment_markup,
    name_markup,
    naming,
    paragraphs,
)


def step_screen(
    loaded: LoadedGame,
    events: Sequence[Event],
    notices: Sequence[Notice],
    deadline: datetime | None,
) -> Screen:
    board, names = loaded.view().board, naming(loaded.seats)
    text = paragraphs(
        _opening_lines(loaded, board),
        news_lines(loaded, events, notices),
        task_lines(board, names),
        board_lines(board, names),
        [*vacancy_lines(loaded), _cancel_line(loaded)],
        [_awaited_line(loaded, board), clock_line(loaded, deadline)],
    )
    if events and not fits_message(text):
        return step_screen(loaded, events[1:], notices, deadline)
    return Screen(text, group_rows(loaded, board))


def step_title(board: Board) -> str:
    quest = board.proposal.quest if board.proposal else next(iter(board.open_quests), 0)
    if board.phase is Phase.PROPOSE and len(board.open_quests) > 1:
        return _("Pick a quest and a team")
    titles = {
        Phase.PROPOSE: _("Quest %(quest)d: pick a team"),
        Phase.VOTE: _("Quest %(quest)d: vote on the team"),
        Phase.QUEST: _("Quest %(quest)d: the team plays its cards"),
        Phase.EXCALIBUR: _("Quest %(quest)d: Excalibur"),
        Phase.LADY: _("Lady of the Lake"),
        Phase.ASSASSIN: _("The assassin's last chance"),
        Phase.OVER: _("This game is over."),
    }
    return titles[board.phase] % {"quest": quest + 1}


def task_lines(board: Board, names: Naming) -> list[str]:
    match board.phase:
        case Phase.PROPOSE if len(board.open_quests) > 1:
            text = _("%(leader)s leads: press a quest, then the names, then <b>Propose</b>.")
        case Phase.PROPOSE:
            text = _("%(leader)s leads: press %(size)d names, then <b>Propose</b>.")
        case Phase.VOTE:
            text = _("%(leader)s proposes: %(team)s.")
        case Phase.QUEST:
            text = _(
                "Team: press <b>Success</b> or <b>Fail</b>. Only the number of Fails is shown."
            )
        case Phase.EXCALIBUR:
            text = _("The cards are in. %(holder)s may flip one other member's card.")
        case Phase.LADY:
            text = _("%(holder)s presses a name, then <b>Inspect</b>, to learn that player's side.")
        case _:
            text = _("Evil may speak up and confer.") + " " + _assassin_task(board)
    values = {
        "leader": names([board.leader]),
        "size": board.team_size(next(iter(board.open_quests), 0)),
        "team": names(board.team),
        "holder": names(board.publicly_awaited),
    }
    lines = [bold(step_title(board)), text % values]
    if board.proposal and board.proposal.excalibur is not None and board.phase is Phase.VOTE:
        lines.append("⚔️ " + _("Excalibur: %(name)s") % {"name": names([board.proposal.excalibur])})
    elif board.options.excalibur and board.phase is Phase.PROPOSE:
        lines.append(_("Also press ⚔️ beside one other member, to give them Excalibur."))
    if board.overtime:
        lines.append(_("Extra time. After it, the quest is decided without the missing cards."))
    if board.phase is Phase.ASSASSIN and isinstance(board.history[-1], DutyLapsed):
        lines.append(_("The duty has passed to another Evil player. Evil: press <b>My role</b>."))
    if board.is_last_proposal and board.options.fifth_unvoted:
        lines.append("⚠️ " + bold(_("This is the fifth team: it goes without a vote.")))
    elif board.is_last_proposal:
        lines.append("⚠️ " + bold(_("This is the fifth team: reject it and Good loses.")))
    return lines


def quest_track(board: Board) -> str:
    aimed = board.open_quests if board.phase is Phase.PROPOSE else ()
    current = (board.proposal.quest,) if board.proposal else aimed
    signs = {True: "✅", False: "❌"}
    cells = [
        (signs[result] if result is not None else "🔵" if quest in current else "⚪")
        + f"{board.team_size(quest)}{'*' * (board.fails_needed(quest) - 1)}"
        for quest, result in enumerate(board.results)
    ]
    return _("Quests: %(track)s") % {"track": "  ".join(cells)}


def board_lines(board: Board, names: Naming) -> list[str]:
    lines = [quest_track(board)]
    if board.phase is Phase.ASSASSIN:
        return lines
    if any(board.fails_needed(quest) > 1 for quest in range(QUESTS)):
        lines.append(_("* takes two Fails"))
    counts = {"count": board.rejections, "most": MAX_PROPOSALS}
    lines.append(_("Rejections: %(count)d of %(most)d") % counts)
    # By the Lady's step the last leader is done, and what matters is who comes next.
    first = board.leader + (board.phase is Phase.LADY and not board.options.random_leader)
    order = [names([(first + ahead) % board.size]) for ahead in board.seats]
    if board.options.random_leader:
        lines.append(_("Leaders: %(name)s, then at random") % {"name": "👑 " + order[0]})
    else:
        lines.append(_("Leaders: %(order)s") % {"order": "👑 " + " › ".join(order)})
    if board.lady is not None:
        lines.append("🌊 " + _("Lady of the Lake: %(name)s") % {"name": names([board.lady])})
    if board.lancelots_swapped:
        lines.append(_("The Lancelots have swapped sides."))
    return lines


def clock_line(loaded: LoadedGame, deadline: datetime | None) -> str:
    if loaded.board.deserted:
        return "⏸ " + _("Paused: too many are away. Any awaited move, or <b>Resume</b>, goes on.")
    if loaded.game.paused:
        return "⏸ " + _("Paused. Moves still count, and any player can press <b>Resume</b>.")
    return "⏱ " + _("Until %(time)s") % {"time": moment_markup(deadline)} if deadline else ""


def _assassin_task(board: Board) -> str:
    hunted = hunted_roles(board.deck, board.rulebook)
    if len(hunted) > 1:
        return _(
            "The assassin presses one name for Merlin or two for the Lovers, "
            "then <b>Assassinate</b>."
        )
    if max(hunted.values(), default=1) > 1:
        return _("The assassin presses the two Lovers' names, then <b>Assassinate</b>.")
    return _("The assassin presses Merlin's name, then <b>Assassinate</b>.")


def _opening_lines(loaded: LoadedGame, board: Board) -> list[str]:
    lines = []
    if loaded.game.displaced:
        lines.append(_("This game's topic is closed or gone, so it goes on here."))
    if was_restored_to_this_step(loaded):
        lines.append(
            _("I was restored from a backup, and the game goes on from here. Check your move.")
        )
    if board.step == 1:
        lines.append("🎭 " + _("The roles are dealt: %(deck)s.") % {"deck": deck_text(board.deck)})
    if board.step == 1 and not loaded.is_solo:
        lines.append(_("Yours is in our private chat, or press <b>My role</b>."))
    return lines


def mentions(loaded: LoadedGame, seats: Iterable[Seat], moment: datetime) -> str:
    """Those who are asleep are named without being notified."""
    return listed(
        name_markup(seat.name) if clock.sleeps_at(loaded, seat, moment) else mention(seat)
        for seat in seats
    )


def _awaited_line(loaded: LoadedGame, board: Board) -> str:
    if board.phase is Phase.ASSASSIN:
        return "⏳ " + _("Waiting for the assassin")
    seats, moment = loaded.seats, timezone.now()
    named = mentions(loaded, (seats[position] for position in board.might_be_awaited), moment)
    text = _("The team: %(names)s") if board.phase is Phase.QUEST else _("Waiting for %(names)s")
    return "⏳ " + text % {"names": named}


def _cancel_line(loaded: LoadedGame) -> str:
    wanting = [name_markup(seat.name) for seat in cancelling.in_favour(loaded)]
    if not wanting:
        return ""
    values = {"names": listed(wanting), "needed": cancelling.votes_needed(loaded)}
    return _("For cancelling the game (it takes %(needed)d): %(names)s") % values
