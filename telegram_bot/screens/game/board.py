"""The board: what every step shows of the game so far, in the group and in private."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.board import Board, Event, LancelotDrawn, Phase, ProposedTeam
from games.rules.deal import MAX_PROPOSALS, QUESTS
from games.rules.timeline import TeamTurn, step_of, team_turns, timeline
from games.rules.view import View
from games.wording.lists import labelled
from games.wording.names import Naming
from games.wording.outcomes import event_sign
from games.wording.variants.ladies import lady_name
from games.wording.variants.plots import PLOT_SIGN, plot_name
from telegram_bot.screens.game.news import event_news, latest_news
from telegram_bot.screens.game.phases import secret_votes_line
from telegram_bot.screens.game.shown import shown_lines
from telegram_bot.screens.plots.step import hands_line


def board_lines(
    board: Board, names: Naming, news: Sequence[Event] = (), offered: Sequence[ProposedTeam] = ()
) -> list[str]:
    """It leaves out what the `news` above it has just said, and the teams `offered` below it."""
    turns, news = team_turns(timeline(View(board, None, None))), latest_news(news)
    played = [turn for turn in turns if turn.result]
    return [
        *_same_team_lines(board, played),
        quest_track(board),
        *(played_line(turn, names) for turn in played if turn.result not in news),
        *_rejection_lines(board, turns, names, news),
        *_leader_lines(board, names),
        *_expansion_lines(board, turns, names, news),
        *filter(None, [hands_line(board, names)]),
        *shown_lines(board, names, offered),
        *_open_quest_lines(board),
    ]


def outlook_lines(board: Board, names: Naming) -> list[str]:
    """What a drawing of the table does not show."""
    played = [turn for turn in team_turns(timeline(View(board, None, None))) if turn.result]
    return [
        *_same_team_lines(board, played),
        *_leader_lines(board, names),
        _("The Lancelots have swapped sides.") if board.lancelots_swapped else "",
        secret_votes_line() if board.phase is Phase.VOTE and board.options.secret_votes else "",
        *shown_lines(board, names),
    ]


def quest_track(board: Board) -> str:
    signs = {True: "✅", False: "❌"}
    cells = (
        signs[result] if result is not None else "🔵" if quest in _quests_at_hand(board) else "⚪"
        for quest, result in enumerate(board.results)
    )
    return _("Quests, best of five: %(track)s") % {"track": " ".join(cells)}


def _quests_at_hand(board: Board) -> tuple[int, ...]:
    if board.proposal:
        return (board.proposal.quest,)
    return board.open_quests if board.is_before_team else ()


def _same_team_lines(board: Board, played: Sequence[TeamTurn]) -> list[str]:
    failed = [
        turn.proposal.quest
        for turn in played
        if board.results[turn.proposal.quest] is False and {*turn.proposal.team} == {*board.team}
    ]
    if board.phase is not Phase.VOTE or not failed:
        return []
    return ["⚠️ " + _("The same team failed quest %(quest)d.") % {"quest": failed[-1] + 1}]


def played_line(turn: TeamTurn, names: Naming) -> str:
    result = turn.result
    assert result is not None
    fails = ngettext("%(count)d Fail", "%(count)d Fails", result.fails) % {"count": result.fails}
    parts = [
        _("Quest %(quest)d: %(what)s")
        % {"quest": result.quest + 1, "what": names(result.team, at=turn.quest_step)},
        fails if result.fails else _("no Fails"),
    ]
    for shown in turn.cards_shown:
        text = _("%(name)s played Success.") if shown.success else _("%(name)s played Fail.")
        parts.append(f"{PLOT_SIGN} " + text % {"name": names([shown.seat], at=turn.quest_step)})
    if turn.excalibur and turn.flipped is not None:
        flip = {
            "name": names([turn.excalibur.holder], at=step_of(turn.excalibur, turn)),
            "target": names([turn.flipped], at=turn.quest_step),
        }
        parts.append("⚔️ " + _("%(name)s flipped %(target)s's card") % flip)
    return f"{event_sign(result)} {' · '.join(parts)}"


def _open_quest_lines(board: Board) -> Iterator[str]:
    quests = _quests_at_hand(board)
    if len(quests) > 1:
        sizes = (f"{quest + 1}\ufe0f\u20e3\xa0{board.team_size(quest)}" for quest in quests)
        yield _("Team sizes: %(sizes)s") % {"sizes": " · ".join(sizes)}
    for quest in quests:
        if board.fails_needed(quest) > 1:
            yield _("It takes two Fails to sink quest %(quest)d.") % {"quest": quest + 1}


def rejection_count(board: Board) -> str:
    counts = {"count": board.rejections, "most": MAX_PROPOSALS}
    return _("Rejections: %(count)d of %(most)d") % counts if board.rejections else ""


def _rejection_lines(
    board: Board, turns: Sequence[TeamTurn], names: Naming, news: Sequence[Event]
) -> Iterator[str]:
    if not (count := rejection_count(board)):
        return
    needs_explaining = not (board.is_last_proposal or board.options.fifth_unvoted)
    yield f"{count} · " + _("at five, Evil wins") if needs_explaining else count
    for turn in [turn for turn in turns if not turn.went][-board.rejections :]:
        # By identity, since the same vote can happen twice.
        if not any(turn.vote is event for event in news):
            line = "👎 " + _("%(name)s proposed: %(team)s") % {
                "name": names([turn.proposal.leader], at=turn.step),
                "team": names(turn.proposal.team, at=turn.step),
            }
            played = turn.overturned_by
            yield f"{line} · {PLOT_SIGN} {plot_name(played.card)}" if played else line


def _leader_lines(board: Board, names: Naming) -> list[str]:
    """As far as the fifth team. By the Lady's step, what matters is who comes next."""
    is_lady = board.phase is Phase.LADY
    is_choosing = board.phase is Phase.VOTE or board.is_before_team
    if board.options.random_leader and is_choosing:
        return [_("Leaders: %(name)s, then at random") % {"name": "👑 " + names([board.leader])}]
    if board.options.random_leader or not (is_choosing or is_lady):
        return []
    order = [
        names([(board.leader + is_lady + ahead) % board.size])
        for ahead in range(MAX_PROPOSALS - board.rejections)
    ]
    order[-1] = _("%(name)s (5th team)") % {"name": order[-1]}
    return [_("Leaders: %(order)s") % {"order": "👑 " + " › ".join(order)}]


def _expansion_lines(
    board: Board, turns: Sequence[TeamTurn], names: Naming, news: Sequence[Event]
) -> Iterator[str]:
    # While the quest at hand may bring her. Her own step names her holder.
    lady, quest = board.options.lady_in_play, board.quests_played + 1
    is_next = lady and quest < QUESTS and lady.is_due(quest, succeeded=False)
    if is_next and _quests_at_hand(board) and not (turns and turns[-1].lady in news):
        yield labelled(f"🌊 {lady_name(board.options)}", names(board.lady_holders[-1:]))
    if board.lancelots_swapped and LancelotDrawn(swapped=True) not in news:
        yield _("The Lancelots have swapped sides.")
    revealed = [event for turn in turns for event in turn.revealed if event not in news]
    yield from event_news(revealed, board, names)
