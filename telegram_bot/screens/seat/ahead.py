"""What a seat may decide ahead. It is offered only once the seat has nothing else to do."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.facts.public import GameFacts
from games.rules.ahead.prospects import finished_team, must_hide_plan, open_to_votes, prospects_of
from games.rules.board import Board, Phase, ProposedTeam
from games.rules.state import Fate, Plan
from games.rules.timeline import team_turns, timeline
from games.rules.view import PlayerView
from games.wording.lists import labelled
from games.wording.names import SHORTEST, Naming, isolated, shortened
from telegram_bot.screens.game.phases import team_rows
from telegram_bot.screens.game.shown import (
    card_ahead_row,
    members,
    number_of,
    vote_ahead_row,
)
from telegram_bot.screens.markup import Button, Screen, bold, button, naming, paragraphs, ticked
from telegram_bot.screens.plots.ahead import own_asks

PLAN_PREFIX = "plan_"


def ahead_parts(view: PlayerView, game: GameFacts) -> list[Screen]:
    return [*_shown_teams(view, game), *_plans(view, game)] if _is_free(view, game) else []


def offered_teams(view: PlayerView, game: GameFacts) -> list[ProposedTeam]:
    """The shown teams that the seat may decide on now."""
    teams = open_to_votes(view.board) if _is_free(view, game) else ()
    return [team for team in teams if team.leader != view.me.seat]


def _is_free(view: PlayerView, game: GameFacts) -> bool:
    return game.setup.is_slow and not view.me.awaited


def may_vote(view: PlayerView) -> bool:
    """Or change their vote. Whoever must vote first has one chance."""
    me = view.me
    return view.board.phase is Phase.VOTE and (me.awaited or me.seat not in view.board.first_voters)


def is_invited(view: PlayerView) -> bool:
    """The seat is not awaited yet, but soon will be, and can spare the table that wait."""
    if may_vote(view) and view.me.vote is None:
        return True
    return view.board.proposal is None and not all(own_asks(view).values())


def is_planning(view: PlayerView) -> bool:
    """Then the plan's buttons are the only ones, so that no vote is taken for another."""
    return view.me.ahead.is_planning and not view.me.awaited


def present_card_row(view: PlayerView, game: GameFacts) -> list[Button]:
    """Before the quest. Plain, so that it is not taken for the vote above it."""
    labels = {True: _("Card: Success"), False: _("Card: Fail")}
    return [
        button(ticked(label, on=True), "withdraw_card", game)
        if success is view.face_up(view.me.card)
        else button(label, "card", game, int(success))
        for success, label in labels.items()
    ]


def can_show(view: PlayerView, game: GameFacts) -> bool:
    """For the present leader, once their team is picked."""
    board = view.board
    is_leading = board.phase is Phase.PROPOSE and view.me.awaited and game.setup.is_slow
    team = finished_team(board, view.me.draft) if is_leading and not game.is_solo else None
    return team is not None and team not in board.shown


def show_button(game: GameFacts) -> Button:
    return button("💬 " + _("Show"), "show", game)


def next_for_plan(view: PlayerView) -> str:
    """What the open plan still lacks."""
    plan, seat = view.me.ahead.open_plan, view.me.seat
    assert plan is not None
    board, draft = prospects_of(view.board, seat)[plan.fates[0]], plan.draft
    if draft.quest is None and len(board.open_quests) > 1:
        return _("Press a quest, then the names.")
    size = board.team_size(board.open_quests[0] if draft.quest is None else draft.quest)
    if len(draft.seats) < size:
        return _("Press the names: %(count)d of %(size)d.") % {
            "count": len(draft.seats),
            "size": size,
        }
    if board.options.excalibur and draft.excalibur is None:
        return _("Now press a member's ⚔️.")
    if plan.approve is None and not (board.is_last_proposal and board.options.fifth_unvoted):
        return _("I will propose this team for you. Add your own vote, so that nobody waits.")
    if plan.success is None and seat in draft.seats:
        return _("You are on it, so add your card too.")
    return _("Ready. It stays private, and you can change it until your turn comes.")


