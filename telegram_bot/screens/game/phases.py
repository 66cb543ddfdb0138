"""What each phase asks for: its title, its task and its buttons, the same for every player."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.board import Board, DutyLapsed, Phase
from games.rules.deal import Options, hunted_roles
from games.rules.state import Draft
from games.rules.timeline import proposed_in
from games.wording.names import Naming, isolated
from games.wording.variants.ladies import lady_name
from telegram_bot.screens.markup import Button, bold, button, in_rows, ticked
from telegram_bot.screens.plots import step as plots


def step_title(board: Board) -> str:
    return phase_title(board.phase, quest_at_stake(board), board.options)


def quest_at_stake(board: Board) -> int | None:
    """None while the leader has several to choose from."""
    if board.proposal:
        return board.proposal.quest
    return board.open_quests[0] if len(board.open_quests) == 1 else None


def phase_title(phase: Phase, quest: int | None, options: Options) -> str:
    if phase is Phase.LADY:
        return lady_name(options)
    if phase is Phase.PROPOSE and quest is None:
        return _("Pick a quest and a team")
    titles = {
        Phase.PROPOSE: _("Quest %(quest)d: pick a team"),
        Phase.VOTE: _("Quest %(quest)d: vote on the team"),
        Phase.QUEST: _("Quest %(quest)d: the team plays its cards"),
        Phase.EXCALIBUR: _("Quest %(quest)d: Excalibur"),
        Phase.GIVE: _("Give a plot card"),
        Phase.PLOT: _("Decide about a plot card"),
        Phase.ASSASSIN: _("The assassin's last chance"),
        Phase.OVER: _("This game is over."),
    }
    return titles[phase] % {"quest": (quest or 0) + 1}


def task_lines(board: Board, names: Naming, reader: int | None = None) -> list[str]:
    """`reader` is the one seat that will see them, if there is one. Its own task says "you"."""
    is_own = reader in board.publicly_awaited
    match board.phase:
        case Phase.GIVE | Phase.PLOT:
            return [bold(step_title(board)), *plots.plot_task_lines(board, names, reader)]
        case Phase.PROPOSE:
            text = _leader_task(board, is_own=is_own)
        case Phase.VOTE:
            text = _("%(leader)s proposes: %(team)s.")
        case Phase.QUEST:
            text = _(
                "Team: press <b>Success</b> or <b>Fail</b>. Only the number of Fails is shown."
            )
        case Phase.EXCALIBUR if is_own:
            text = _("The cards are in. You may flip one other member's card.")
        case Phase.EXCALIBUR:
            text = _("The cards are in. %(holder)s may flip one other member's card.")
        case Phase.LADY:
            text = _lady_task(board, is_own=is_own)
        case Phase.ASSASSIN | Phase.OVER:
            stakes = _("If the guess is right, Evil wins. If not, Good wins.")
            text = " ".join([_("Evil may speak up and confer."), _assassin_task(board), stakes])
    values = {
        "leader": names(
            [board.leader], at=proposed_in(board) if board.phase is Phase.VOTE else None
        ),
        "size": board.team_size(next(iter(board.open_quests), 0)),
        "team": names(board.team),
        "holder": names(board.publicly_awaited),
    }
    lines = [bold(step_title(board)), text % values]
    if board.proposal and board.proposal.excalibur is not None and board.phase is Phase.VOTE:
        lines.append("⚔️ " + _("Excalibur: %(name)s") % {"name": names([board.proposal.excalibur])})
    if board.phase is Phase.VOTE and board.options.secret_votes:
        lines.append(secret_votes_line())
    lines += plots.first_vote_lines(board, names, reader)
    if board.phase is Phase.QUEST:
        lines += plots.exposed_lines(board, names)
    if board.phase is Phase.EXCALIBUR:
        lines.append(_("The team: %(names)s") % {"names": names(board.team)})
    if board.overtime:
        lines.append(_("Extra time. After it, the quest is decided without the missing cards."))
    if board.phase is Phase.ASSASSIN and isinstance(board.history[-1], DutyLapsed):
        lines.append(_("The duty has passed to another Evil player. Evil: press <b>My role</b>."))
    if board.is_last_proposal and board.options.fifth_unvoted:
        lines.append("⚠️ " + bold(_("This is the fifth team: it goes without a vote.")))
    elif board.is_last_proposal:
        lines.append("⚠️ " + bold(_("This is the fifth team: reject it and Good loses.")))
    return lines


def secret_votes_line() -> str:
    return _("Votes are secret: until the game ends, only their count is shown.")


def move_rows(game: GameFacts, board: Board, draft: Draft | None = None) -> list[list[Button]]:
    """A draft is ticked. The group's buttons get none, since picks are private."""
    picks = [_pick(game, position, draft) for position in board.candidates]
    rows, clear = in_rows(picks, 2), button(_("Clear"), "clear", game)

    def confirm(label: str, style: str = "primary") -> Button:
        return button(label, "confirm", game, style=style)

    match board.phase:
        case Phase.PROPOSE:
            quests, excalibur = board.open_quests, board.options.excalibur
            rows = team_rows(game, board.leader, quests, excalibur=excalibur, draft=draft)
            return [*rows, [clear, confirm(_("Propose"))]]
        case Phase.VOTE:
            approve = button("👍 " + _("Approve"), "vote", game, 1, "success")
            return [[approve, button("👎 " + _("Reject"), "vote", game, 0, "danger")]]
        case Phase.QUEST:
            success = button("✅ " + _("Success"), "card", game, 1, "success")
            return [[success, button("💀 " + _("Fail"), "card", game, 0, "danger")]]
        case Phase.EXCALIBUR:
            keep = button(_("Flip nothing"), "sheathe", game)
            return [*rows, [keep, confirm("⚔️ " + _("Flip card"))]]
        case Phase.LADY:
            label = _("Show my side") if board.options.lady_shows_holder else _("Inspect")
            return [*rows, [confirm("🌊 " + label)]]
        case Phase.GIVE | Phase.PLOT:
            return plots.plot_rows(game, board, draft, rows)
        case Phase.ASSASSIN:
            return [*rows, [clear, confirm("🗡 " + _("Assassinate"), "danger")]]
        case Phase.OVER:
            return []


