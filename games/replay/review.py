"""The analysis, as the replay page shows it. Import this late: it loads NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing.knowledge import Sitter
from games.drawing.steps import Shown, Steps
from games.inference import review as model
from games.inference.awards import awards
from games.inference.level import Level
from games.inference.talk.thoughts import thoughts_of
from games.replay.frames import Frame, Viewpoint
from games.rules.board import QuestPlayed
from games.rules.state import State
from games.wording.awards import award_line
from games.wording.outcomes import event_lines
from games.wording.roles import role_name
from games.wording.talk.reasons import holders_of
from games.wording.talk.thoughts import move_label, percent, thought_words


class Graph(NamedTuple):
    sitters: list[Shown[Sitter]]
    # For an SVG that is one unit a step across and 100 high.
    points: str
    percents: list[Shown[str]]


class Moment(NamedTuple):
    step: int
    text: str


class Remark(NamedTuple):
    text: str
    moments: list[Moment]


class ThoughtLine(NamedTuple):
    thinker: str
    role: str
    move: str
    words: str


class Review(NamedTuple):
    graphs: list[Graph]
    # In the SVG, the chance that any seat is Evil before anything is known.
    even: int
    # The step that shows each quest's result, and whether it succeeded.
    quests: list[Shown[tuple[int, bool]]]
    turning_point: Remark | None
    merlin: Remark | None
    awards: list[str]


def review_of(
    states: Sequence[State], frames: Sequence[Frame], viewpoint: Viewpoint, steps: Steps
) -> Review:
    watched = model.beliefs_by_step(states)
    own = watched if viewpoint.seat is None else model.beliefs_by_step(states, viewpoint.seat)
    chances = zip(*(belief.evil for belief in own), strict=True)
    graphs = [
        Graph(
            steps.runs([frame.grid.sitters[seat] for frame in frames]),
            " ".join(f"{index},{100 * (1 - chance):.1f}" for index, chance in enumerate(curve)),
            steps.runs([percent(chance) for chance in curve]),
        )
        for seat, curve in enumerate(chances)
    ]
    quests = [
        Shown(
            (step, event.succeeded), steps.when(1 if viewpoint.all_knowing else step, steps.count)
        )
        for step, frame in enumerate(frames, 1)
        for event in frame.news
        if isinstance(event, QuestPlayed)
    ]
    given = [award_line(award, frames[-1].names) for award in awards(frames[-1].view)]
    even = round(100 * (1 - len(model.evil_seats(states[0])) / states[0].board.size))
    point = _turning_point(model.turning_point(states, watched), states, frames)
    merlin = _merlin(model.merlin_guess(states, watched), frames)
    return Review(graphs, even, quests, point, merlin, given)


def thoughts_by_step(
    states: Sequence[State], frames: Sequence[Frame], viewpoint: Viewpoint, level: Level
) -> list[tuple[ThoughtLine, ...]]:
    """For each frame, or for none: a spectator hears no thoughts, and a seat only its own."""
    holders = holders_of(frames[-1].seated)
    heard = states[-1].board.seats if viewpoint.all_knowing else (viewpoint.seat,)
    if not any(each.is_computer and each.seat in heard for each in holders):
        return []
    lines: list[tuple[ThoughtLine, ...]] = [() for _frame in frames]
    for thought in thoughts_of(states, holders, level, viewpoint.seat):
        # Steps count from 1, so this is the frame that shows how the thought's step ended.
        names, seat = frames[thought.step].names, thought.move.seat
        role, move = role_name(states[-1].deal.roles[seat]), move_label(thought.move)
        line = ThoughtLine(names([seat]), role, move, thought_words(thought, names))
        lines[thought.step] += (line,)
    return lines


def _turning_point(
    point: model.TurningPoint | None, states: Sequence[State], frames: Sequence[Frame]
) -> Remark | None:
    if point is None:
        return None
    names = frames[point.step].names
    text = _("To a spectator, the chance that %(name)s was Evil went from %(before)s to %(after)s.")
    moved = {"before": percent(point.before), "after": percent(point.after)}
    moment = Moment(point.step + 1, event_lines(point.event, states[point.step].board, names)[0])
    return Remark(text % {"name": names([point.seat]), **moved}, [moment])


def _merlin(guess: model.MerlinGuess | None, frames: Sequence[Frame]) -> Remark | None:
    if guess is None:
        return None
    if guess.right:
        text = _("The model would have named %(name)s (%(chance)s), and been right.")
    else:
        text = _("The model would have named %(name)s (%(chance)s), and been wrong.")
    since = min((tell.step for tell in guess.tells), default=None)
    named = {"name": frames[-1].names([guess.seat], at=since), "chance": percent(guess.chance)}
    moments = [Moment(tell.step + 1, _tell(tell, frames[tell.step])) for tell in guess.tells]
    return Remark(text % named, moments)


def _tell(tell: model.Tell, frame: Frame) -> str:
    aboard = len(tell.evil_aboard)
    if not aboard:
        approved = _("Approved a team with nobody Evil on it: %(team)s.")
        rejected = _("Rejected a team with nobody Evil on it: %(team)s.")
    else:
        approved = ngettext(
            "Approved a team with %(count)d Evil player on it: %(team)s.",
            "Approved a team with %(count)d Evil players on it: %(team)s.",
            aboard,
        )
        rejected = ngettext(
            "Rejected a team with %(count)d Evil player on it: %(team)s.",
            "Rejected a team with %(count)d Evil players on it: %(team)s.",
            aboard,
        )
    text = approved if tell.approved else rejected
    return text % {"count": aboard, "team": frame.names(tell.vote.proposal.team)}
