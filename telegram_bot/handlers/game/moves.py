"""The presses that play the game. Each is decoded for its action, and the outcome put in words."""

from collections.abc import Callable
from functools import partial, wraps

from django.utils.translation import gettext as _

from games.facts.gathering import seat_names
from games.models import Player, Seat
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.refused import Refused
from games.rules.board import Board, Phase
from games.rules.moves import Aim, ClearPicks, DraftEdit, HandExcalibur, Pick, PickPlot, Unpick
from games.rules.roles import Side
from games.rules.state import Insight
from games.rules.view import PlayerView
from games.services import clock
from games.services.actions import turns
from games.services.actions.checks import Seen, unknown_button
from games.wording.buttons import quoted
from games.wording.names import Naming
from games.wording.outcomes import event_lines, own_insight_line
from games.wording.variants.plot_events import quoted_plots
from telegram_bot.handlers import throttle
from telegram_bot.handlers.registry import PressHandler, on_press
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.seat.edits import DropButtons
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.game.phases import step_title
from telegram_bot.screens.markup import fit_popup
from telegram_bot.screens.seat.prompts import awaits_reading, warning_line
from telegram_bot.screens.seat.recap import card_text, vote_text


def on_move(*actions: str) -> Callable[[PressHandler], PressHandler]:
    """Whoever presses too late is also told where the game stands."""

    def register(handle: PressHandler) -> PressHandler:
        @wraps(handle)
        def in_time(press: Press) -> Answer | str:
            try:
                return handle(press)
            except Refused as refusal:
                _drop_stale_buttons(press)
                if not isinstance(refusal, turns.StepOver):
                    raise
                write = partial(_too_late_text, refusal, press.loaded.setup)
                raise Refused(fit_popup(seat_names(press.loaded), write)) from refusal

        return on_press(*actions, move=True)(in_time)

    return register


def _drop_stale_buttons(press: Press) -> None:
    """A prompt whose id was never stored, or has been dropped, is found only by a press on it."""
    loaded = press.named_game
    if loaded is None or loaded.is_solo or press.is_tap or not press.is_private:
        return
    if press.seat is None or press.seen != Seen.now(loaded):
        queue([DropButtons(press.message_id).to(press.chat.id, Priority.REPLY)])


def _too_late_text(over: turns.StepOver, setup: Setup, names: Naming) -> str:
    board = over.view.board
    lines = [str(over), _("Now: %(step)s") % {"step": step_title(board)}]
    if over.view.me.awaited or awaits_reading(over.view, setup):
        lines.append(_("It is your move: see my newest message."))
    elif len(board.publicly_awaited) == 1:
        lines.append(_("Waiting for %(names)s") % {"names": names(board.publicly_awaited)})
    return "\n".join(lines)


@on_move("vote")
def vote(press: Press) -> Answer | str:
    return cast_vote(press, press.seen, approve=press.yes)


def cast_vote(press: Press, seen: Seen, *, approve: bool) -> Answer | str:
    cast = turns.vote(press.loaded, press.seated_player, seen, approve=approve)
    text = vote_text(approve=cast.approve)
    if cast.is_undecided:
        hint = _("Now decide about your plot cards, so that nobody waits: %(button)s, or play one.")
        # In the last seconds, an alert would stand between them and that button.
        is_alert = not (press.is_private or press.loaded.is_closing)
        return Answer(f"{text} " + hint % {"button": quoted("Keep my cards")}, alert=is_alert)
    if cast.is_closing:
        return f"{text} " + _("All votes are in. You have a few seconds to change yours.")
    if cast.leads_next and not press.is_private:
        return f"{text} " + _("You lead next, and can pick your team now in our private chat.")
    return _with_change_note(text) if cast.can_change else text


@on_move("card")
def card(press: Press) -> Answer:
    return play_card(press, press.seen, success=press.yes)


def play_card(press: Press, seen: Seen, *, success: bool) -> Answer:
    played = turns.play_card(press.loaded, press.seated_player, seen, success=success)
    text = _card_text(played)
    if played.is_exposed:
        text += " " + _("All will see your card.")
    if played.ahead:
        still_to_vote = _("You still need to vote.") if played.still_to_vote else ""
        notes = [text, _("It counts if the team is approved."), still_to_vote]
        if press.loaded.board.phase is Phase.PLOT:
            notes[1] = _("It counts if the team goes.")
        return Answer(" ".join(notes).strip(), alert=True)
    return Answer(_with_change_note(text) if played.can_change else text, alert=played.overruled)


def _card_text(played: turns.CardPlayed) -> str:
    if not played.overruled:
        return card_text(success=played.success)
    return overruled_text(played.side, success=played.success)


def overruled_text(side: Side, *, success: bool) -> str:
    """`success` is what the card counts as."""
    if side is Side.GOOD:
        return _("Good cannot fail a quest, so your card counts as Success.")
    if success:
        return _("Your role can no longer play Fail, so your card counts as Success.")
    return _("Your role must play Fail, so your card counts as Fail.")


def _with_change_note(text: str) -> str:
    return f"{text} " + _("You can change it until the last one is in.")


