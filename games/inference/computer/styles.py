"""How far each level strays from what people do. Amounts are added to the log of a move's odds."""

from typing import NamedTuple

from games.inference.level import Level


class Style(NamedTuple):
    # Above 1, it leans further towards what people would most likely do.
    decisiveness: float = 1
    # Good's aim. A team's regret is how much less safe it is than the safest, from 0 to 1.
    proposal_regret: float = 0
    vote_regret_squared: float = 0
    # For approving one that is safer than what the next leaders are likely to send.
    vote_gain: float = 0
    # For proposing one nearly as safe as the safest, which matters where none is very safe.
    proposal_merit: float = 0
    # For approving at all, by the number of failed quests. It keeps games as short as people's.
    goodwill: tuple[float, float, float] = (0, 0, 0)
    # Evil's aim: for approving a Good leader's team that would win it the game.
    pounce: float = 0
    # For passing a quest that cannot end the game: with two Evil seats, whom Fails soon give away,
    # and with more.
    patience: tuple[float, float] = (0, 0)
    # For leaving the Fail to whichever fellow comes first from the leader.
    teamwork: float = 0
    # See Mind.candour: as a rule, and with the game at stake.
    evil_candour: tuple[float, float] = (1, 1)
    merlin_candour: tuple[float, float] = (1, 1)
    lover_candour: tuple[float, float] = (1, 1)
    # A Percival who plainly follows Merlin points him out.
    percival_candour: float = 1


STYLES = {
    Level.EASY: Style(),
    Level.STRONG: Style(
        decisiveness=1.2,
        proposal_regret=10,
        vote_regret_squared=16,
        vote_gain=20,
        proposal_merit=2,
        goodwill=(1.5, 0.8, 0.2),
        pounce=1.5,
        patience=(1.5, -0.5),
        teamwork=7,
        evil_candour=(0.15, 0.25),
        merlin_candour=(0.04, 0.1),
        lover_candour=(0.1, 0.4),
        percival_candour=0.4,
    ),
}
