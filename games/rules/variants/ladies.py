"""The four Ladies. Her holder picks someone who has never held her, and hands her to them."""

from dataclasses import dataclass
from enum import StrEnum


class OtherLady(StrEnum):
    """As the option `lady`. True is the Lady of the Lake."""

    SEA = "sea"
    RAIN = "rain"
    SIRE = "sire"


@dataclass(frozen=True)
class Lady:
    key: str
    # She is used once this many quests have been played.
    from_quest: int = 2
    only_after_fails: bool = False
    # A player who shows as Evil also shows their role.
    shows_role: bool = False
    # It is the player picked who learns the holder's side.
    shows_holder: bool = False

    def is_due(self, quests_played: int, *, succeeded: bool) -> bool:
        return quests_played >= self.from_quest and not (succeeded and self.only_after_fails)


LADIES: dict[bool | OtherLady, Lady] = {
    True: Lady("lake"),
    OtherLady.SEA: Lady("sea", shows_role=True),
    OtherLady.RAIN: Lady("rain", from_quest=1, only_after_fails=True),
    OtherLady.SIRE: Lady("sire", shows_holder=True),
}
