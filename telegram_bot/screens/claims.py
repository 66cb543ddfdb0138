"""Claims in chat. All of it is drawn from the board, so a lie looks just like the truth."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.board import Board
from games.rules.claims import (
    Check,
    HeardClaim,
    fresh_checks,
    heard_claims,
    maker_of,
    public_checks,
    roles_to_announce,
)
from games.rules.roles import Side
from games.rules.view import View
from games.wording.claims.lines import (
    CLAIM_SIGN,
    announcement_words,
    claim_line,
    claim_words,
    role_words,
)
from games.wording.lists import labelled
from games.wording.names import SHORTEST, Naming, isolated, shortened
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.screens.markup import (
    Button,
    Screen,
    bold,
    button,
    in_rows,
    name_markup,
    naming,
    paragraphs,
)

# More than can stand at once: a role for each seat, and every check of a game.
MOST_CLAIM_LINES = 30


def claim_lines(board: Board, game: GameFacts, most: int = MOST_CLAIM_LINES) -> list[str]:
    """For the board: the newest claims that stand, and who has something to announce."""
    standing = _standing(board, game)
    left_out = max(len(standing) - most, 0)
    earlier = [_("Earlier claims are in /history.")] if left_out else []
    return [*earlier, *_lines(standing[left_out:], game), *_offer_lines(board, game)]


def may_come_unasked(check: Check, board: Board) -> bool:
    """Whoever learned something by it may have pressed nothing, and so have had no pop-up."""
    return bool(check.plot) or board.options.lady_shows_holder


def _offer_lines(board: Board, game: GameFacts) -> Iterator[str]:
    checks = _offers(board, game)
    for seat in dict.fromkeys(check.seat for check in checks):
        text = _("%(name)s may tell everyone what they saw, or lie.")
        if any(may_come_unasked(check, board) for check in checks if check.seat == seat):
            text = _(
                "%(name)s can read what they saw under <b>My role</b>, and tell everyone, or lie."
            )
        yield f"{CLAIM_SIGN} " + text % {"name": name_markup(game.names[seat])}


def announcement_rows(board: Board, game: GameFacts, seat: int | None = None) -> list[list[Button]]:
    """For a step: what anyone, or that seat, has just seen and not yet announced."""
    return [
        [
            button(_short_label(check, side, game), "announce", game, f"{check.number}-{side}")
            for side in Side
        ]
        for check in _offers(board, game)
        if seat in (None, check.seat)
    ]


def offer_to_announce(
    checks: list[Check], board: Board, game: GameFacts
) -> tuple[str, list[list[Button]]]:
    """For the private message that tells what these showed."""
    text = _("You may announce it, truly or not. Everyone will see what you press.")
    rows = [row for check in checks for row in _check_rows(check, board, game, "announce")]
    return text if checks else "", rows


def claim_news_screen(
    claims: Iterable[HeardClaim], game: GameFacts, notes: Iterable[str] = ()
) -> Screen:
    return Screen(paragraphs(_lines(claims, game), notes))


def claim_menu_screen(
    board: Board,
    game: GameFacts,
    seat: int,
    *,
    only: str | None = None,
    notes: Iterable[str] = (),
) -> Screen:
    """All that one player may say now or, to confirm it, `only` one role."""
    heading = _("%(name)s, what do you claim?") % {"name": name_markup(game.names[seat])}
    warning = [
        bold(_("Everyone will see what you press.")),
        _("You may lie, or say nothing: most players keep their role secret."),
    ]
    own = [each for each in _standing(board, game) if each.claim.seat == seat]
    if only:
        rows = [[button(f"{CLAIM_SIGN} {role_words(only)}", "claim", game, f"{seat}-{only}")]]
    else:
        roles = dict.fromkeys(board.deck)
        rows = in_rows((button(role_name(key), "claim", game, f"{seat}-{key}") for key in roles), 2)
        checks = (check for check in public_checks(board) if check.seat == seat)
        rows += [row for check in checks for row in _check_rows(check, board, game, "claim_check")]
        rows += [[_take_back_button(each, game)] for each in own]
    return Screen(paragraphs(notes, [f"{CLAIM_SIGN} {heading}", *warning], _lines(own, game)), rows)


def _standing(board: Board, game: GameFacts) -> list[HeardClaim]:
    """What someone said before they were replaced stays only in the history."""
    return [
        heard
        for heard in heard_claims(View(board, None, None))
        if heard.stands and not maker_of(heard.claim, game.stints).is_replaced
    ]


def _offers(board: Board, game: GameFacts) -> list[Check]:
    return [check for check in fresh_checks(board) if not game.seats[check.seat].is_computer]


def _lines(claims: Iterable[HeardClaim], game: GameFacts) -> Iterator[str]:
    for heard in claims:
        maker = name_markup(maker_of(heard.claim, game.stints).name)
        yield f"{CLAIM_SIGN} {claim_line(heard, maker, naming(game.names))}"


def _check_rows(check: Check, board: Board, game: GameFacts, action: str) -> Iterator[list[Button]]:
    for side in Side:
        words = announcement_words(check, side, _short_names(game))
        yield [button(f"{CLAIM_SIGN} {words}", action, game, f"{check.number}-{side}")]
    for role in roles_to_announce(board, check):
        words = announcement_words(check, Side.EVIL, _short_names(game), role)
        yield [button(f"{CLAIM_SIGN} {words}", action, game, f"{check.number}-{Side.EVIL}-{role}")]


def _short_label(check: Check, side: Side, game: GameFacts) -> str:
    cards = {Side.GOOD: _("Success"), Side.EVIL: _("Fail")}
    shown = cards if check.source.shows_card else SIDE_NAMES
    return labelled(f"{CLAIM_SIGN} {_short_names(game)([check.about])}", shown[side])


def _short_names(game: GameFacts) -> Naming:
    return game.names.rewritten(lambda _seat, name: shortened(name, SHORTEST)).naming(isolated)


def _take_back_button(heard: HeardClaim, game: GameFacts) -> Button:
    words = claim_words(heard.claim, heard.check, _short_names(game))
    label = "↩️ " + _("Take back “%(words)s”") % {"words": words}
    if heard.check:
        return button(label, "claim_check", game, f"{heard.check.number}-")
    return button(label, "claim", game, f"{heard.claim.seat}-")