def _plans(view: PlayerView, game: GameFacts) -> list[Screen]:
    board, ahead, names = view.board, view.me.ahead, naming(game.names)
    boards = prospects_of(board, view.me.seat)
    is_too_late = len(board.voted) == board.size and not ahead.plans
    if not boards or is_too_late:
        return []
    leads_now = board.proposal is None
    lines = ["👑 " + bold(_("You lead.") if leads_now else _("You lead next."))]
    for each in sorted(ahead.plans, key=lambda each: list(Fate).index(each.fates[0])):
        lines += _plan_lines(view, each, boards, names)
    plan, rows = ahead.open_plan, _fate_rows(view, game, list(boards))
    if plan is None:
        offer = _("To save the table a wait, you can pick your team now. For which case?")
        if leads_now:
            offer = _("While others decide about plot cards, you can pick your team.")
        return [Screen(paragraphs([*lines, "" if ahead.plans else offer]), rows)]
    then = boards[plan.fates[0]]
    quests = [
        quest
        for quest in then.open_quests
        if len(then.open_quests) == 1 or all(quest in boards[f].open_quests for f in plan.fates)
    ]
    picks = team_rows(
        game,
        then.leader,
        quests,
        excalibur=board.options.excalibur,
        draft=plan.draft,
        prefix=PLAN_PREFIX,
    )
    choices = [
        vote_ahead_row(game, view.open_vote(plan.approve)),
        card_ahead_row(game, view.face_up(plan.success)),
    ]
    show = [] if must_hide_plan(board, view.me.seat) else [show_button(game)]
    way_out = [*show, button(_("Done"), "plan_done", game, style="primary")]
    return [Screen(paragraphs([*lines, next_for_plan(view)]), [*rows, *picks, *choices, way_out])]


def _plan_lines(
    view: PlayerView, plan: Plan, boards: dict[Fate, Board], names: Naming
) -> Iterator[str]:
    leader = names([_last_proposer(view)])
    for fate in plan.fates:
        team = finished_team(boards[fate], plan.draft)
        what = members(team, names) if team else _("no team yet")
        if team and boards[fate].options.targeting:
            what = _("Quest %(quest)d: %(what)s") % {"quest": team.quest + 1, "what": what}
        choices = (
            _choices(view, plan, is_member=boards[fate].leader in plan.draft.seats) if team else []
        )
        yield " · ".join([labelled(_fate_label(fate, leader), what), *choices])


def _fate_rows(view: PlayerView, game: GameFacts, fates: list[Fate]) -> list[list[Button]]:
    ahead, leader = view.me.ahead, isolated(shortened(game.names[_last_proposer(view)], SHORTEST))

    def choice(fate: Fate) -> Button:
        label = _fate_label(fate, leader)
        if ahead.open_plan and fate in ahead.open_plan.fates:
            return button(ticked(label, on=True), "plan_not_for", game, fate)
        if view.board.proposal is None and not ahead.plans:
            label = "👑 " + _("Pick my team now")
        sign = "✏️ " if ahead.plan_for(fate) and not ahead.open_plan else ""
        return button(sign + label, "plan_for", game, fate)

    return [
        [choice(fate) for fate in fates if fate is Fate.REJECTED],
        [choice(fate) for fate in fates if fate is not Fate.REJECTED],
    ]


def _last_proposer(view: PlayerView) -> int:
    """Once a team is rejected, the board's leader is the planner."""
    turns = [] if view.board.proposal else team_turns(timeline(view))
    return turns[-1].proposal.leader if turns else view.board.leader


def _fate_label(fate: Fate, leader: str) -> str:
    return {
        Fate.REJECTED: _("If %(name)s's team is rejected") % {"name": leader},
        Fate.SUCCEEDED: _("If it succeeds"),
        Fate.FAILED: _("If it fails"),
        Fate.SETTLED: _("Once the plot cards are settled"),
    }[fate]


def _shown_teams(view: PlayerView, game: GameFacts) -> Iterator[Screen]:
    board, me, names = view.board, view.me, naming(game.names)
    for team in offered_teams(view, game):
        intent, number = me.ahead.intent_of(me.seat, team), number_of(team, board)
        text = _("%(name)s may propose next: %(team)s. You can decide on that team now.")
        values = {"name": names([team.leader]), "team": members(team, names)}
        rows = [vote_ahead_row(game, view.open_vote(intent.approve), team, number)]
        if me.seat in team.team:
            rows.append(card_ahead_row(game, view.face_up(intent.success), team, number))
        card = _("Your card is in.") if view.is_covered and intent.success else ""
        is_folded = intent.approve is not None and view.open_vote(intent.approve) is None
        vote = _("Your vote is in.") if is_folded else ""
        yield Screen(paragraphs([f"💬 {number}{text % values}", vote, card]), rows)


def _choices(view: PlayerView, made: Plan, *, is_member: bool) -> list[str]:
    votes = {True: _("Approve"), False: _("Reject"), None: ""}
    cards = {True: _("Success"), False: _("Fail"), None: ""}
    if view.is_covered:
        cards[True] = _("Your card is in.")
    if view.open_vote(True) is None:
        votes[True] = _("Your vote is in.")
    return list(filter(None, (votes[made.approve], cards[made.success if is_member else None])))
