from enum import StrEnum, auto


class Reason(StrEnum):
    PLAYER_COUNT = auto()
    UNKNOWN_ROLE = auto()
    REPEATED_ROLE = auto()
    MISSING_PARTNER = auto()
    TOO_MANY_GOOD = auto()
    TOO_MANY_EVIL = auto()
    WRONG_ASSASSIN = auto()
    NO_SUCH_SEAT = auto()
    GAME_OVER = auto()
    WRONG_PHASE = auto()
    NOT_LEADER = auto()
    NOT_ON_TEAM = auto()
    NOT_HOLDER = auto()
    NOT_ASSASSIN = auto()
    TEAM_SIZE = auto()
    PICKS_FULL = auto()
    NOBODY_PICKED = auto()
    QUEST_CLOSED = auto()
    QUEST_NOT_CHOSEN = auto()
    EXCALIBUR_HOLDER = auto()
    EXCALIBUR_NOT_GIVEN = auto()
    NOT_A_CANDIDATE = auto()
    NAMED_COUNT = auto()
    OTHER_PLOT = auto()
    PLOT_MUST_BE_PLAYED = auto()
    PLOT_NOT_HELD = auto()
    PLOT_NOT_OPEN = auto()
    VOTES_FIRST = auto()
    NOT_NEXT_LEADER = auto()
    FATE_CLOSED = auto()
    NO_OPEN_PLAN = auto()
    TOO_MANY_SHOWN = auto()
    SHOWING_ON_QUEST = auto()
    NOT_OPEN_TO_VOTES = auto()
    ROLE_NOT_IN_DECK = auto()
    NOT_YOUR_CHECK = auto()
    NOTHING_CLAIMED = auto()
    TOO_MANY_CLAIMS = auto()


class IllegalMove(Exception):
    """A move or deck that the rules do not allow. games.wording.refusals says it in words."""

    def __init__(self, reason: Reason, **details: int | str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