def team_rows(
    game: GameFacts,
    leader: int,
    open_quests: Sequence[int],
    *,
    excalibur: bool,
    draft: Draft | None,
    prefix: str = "",
) -> list[list[Button]]:
    """Its actions are aim, pick, unpick and sword, each after the prefix.

    No row comes or goes with the draft, or the next name would move from under a thumb.
    """
    chosen, seats = draft or Draft(), range(len(game.seats))

    def choice(label: str, action: str, value: int, current: int | None) -> Button:
        return button(ticked(label, value == current), prefix + action, game, value)

    def quest_label(quest: int) -> str:
        # Four to a row, a tick would push the number off the button.
        number = quest + 1
        return str(number) if quest == chosen.quest else _("Quest %(quest)d") % {"quest": number}

    quests = [choice(quest_label(quest), "aim", quest, chosen.quest) for quest in open_quests]
    picks = [_pick(game, seat, draft, prefix) for seat in seats]
    swords = [
        choice("⚔️ " + isolated(game.seats[seat].name), "sword", seat, chosen.excalibur)
        for seat in seats
        if excalibur and seat != leader
    ]
    names = [*_three_rows(picks), *_three_rows(swords)] if excalibur else in_rows(picks, 2)
    return [quests if len(quests) > 1 else [], *names]


def _leader_task(board: Board, *, is_own: bool) -> str:
    picks_quest = len(board.open_quests) > 1
    if board.options.excalibur and picks_quest:
        return _(
            "%(leader)s: press a quest, the names, a member's ⚔️ for Excalibur, then <b>Propose</b>."
        )
    if board.options.excalibur:
        return _(
            "%(leader)s: press %(size)d names, a member's ⚔️ for Excalibur, then <b>Propose</b>."
        )
    if picks_quest:
        text = _("%(leader)s leads: press a quest, then the names, then <b>Propose</b>.")
        own = _("You lead: press a quest, then the names, then <b>Propose</b>.")
    else:
        text = _("%(leader)s leads: press %(size)d names, then <b>Propose</b>.")
        own = _("You lead: press %(size)d names, then <b>Propose</b>.")
    return own if is_own else text


def _lady_task(board: Board, *, is_own: bool) -> str:
    if board.options.lady_shows_holder:
        text = _("%(holder)s presses a name, then <b>Show my side</b>, to show it to that player.")
        own = _("Press a name, then <b>Show my side</b>, to show it to that player.")
    elif board.options.lady_shows_role:
        text = _(
            "%(holder)s presses a name, then <b>Inspect</b>, to learn that player's side "
            "and, if it is Evil, their role."
        )
        own = _(
            "Press a name, then <b>Inspect</b>, to learn that player's side "
            "and, if it is Evil, their role."
        )
    else:
        text = _("%(holder)s presses a name, then <b>Inspect</b>, to learn that player's side.")
        own = _("Press a name, then <b>Inspect</b>, to learn that player's side.")
    return own if is_own else text


def _three_rows(buttons: list[Button]) -> list[list[Button]]:
    """At most. With every name twice, more would push the instructions off a phone's screen."""
    return [*in_rows(buttons[:6], 3), *filter(None, [buttons[6:]])]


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


def _pick(game: GameFacts, position: int, draft: Draft | None, prefix: str = "") -> Button:
    seat = game.seats[position]
    if draft and position in draft.seats:
        return button(ticked(isolated(seat.name), on=True), prefix + "unpick", game, position)
    # Marked, so that a player called Propose is not taken for that button.
    label = seat.name if seat.is_computer else "👤 " + isolated(seat.name)
    return button(label, prefix + "pick", game, position)
