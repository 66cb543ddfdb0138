"""The presses that decide something before it is asked for."""

from functools import partial

from django.utils.translation import gettext as _

from games.facts.gathering import seat_names
from games.rules.ahead.deciding import (
    AheadEdit,
    CardAhead,
    ClosePlan,
    ShowTeam,
    TickFate,
    UntickFate,
    VoteAhead,
)
from games.rules.ahead.plots import PlotAhead
from games.rules.board import ProposedTeam
from games.rules.board.hands import would_end_game
from games.rules.state import Fate
from games.rules.view import PlayerView
from games.services.actions import ahead, plots
from games.services.actions.checks import Seen, unknown_button
from games.wording.variants.plot_events import quoted_plots
from telegram_bot.handlers.game.moves import (
    DRAFT_EDITS,
    cast_vote,
    confirmed_answer,
    on_move,
    overruled_text,
    play_card,
)
from telegram_bot.handlers.requests import Answer, Press
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.seat.prompts import YourStatus
from telegram_bot.outbox.queuing import queue
from telegram_bot.screens.game.shown import read_choice
from telegram_bot.screens.markup import fit_popup
from telegram_bot.screens.plots.ahead import THE_REST, WITHDRAW, decision_text
from telegram_bot.screens.plots.step import stake_text
from telegram_bot.screens.seat.ahead import PLAN_PREFIX, next_for_plan


@on_move("plan_for")
def plan_for(press: Press) -> str:
    return next_for_plan(_decide(press, TickFate(_fate(press))))


@on_move("plan_not_for")
def plan_not_for(press: Press) -> str:
    _decide(press, UntickFate(_fate(press)))
    return _("Withdrawn. In that case I will ask you as usual.")


@on_move(*(PLAN_PREFIX + action for action in DRAFT_EDITS))
def pick_for_plan(press: Press) -> str:
    change = DRAFT_EDITS[press.action.removeprefix(PLAN_PREFIX)](press)
    return next_for_plan(_decide(press, change))


@on_move("plan_done")
def close_plan(press: Press) -> str:
    _decide(press, ClosePlan())
    return _("Saved. You can change it until your turn comes.")


@on_move("show")
def show(press: Press) -> str:
    _decide(press, ShowTeam())
    return _("The table can now see that team. It binds nobody, and is not yet proposed.")


@on_move("vote_ahead")
def vote_ahead(press: Press) -> Answer | str:
    approve, team = _choice(press)
    if approve is not None and ahead.is_being_voted_on(press.loaded, press.seen, team):
        return cast_vote(press, Seen.now(press.loaded), approve=approve)
    view = _decide(press, VoteAhead(approve, team))
    if team is None:
        return next_for_plan(view)
    if approve is None:
        return _("Withdrawn. In that case I will ask you as usual.")
    text = (
        _("If that team is proposed next, you vote Approve.")
        if approve
        else _("If that team is proposed next, you vote Reject.")
    )
    me = view.me
    if me.seat not in team.team or me.ahead.intent_of(me.seat, team).success is not None:
        return Answer(text, alert=not press.is_private)
    if not press.is_private:
        # No prompt for the vote will come to offer them their card.
        queue([YourStatus(press.game_id).to(press.user.id, Priority.UNASKED)])
        return Answer(f"{text} " + _("You can add your card in our private chat."), alert=True)
    return f"{text} " + _("You are on it, so add your card too.")


@on_move("card_ahead")
def card_ahead(press: Press) -> Answer | str:
    success, team = _choice(press)
    if success is not None and ahead.is_being_voted_on(press.loaded, press.seen, team):
        return play_card(press, Seen.now(press.loaded), success=success)
    view = _decide(press, CardAhead(success, team))
    me = view.me
    made = me.ahead.intent_of(me.seat, team) if team else me.ahead.open_plan
    assert made is not None
    if made.success is None:
        return _("Withdrawn. In that case I will ask you as usual.")
    if made.success != success:
        return Answer(overruled_text(me.side, success=made.success), alert=True)
    if success:
        return _("If you go with that team, you play Success.")
    return _("If you go with that team, you play Fail.")


@on_move("withdraw_card")
def withdraw_card(press: Press) -> str:
    ahead.withdraw_card(press.loaded, press.seated_player, press.seen)
    return _("Withdrawn. In that case I will ask you as usual.")


@on_move("plot_ahead")
def plot_ahead(press: Press) -> Answer | str:
    card, _dash, choice = press.value.partition("-")
    if not (choice in ("", WITHDRAW) or choice.isdigit()):
        raise unknown_button()
    target = int(choice) if choice.isdigit() else None
    edit = PlotAhead(card, None if choice == WITHDRAW else True, target)
    loaded, player = press.loaded, press.seated_player
    if outcome := plots.play_ahead(loaded, player, press.seen, edit):
        return confirmed_answer(loaded, player, outcome)
    if edit.play is None:
        return _("Withdrawn. In that case I will ask you as usual.")
    text = fit_popup(seat_names(press.loaded), partial(decision_text, edit))
    if would_end_game(press.loaded.board, card):
        return Answer(f"⚠️ {stake_text(card)} {text}", alert=True)
    return text


@on_move("keep_plots")
def keep_plots(press: Press) -> str:
    if press.value == WITHDRAW:
        plots.withdraw_keeping(press.loaded, press.seated_player, press.seen)
        return _("Withdrawn. In that case I will ask you as usual.")
    only_rest = press.value == THE_REST
    cards = plots.keep(press.loaded, press.seated_player, press.seen, only_rest=only_rest)
    if not cards:
        return _("You have decided about all your plot cards.")
    # Translators: one plot card or several.
    return _("You keep %(card)s this time.") % {"card": quoted_plots(cards)}


@on_move("choose_plot")
def choose_plot(press: Press) -> Answer:
    """The group's buttons are everyone's, so they cannot list one holder's choices."""
    plots.withdraw_keeping(press.loaded, press.seated_player, press.seen)
    if press.is_private or not (press.seat and press.seat.player.reachable):
        return Answer(_("I will ask you about each card when its moment comes."), alert=True)
    queue([YourStatus(press.game_id).to(press.user.id, Priority.UNASKED)])
    text = _("Choose in our private chat. Otherwise I will ask you when a card's moment comes.")
    return Answer(text, alert=True)


def _decide(press: Press, edit: AheadEdit) -> PlayerView:
    return ahead.decide(press.loaded, press.seated_player, press.seen, edit)


def _fate(press: Press) -> Fate:
    if press.value not in list(Fate):
        raise unknown_button()
    return Fate(press.value)


def _choice(press: Press) -> tuple[bool | None, ProposedTeam | None]:
    try:
        return read_choice(press.value)
    except ValueError:
        raise unknown_button() from None
