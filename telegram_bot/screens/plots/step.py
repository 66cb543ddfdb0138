"""Plot cards in a step: what the card does, who holds which, and the buttons for it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.board import Ask, Board, Phase
from games.rules.board.hands import (
    exposed_members,
    held_plots,
    plots_to_give,
    takeable_plots,
    would_end_game,
)
from games.rules.state import Draft
from games.rules.variants.plots import PLOT_CARDS, Effect, Reach
from games.wording.lists import labelled, listed
from games.wording.names import SHORTEST, Naming, isolated, shortened
from games.wording.outcomes import open_vote_lines
from games.wording.variants.plot_events import asked_line, quoted_plots
from games.wording.variants.plots import PLOT_SIGN, PLOT_TEXTS, plot_name
from telegram_bot.screens.markup import Button, bold, button, ticked


def rule_line(card: str) -> str:
    return labelled(f"{PLOT_SIGN} {bold(plot_name(card))}", PLOT_TEXTS[card].rule)


def hands_line(board: Board, names: Naming) -> str:
    held = held_plots(board)
    hands = (
        labelled(names([seat]), listed(plot_name(each.card) for each in held if each.seat == seat))
        for seat in sorted({each.seat for each in held})
    )
    return f"{PLOT_SIGN} {' · '.join(hands)}" if held else ""


def own_hand_lines(board: Board, seat: int) -> list[str]:
    """A substitute was not there when the cards were given and explained."""
    cards = dict.fromkeys(each.card for each in held_plots(board) if each.seat == seat)
    return [_("Your plot cards:"), *map(rule_line, cards)] if cards else []


def plot_task_lines(board: Board, names: Naming, reader: int | None) -> Iterator[str]:
    """For a GIVE or PLOT step."""
    ask = board.asked
    assert ask is not None
    yield rule_line(ask.card)
    if PLOT_CARDS[ask.card].reach is Reach.NEIGHBOUR:
        yield _neighbours_line(board, ask, names, reader)
    if board.proposal:
        yield _("The team: %(names)s") % {"names": names(board.team)}
        yield from exposed_lines(board, names)
    if board.phase is Phase.GIVE and (later := plots_to_give(board)[1:]):
        yield _("Still to give after it: %(cards)s.") % {"cards": quoted_plots(later)}
    yield f"{asked_line(board, names, reader)} {_presses_text(board, ask)}".strip()
    if board.phase is Phase.PLOT:
        yield stake_line(board, ask.card)


def stake_line(board: Board, card: str) -> str:
    return "⚠️ " + bold(stake_text(card)) if would_end_game(board, card) else ""


def stake_text(card: str) -> str:
    text = _("This is the fifth team: if %(card)s is played on it, Evil wins.")
    return text % {"card": quoted_plots([card])}


def first_vote_lines(board: Board, names: Naming, reader: int | None) -> Iterator[str]:
    if board.is_first_vote and reader in board.publicly_awaited:
        text = _("You hold %(card)s: you vote first, all will see how, and you cannot change it.")
        cards = (card for _seat, card in held_plots(board))
        first = next(card for card in cards if PLOT_CARDS[card].effect is Effect.VOTE_FIRST)
        yield "⚠️ " + bold(text % {"card": quoted_plots([first])})
    elif board.is_first_vote:
        # Translators: one name or several.
        text = _(
            "First to vote, in the open and with no changing it: %(names)s. "
            "The others can vote now, or wait to see that."
        )
        yield f"{PLOT_SIGN} " + text % {"names": names(board.first_voters)}
    for line in open_vote_lines(board.first_approvals, board.first_rejections, names):
        yield f"{PLOT_SIGN} {line}"


def exposed_lines(board: Board, names: Naming) -> Iterator[str]:
    for seat in exposed_members(board):
        text = _("The card of %(name)s will be shown to all.")
        yield f"{PLOT_SIGN} " + text % {"name": names([seat])}


def plot_rows(
    game: GameFacts, board: Board, draft: Draft | None, picks: list[list[Button]]
) -> list[list[Button]]:
    """`picks` are the names of the step's candidates."""
    ask = board.asked
    assert ask is not None
    if board.phase is Phase.GIVE:
        return [*picks, [button(f"{PLOT_SIGN} " + _("Give card"), "confirm", game, "", "primary")]]
    card = PLOT_CARDS[ask.card]
    play = button(
        f"{PLOT_SIGN} " + _("Play card"), "confirm", game, style="primary" if picks else None
    )
    keep = [button(_("Keep card"), "keep", game)] if card.can_be_kept else []
    if card.effect is Effect.TAKE_PLOT:
        picks = [[_take_button(game, draft, *each)] for each in takeable_plots(board, ask.seat)]
    # With no name to pick first, one press plays it. So Keep is where Approve has just been.
    return [*picks, [*keep, play]] if picks else [[play], keep]


def _take_button(game: GameFacts, draft: Draft | None, seat: int, card: str) -> Button:
    label = labelled(isolated(shortened(game.names[seat], SHORTEST)), plot_name(card))
    is_picked = draft is not None and (draft.seats, draft.taken) == ((seat,), card)
    return button(ticked(label, is_picked), "take", game, f"{seat}-{card}")


def _presses_text(board: Board, ask: Ask) -> str:
    if board.phase is Phase.GIVE:
        return _("Press a name, then <b>Give card</b>.")
    if PLOT_CARDS[ask.card].effect is Effect.TAKE_PLOT:
        return _("Press the card to take, then <b>Play card</b>.")
    return _("To play it, press a name, then <b>Play card</b>.") if ask.targets else ""


def _neighbours_line(board: Board, ask: Ask, names: Naming, reader: int | None) -> str:
    if board.phase is Phase.GIVE:
        ring = " › ".join(names([seat]) for seat in (*board.seats, 0))
        return _("Around the table: %(order)s") % {"order": ring}
    text = _("Next to you: %(names)s") if ask.seat == reader else _("Next to %(name)s: %(names)s")
    return text % {"name": names([ask.seat]), "names": names(ask.targets)}
