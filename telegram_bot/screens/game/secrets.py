"""What one seat knows. These go only to a private chat or into the answer to a press."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Seat
from games.models.loaded_game import LoadedGame
from games.rules.board import Board, Phase
from games.rules.roles import Side, Sight
from games.rules.state import Insight, Source
from games.rules.view import PlayerView, SeatView
from games.wording.outcomes import Naming
from games.wording.roles import ROLE_TEXTS, SIDE_GOALS, SIDE_NAMES, deck_text, role_name
from telegram_bot.screens.game.step import step_title
from telegram_bot.screens.markup import Screen, bold, fit_popup, naming, paragraphs, users_words


def own_view(loaded: LoadedGame, seat: Seat) -> SeatView:
    me = loaded.view(seat).me
    assert me is not None
    return me


def role_screen(loaded: LoadedGame, seat: Seat) -> Screen:
    me, board, names = own_view(loaded, seat), loaded.board, naming(loaded.seats)
    duty = _("You are the assassin: if three quests succeed, you make Evil's one attempt.")
    return Screen(
        paragraphs(
            [
                "🎭 " + bold(_("Your role: %(role)s") % {"role": role_name(me.role)}),
                _side_line(me),
            ],
            [
                sight_line(board, me, names) or _("You know nobody's role or side."),
                _hidden_line(board, me),
                *(insight_line(insight, names) for insight in me.insights),
                "🗡 " + duty if me.is_assassin else "",
            ],
            [str(ROLE_TEXTS[me.role].advice)],
            [where_line(loaded), _("In play: %(deck)s") % {"deck": deck_text(board.deck)}],
        )
    )


def role_popup(loaded: LoadedGame, seat: Seat) -> str:
    me = own_view(loaded, seat)
    # Excalibur can tell of five cards; the private message keeps them all.
    newest = {insight.source: insight for insight in me.insights}.values()

    def write(names: Naming) -> str:
        lines = [
            f"{role_name(me.role)} ({SIDE_NAMES[me.side]})",
            _("You are the assassin.") if me.is_assassin else "",
            sight_line(loaded.board, me, names),
            *(insight_line(insight, names) for insight in newest),
        ]
        return paragraphs(lines if any(lines[1:]) else [*lines, str(SIDE_GOALS[me.side])])

    return fit_popup([each.name for each in loaded.seats], write)


def news_screen(
    loaded: LoadedGame, seat: Seat, *, insights_told: int, swapped: bool
) -> Screen | None:
    me, names = own_view(loaded, seat), naming(loaded.seats)
    lines = [insight_line(insight, names) for insight in me.insights[insights_told:]]
    if loaded.board.role(me.role).swaps_sides and swapped != loaded.board.lancelots_swapped:
        lines.append(_("The Lancelots have swapped sides.") + " " + _side_line(me))
    return Screen(paragraphs(lines, [where_line(loaded)])) if lines else None


def where_line(loaded: LoadedGame) -> str:
    group = loaded.game.group
    if group is None or group.is_private:
        return ""
    return _("Game in %(group)s") % {"group": bold(users_words(group.title))}


def sight_line(board: Board, me: SeatView, names: Naming) -> str:
    sight = board.role(me.role).sees
    if sight is None or not me.sees:
        return ""
    texts = {
        Sight.FELLOW_EVIL: _("Evil with you: %(names)s"),
        Sight.EVIL: _("Evil: %(names)s"),
        Sight.MERLIN: _("Merlin and Morgana, in some order: %(names)s"),
        Sight.LOVER: _("The other Lover: %(names)s"),
        Sight.LANCELOTS: _("The Lancelots, in some order: %(names)s"),
    }
    if sight is Sight.MERLIN and len(me.sees) == 1:
        shown = next(key for key in board.deck if sight in board.role(key).shown_to)
        return f"{role_name(shown)}: {names(me.sees)}"
    return texts[sight] % {"names": names(me.sees)}


def insight_line(insight: Insight, names: Naming) -> str:
    if insight.source is Source.EXCALIBUR:
        good = insight.side is Side.GOOD
        sign, text = "⚔️", _("%(name)s played Success.") if good else _("%(name)s played Fail.")
    else:
        sign = "🌊" if insight.source is Source.LADY else "🔍"
        good = insight.side is Side.GOOD
        text = _("%(name)s shows as Good.") if good else _("%(name)s shows as Evil.")
    return f"{sign} " + text % {"name": names([insight.about])}


def _side_line(me: SeatView) -> str:
    side = _("You are Good.") if me.side is Side.GOOD else _("You are Evil.")
    return f"{side} {SIDE_GOALS[me.side]}"


def _hidden_line(board: Board, me: SeatView) -> str:
    role = board.role(me.role)
    hidden = board.rulebook.evil_seats[board.size] - len(me.sees) - (role.side is Side.EVIL)
    if role.sees not in (Sight.EVIL, Sight.FELLOW_EVIL) or not hidden:
        return ""
    return ngettext(
        "%(count)d Evil player is hidden from you.",
        "%(count)d Evil players are hidden from you.",
        hidden,
    ) % {"count": hidden}


def too_late_popup(view: PlayerView, seat_names: Sequence[str], what_is_over: str) -> str:
    board = view.board

    def write(names: Naming) -> str:
        lines = [what_is_over, _("Now: %(step)s") % {"step": step_title(board)}]
        if view.me.awaited:
            lines.append(_("It is your move: see my newest message."))
        elif len(board.publicly_awaited) == 1:
            lines.append(_("Waiting for %(names)s") % {"names": names(board.publicly_awaited)})
        return "\n".join(lines)

    return fit_popup(seat_names, write)


def draft_popup(view: PlayerView, seat_names: Sequence[str]) -> str:
    return fit_popup(seat_names, lambda names: _draft_text(view, names))


def _draft_text(view: PlayerView, names: Naming) -> str:
    board, picked = view.board, view.me.draft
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
