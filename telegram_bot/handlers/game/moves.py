"""The presses that play the game. Each is tied to its step and answered in private."""

from django.utils.translation import gettext as _

from games.models.loaded_game import LoadedGame
from games.refused import Refused
from games.rules.board import Phase
from games.rules.engine import drafts
from games.rules.moves import (
    Aim,
    ClearPicks,
    DraftEdit,
    Flip,
    HandExcalibur,
    Inspect,
    Pick,
    PlayCard,
    Vote,
)
from games.rules.roles import Side
from games.services import play
from games.wording.outcomes import Naming
from telegram_bot.handlers.registry import on_press
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.screens.game.secrets import insight_line, own_view
from telegram_bot.screens.game.step import step_title
from telegram_bot.screens.markup import fit_popup


def _turn(press: Press) -> tuple[LoadedGame, int]:
    """The game and the presser's seat, if the button belongs to the present step."""
    loaded = press.loaded
    if not loaded.is_playing:
        raise Refused(_("The game has not started yet."))
    position = press.seat.position
    assert position is not None
    if press.step != loaded.step and not _is_card_from_the_vote(press):
        raise Refused(fit_popup(loaded.seats, lambda names: _too_late(press, names)))
    return loaded, position


def _is_card_from_the_vote(press: Press) -> bool:
    """The buttons for playing ahead go on working once that team is on its quest."""
    board = press.loaded.board
    return press.action == "card" and (board.phase, board.step) == (Phase.QUEST, press.step + 1)


def _too_late(press: Press, names: Naming) -> str:
    board = press.loaded.board
    over = _("That vote is over.") if press.action == "vote" else _("That step is over.")
    lines = [over, _("Now: %(step)s") % {"step": step_title(board)}]
    if own_view(press.loaded, press.seat).awaited:
        lines.append(_("It is your move: see my newest message."))
    elif len(board.publicly_awaited) == 1:
        lines.append(_("Waiting for %(names)s") % {"names": names(board.publicly_awaited)})
    return "\n".join(lines)


@on_press("vote", move=True)
def vote(press: Press) -> str:
    loaded, seat = _turn(press)
    play.make_move(loaded, Vote(seat, press.yes))
    text = _("You voted Approve.") if press.yes else _("You voted Reject.")
    return _with_change_note(press, text)


@on_press("card", move=True)
def card(press: Press) -> Answer:
    loaded, seat = _turn(press)
    me, is_ahead = own_view(loaded, press.seat), loaded.board.phase is Phase.VOTE
    play.make_move(loaded, PlayCard(seat, press.yes))
    if me.forced_card in (None, press.yes):
        text = _("You played Success.") if press.yes else _("You played Fail.")
    elif me.side is Side.GOOD:
        text = _("Good cannot fail a quest, so your card counts as Success.")
    elif me.forced_card:
        text = _("Your role can no longer play Fail, so your card counts as Success.")
    else:
        text = _("Your role must play Fail, so your card counts as Fail.")
    is_overruled = me.forced_card not in (None, press.yes)
    if not is_ahead:
        return Answer(_with_change_note(press, text), is_overruled)
    still_to_vote = _("You still need to vote.") if me.vote is None else ""
    notes = (text, _("It counts if the team is approved."), still_to_vote)
    return Answer(" ".join(notes).strip(), alert=True)


def _with_change_note(press: Press, text: str) -> str:
    if press.loaded.step != press.step and not _is_card_from_the_vote(press):
        return text
    return f"{text} " + _("You can change it until the last one is in.")


@on_press("pick", "clear", "aim", "sword", move=True)
def draft(press: Press) -> str:
    loaded, seat = _turn(press)
    change: DraftEdit
    if press.action == "clear":
        change = ClearPicks()
    elif press.action == "sword":
        change = HandExcalibur(press.number)
    else:
        change = Pick(press.number) if press.action == "pick" else Aim(press.number)
    loaded.edit_draft(seat, change)
    return fit_popup(loaded.seats, lambda names: _draft_text(press, names))


def _draft_text(press: Press, names: Naming) -> str:
    board, picked = press.loaded.board, own_view(press.loaded, press.seat).draft
    aim = "" if picked.quest is None else _("Quest %(quest)d") % {"quest": picked.quest + 1} + "\n"
    if not picked.seats:
        return aim + _("Nobody is picked yet. Press a name.")
    values = {"names": names(picked.seats), "count": len(picked.seats)}
    if board.phase is not Phase.PROPOSE:
        return _("Picked: %(names)s. Confirm with the button below the names.") % values
    size = board.team_size(board.open_quests[0] if picked.quest is None else picked.quest)
    text = aim + _("Team, %(count)d of %(size)d: %(names)s.") % {"size": size, **values}
    if picked.excalibur is not None:
        text += f" ⚔️ {names([picked.excalibur])}."
    if len(picked.seats) == size:
        lacks_sword = board.options.excalibur and picked.excalibur is None
        text += " " + (
            _("Now press ⚔️ beside a member.") if lacks_sword else _("Now press Propose.")
        )
    return text


@on_press("confirm", "sheathe", move=True)
def confirm(press: Press) -> Answer:
    loaded, seat = _turn(press)
    is_sheathed = press.action == "sheathe"
    move = Flip(seat, None) if is_sheathed else drafts.drafted_move(loaded.state, seat)
    me = own_view(loaded, press.seat)
    play.make_move(loaded, move)
    if is_sheathed:
        return Answer(_("You did not use Excalibur."))
    if isinstance(move, Inspect | Flip):
        insight = own_view(loaded, press.seat).insights[len(me.insights)]
        return Answer(fit_popup(loaded.seats, lambda names: insight_line(insight, names)), True)
    text = _("You proposed: %(names)s.") if loaded.is_playing else _("You named: %(names)s.")
    return Answer(fit_popup(loaded.seats, lambda names: text % {"names": names(me.draft.seats)}))
