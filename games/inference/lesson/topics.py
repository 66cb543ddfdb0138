"""What a lesson explains in each step. It follows from the board, so nothing more is stored."""

from enum import Enum, auto

from games.rules.board import Board, Event, Phase, QuestPlayed, Voted
from games.rules.view import PlayerView


class LessonTopic(Enum):
    GOAL = auto()
    # Of what has just happened.
    OPEN_VOTES = auto()
    REJECTIONS = auto()
    SCORE = auto()
    SUCCESS = auto()
    FAIL = auto()
    # Of what is asked now.
    LEADING = auto()
    VOTING = auto()
    CARDS = auto()
    ASSASSINATION = auto()


def news_topics(board: Board) -> list[LessonTopic]:
    """Those that the last step's outcome has brought up for the first time."""
    # The first result's own step is full: on a phone it may be above a keyboard of names.
    is_just_after_first = board.quests_played == 1 and not board.rejections
    if board.phase is Phase.VOTE and is_just_after_first:
        return [LessonTopic.SCORE]
    match latest_news(board):
        case Voted(approved=approved):
            rejections = sum(not vote.approved for vote in _votes(board))
            is_first = {
                LessonTopic.OPEN_VOTES: len(board.history) == 1,
                LessonTopic.REJECTIONS: not approved and rejections == 1,
            }
        case QuestPlayed(succeeded=succeeded):
            outcome = LessonTopic.SUCCESS if succeeded else LessonTopic.FAIL
            is_first = {outcome: board.results.count(succeeded) == 1}
        case _:
            return []
    return [topic for topic, is_new in is_first.items() if is_new]


def step_topic(view: PlayerView) -> LessonTopic | None:
    """That of the present step, if it is the first of its kind."""
    board, me = view.board, view.me.seat
    has_led = any(vote.proposal.leader == me for vote in _votes(board))
    match board.phase:
        case Phase.PROPOSE if board.step == 1:
            return LessonTopic.GOAL
        case Phase.PROPOSE if board.leader == me and not has_led:
            return LessonTopic.LEADING
        case Phase.VOTE if not board.history:
            return LessonTopic.VOTING
        case Phase.QUEST if not board.quests_played:
            return LessonTopic.CARDS
        case Phase.ASSASSIN:
            return LessonTopic.ASSASSINATION
    return None


def latest_news(board: Board) -> Event | None:
    """The outcome of the step before this one. A proposal, which leads to a vote, has none."""
    return board.history[-1] if board.history and board.phase is not Phase.VOTE else None


def has_move(view: PlayerView) -> bool:
    """Whether or not they have made it. The learner is never the assassin."""
    board, me = view.board, view.me.seat
    return board.phase is Phase.VOTE or me in (board.team or board.publicly_awaited)


def is_for_reading(view: PlayerView) -> bool:
    """The learner has no move, but something to take in. So the step waits for their word."""
    board = view.board
    has_result = isinstance(latest_news(board), QuestPlayed)
    return not has_move(view) and bool(has_result or news_topics(board) or step_topic(view))


def _votes(board: Board) -> list[Voted]:
    return [event for event in board.history if isinstance(event, Voted)]
