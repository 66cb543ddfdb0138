"""How many days a slow game takes, step by step and with each way of moving ahead.

python -m benchmarks.bot.days GAMES.jsonl.gz [PLAYERS [HOW_MANY]] plays recorded games again, move
for move, through the actions that a press calls. Each player looks at their phone at random
moments, every two waking hours on average, and then does all that they can.
"""

import gzip
import heapq
import json
import sys
from enum import IntEnum
from random import Random
from statistics import fmean, stdev

from benchmarks.support.intervals import row
from benchmarks.support.site import set_up

set_up()

from django.db import transaction  # noqa: E402

from games.models.loaded_game import TIME_TO_CHANGE  # noqa: E402
from games.rules.ahead import deciding  # noqa: E402
from games.rules.ahead.prospects import open_to_votes, prospects_of  # noqa: E402
from games.rules.board import Phase, Voted  # noqa: E402
from games.rules.deal import Deal, Options  # noqa: E402
from games.rules.moves import Pick  # noqa: E402
from games.rules.state import Fate  # noqa: E402
from games.services import play  # noqa: E402
from games.services.actions import ahead, turns  # noqa: E402
from games.services.actions.checks import Seen  # noqa: E402
from tests.support.games.stored import dealt_game  # noqa: E402

HOURS_BETWEEN_LOOKS = 2
WAKING_HOURS_A_DAY = 16


class Ahead(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    CARDS = 1
    TEAMS = 2
    VOTES = 3


class Rerun:
    def __init__(self, record, allowed):
        self.record, self.allowed = record, allowed
        self.proposals = [
            {**proposal, "failed_by": quest.get("failed_by", ())}
            for quest in record["quests"]
            for proposal in quest["proposals"]
        ]
        roles = tuple(seat["role"] for seat in record["seats"])
        self.loaded = dealt_game(len(roles))
        self.begin(Deal(roles, record["assassin"], self.proposals[0]["leader"]))

    def begin(self, deal):
        self.loaded.begin(deal, Options())

    def days(self, rng):
        loaded, hours = self.loaded, 0
        looks = [(rng.expovariate(1 / HOURS_BETWEEN_LOOKS), seat) for seat in loaded.board.seats]
        heapq.heapify(looks)
        closings = 0
        while loaded.is_playing:
            hours, seat = looks[0]
            heapq.heapreplace(looks, (hours + rng.expovariate(1 / HOURS_BETWEEN_LOOKS), seat))
            while loaded.is_playing and self.move(seat):
                while loaded.is_closing:
                    play.close_step(loaded)
                    closings += 1
        assert self.real_teams() == [tuple(sorted(each["team"])) for each in self.proposals]
        assert loaded.board.ending == self.record["ending"]
        return (hours + closings * TIME_TO_CHANGE.total_seconds() / 3600) / WAKING_HOURS_A_DAY

    def move(self, seat):
        """Returns whether there was anything to do."""
        board, state = self.loaded.board, self.loaded.state
        may_play_early = self.allowed >= Ahead.CARDS and board.phase is Phase.VOTE
        if may_play_early and seat in board.team and seat not in state.played:
            self.act(turns.play_card, seat, success=seat not in self.real()["failed_by"])
        elif seat in state.awaited:
            self.take_turn(seat)
        else:
            return self.prepare_teams(seat) or self.vote_on_shown_team(seat)
        return True

    def take_turn(self, seat):
        match self.loaded.board.phase:
            case Phase.VOTE:
                self.act(turns.vote, seat, approve=seat in self.real()["approved_by"])
            case Phase.QUEST:
                self.act(turns.play_card, seat, success=seat not in self.real()["failed_by"])
            case phase:
                for pick in self.real()["team"] if phase is Phase.PROPOSE else self.record["named"]:
                    self.act(turns.edit_draft, seat, Pick(pick))
                self.act(turns.confirm, seat)

    def prepare_teams(self, seat):
        """For every fate, since they cannot know which will come."""
        if self.allowed < Ahead.TEAMS or self.loaded.state.ahead.plans:
            return False
        boards, real = prospects_of(self.loaded.board, seat), self.next_real()
        for fate, board in boards.items():
            team = [*dict.fromkeys([*real["team"], *board.seats])]
            team = team[: board.team_size(*board.open_quests)]
            edits = [deciding.TickFate(fate), *map(Pick, team), *self.choices(seat, team)]
            if self.allowed >= Ahead.VOTES and fate in (Fate.REJECTED, Fate.SETTLED):
                edits.append(deciding.ShowTeam())
            for edit in (*edits, deciding.ClosePlan()):
                self.act(ahead.decide, seat, edit)
        return bool(boards)

    def vote_on_shown_team(self, seat):
        for team in open_to_votes(self.loaded.board):
            if self.loaded.state.ahead.intent_of(seat, team).approve is None:
                for edit in self.choices(seat, team.team, team):
                    self.act(ahead.decide, seat, edit)
                return True
        return False

    def choices(self, seat, members, shown=None):
        real = self.next_real()
        yield deciding.VoteAhead(seat in real["approved_by"], shown)
        if seat in members:
            yield deciding.CardAhead(seat not in real["failed_by"], shown)

    def real(self, later=0):
        """The proposal that is being made or decided. The last stands in for any after it."""
        board = self.loaded.board
        is_decided = board.proposal is not None and board.phase is not Phase.VOTE
        number = len(self.real_teams()) - is_decided + later
        return self.proposals[min(number, len(self.proposals) - 1)]

    def next_real(self):
        return self.real(later=self.loaded.board.proposal is not None)

    def real_teams(self):
        return [e.proposal.team for e in self.loaded.board.history if isinstance(e, Voted)]

    def act(self, action, seat, *arguments, **options):
        loaded = self.loaded
        action(loaded, loaded.seats[seat].player, Seen.now(loaded), *arguments, **options)


@transaction.atomic
def days_of(kind, record, *habits):
    # The same moments of looking, whatever is allowed.
    days = kind(record, *habits).days(Random(record["id"]))
    transaction.set_rollback(True)
    return days


def read_games(path, players=7, most=None):
    with gzip.open(path) as lines:
        records = (record for record in map(json.loads, lines) if len(record["seats"]) == players)
        records = list(records)
    records = Random(0).sample(records, most) if most else records
    print(f"{len(records)} games of {players} players")
    return records


def main(records):
    row("Made ahead", "Days (95%)", "Of step by step")
    baseline = None
    for allowed in Ahead:
        days = [days_of(Rerun, record, allowed) for record in records]
        mean, margin = fmean(days), 1.96 * stdev(days) / len(days) ** 0.5
        baseline = baseline or mean
        row(allowed.name.title(), f"{mean:.2f} ± {margin:.2f}", f"{mean / baseline:.3f}")


if __name__ == "__main__":
    main(read_games(sys.argv[1], *map(int, sys.argv[2:])))