DRAFT_EDITS: dict[str, Callable[[Press], DraftEdit]] = {
    "pick": lambda press: Pick(press.number),
    "unpick": lambda press: Unpick(press.number),
    "clear": lambda _press: ClearPicks(),
    "aim": lambda press: Aim(press.number),
    "sword": lambda press: HandExcalibur(press.number),
}
_CONFIRM_LABELS = {
    Phase.EXCALIBUR: "Flip card",
    Phase.LADY: "Inspect",
    Phase.ASSASSIN: "Assassinate",
    Phase.GIVE: "Give card",
    Phase.PLOT: "Play card",
}


@on_move(*DRAFT_EDITS)
def draft(press: Press) -> str:
    return _edit_draft(press, DRAFT_EDITS[press.action](press))


@on_move("take")
def pick_plot(press: Press) -> str:
    seat, _dash, plot = press.value.partition("-")
    if not seat.isdigit():
        raise unknown_button()
    return _edit_draft(press, PickPlot(int(seat), plot))


def _edit_draft(press: Press, change: DraftEdit) -> str:
    loaded = press.loaded
    view = turns.edit_draft(loaded, press.seated_player, press.seen, change)
    return fit_popup(seat_names(loaded), partial(_draft_text, view))


def _confirm_label(board: Board) -> str:
    is_showing = board.phase is Phase.LADY and board.options.lady_shows_holder
    return "Show my side" if is_showing else _CONFIRM_LABELS[board.phase]


def _draft_text(view: PlayerView, names: Naming) -> str:
    board, picked = view.board, view.me.draft
    aim = "" if picked.quest is None else _("Quest %(quest)d") % {"quest": picked.quest + 1} + "\n"
    if picked.quest is not None and not picked.seats:
        needed = {"count": 0, "size": board.team_size(picked.quest)}
        return aim + _("Press the names: %(count)d of %(size)d.") % needed
    if not picked.seats:
        return _("Nobody is picked yet. Press a name.")
    values = {"names": names(picked.seats), "count": len(picked.seats)}
    if board.phase is not Phase.PROPOSE:
        button = quoted(_confirm_label(board))
        if picked.taken:
            values["names"] = f"{values['names']} · {quoted_plots([picked.taken])}"
        return _("Picked: %(names)s. To confirm, press %(button)s.") % {"button": button, **values}
    size = board.team_size(board.open_quests[0] if picked.quest is None else picked.quest)
    text = aim + _("Team, %(count)d of %(size)d: %(names)s.") % {"size": size, **values}
    if picked.excalibur is not None:
        text += f" ⚔️ {names([picked.excalibur])}."
    if len(picked.seats) == size:
        lacks_sword = board.options.excalibur and picked.excalibur is None
        text += " " + (
            _("Now press a member's ⚔️.")
            if lacks_sword
            else _("Now press %(button)s.") % {"button": quoted("Propose")}
        )
    return text


@on_move("confirm")
def confirm(press: Press) -> Answer:
    loaded, player = press.loaded, press.seated_player
    is_double_tap = throttle.is_double_tap(press.user.id, f"confirm {press.game_id}")
    outcome = turns.confirm(loaded, player, press.seen, is_double_tap=is_double_tap)
    return confirmed_answer(loaded, player, outcome)


def confirmed_answer(loaded: LoadedGame, player: Player | None, outcome: turns.Confirmed) -> Answer:
    """The move may have ended the game, and then a press no longer gives it."""
    seat = loaded.seat_of(player)
    assert seat is not None
    view = loaded.view(seat)
    may_prepare = isinstance(outcome, turns.Announced) and _may_prepare(loaded, seat)
    hint = _("Meanwhile, you can pick your team in our private chat.") if may_prepare else ""

    def write(names: Naming) -> str:
        return f"{_confirmed_text(outcome, view, names)} {hint}".strip()

    is_alert = (
        isinstance(outcome, Insight | turns.AssassinWarned | turns.HolderWarned) or may_prepare
    )
    return Answer(fit_popup(seat_names(loaded), write), alert=is_alert)


def _may_prepare(loaded: LoadedGame, seat: Seat) -> bool:
    """They lead, and must wait for other people's plot cards."""
    board = loaded.board
    is_held_up = board.phase is Phase.PLOT and not (board.proposal or clock.is_passing(loaded))
    is_free = seat.position == board.leader and seat.position not in board.publicly_awaited
    return is_held_up and is_free and turns.gets_prompts(loaded, seat)


def _confirmed_text(outcome: turns.Confirmed, view: PlayerView, names: Naming) -> str:
    match outcome:
        case turns.TeamProposed():
            return _("You proposed: %(names)s.") % {"names": names(outcome.team)}
        case turns.TargetsNamed():
            return _("You named: %(names)s.") % {"names": names(outcome.named)}
        case turns.AssassinWarned():
            return warning_line(view, names)
        case turns.HolderWarned():
            text = _(
                "With %(card)s on the fifth team, Evil wins. To go on, press %(button)s again."
            )
            return "⚠️ " + text % {
                "card": quoted_plots([outcome.card]),
                "button": quoted("Play card"),
            }
        case Insight():
            return own_insight_line(outcome, view, names)
        case turns.Announced():
            return event_lines(outcome.event, view.board, names)[0]


@on_move("sheathe", "keep")
def decline(press: Press) -> str:
    if kept := turns.decline(press.loaded, press.seated_player, press.seen):
        return _("You keep %(card)s for later.") % {"card": quoted_plots([kept])}
    return _("You did not use Excalibur.")
