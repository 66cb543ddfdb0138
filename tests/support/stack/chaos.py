"""Many games at once on the compose file's processes, while everything that can fail does."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from random import Random

from games.rules.moves import TimeOut
from telegram_standin import Limits, StandIn
from tests.support.stack import audit, database
from tests.support.stack.compose import LASTING, Compose, settings_for, webhook_on
from tests.support.stack.players import Party, take_turns
from tests.support.stack.processes import free_port

DISASTERS = (
    *(f"kill -9 {name}" for name in (*LASTING, "second bot")),
    "crash PostgreSQL",
    "wipe Redis",
    "kill -9 Redis",
)
CALL_FAULTS = (429, 500, 502, "drop")


@dataclass(frozen=True)
class Plan:
    games: int = 100
    seed: int = 0
    webhook: bool = False
    limits: Limits | None = field(default_factory=Limits)
    turn_seconds: int = 30
    seconds_between_disasters: float = 4
    # Rounds of every disaster; None to go on until the last game ends.
    rounds: int | None = None
    patience: float = 1500


@dataclass
class Outcome:
    figures: dict[str, int]
    broken: list[str]
    log: str


def run(plan: Plan, folder: Path) -> Outcome:
    dice = Random(plan.seed)
    with StandIn(limits=plan.limits, latency=0.05) as telegram:
        settings = settings_for(telegram) | (webhook_on(free_port()) if plan.webhook else {})
        with Compose(folder, settings) as stack:
            stack.up()
            stack.running["second bot"] = stack.start("bot")
            faults = [
                telegram.fail(kind, probability=0.01, seed=dice.randrange(2**32))
                for kind in CALL_FAULTS
            ]
            parties = [
                Party(
                    telegram,
                    dice.randint(5, 10),
                    seed=dice.randrange(2**32),
                    turn=plan.turn_seconds,
                    misses=int(number % 3 == 0),
                )
                for number in range(plan.games)
            ]
            began = time.monotonic()
            struck = _play(plan, stack, telegram, parties)
            figures = {"Seconds": round(time.monotonic() - began)}
            figures |= _figures(parties, stack.database_url) | dict(sorted(struck.items()))
            figures |= {f"Injected {fault.kind}": fault.hits for fault in faults}
            floods = sum(call.status == 429 for call in telegram.calls)
            figures["Other 429s"] = floods - figures["Injected 429"]
            processes = [*stack.running.values(), stack.postgres.process]
            log = "".join(process.output for process in processes)
            figures["Deadlocks"] = stack.postgres.process.output.count("deadlock det")
            broken = audit.broken_promises(parties, stack.database_url)
            broken += [f"Logged: {line}" for line in audit.secrets_in(log, telegram.token)]
            return Outcome(figures, broken, log)


def _play(plan: Plan, stack: Compose, telegram: StandIn, parties: list[Party]) -> Counter[str]:
    dice, disasters = Random(plan.seed), _disasters(plan)
    struck: Counter[str] = Counter()
    playing, give_up, strike_at = parties, time.monotonic() + plan.patience, 0.0
    disaster = next(disasters, None)
    while time.monotonic() < give_up and (playing or not struck.keys() >= set(DISASTERS)):
        take_turns(playing, stack.database_url)
        for party in dice.sample(playing, min(len(playing), 2)):
            if party.pressed and dice.random() < 0.3:
                telegram.repeat_update(dice.choice(party.pressed[-12:]).press.update_id)
                struck["Repeated updates"] += 1
        # As Docker would: a process that starts while PostgreSQL is away exits.
        for process in stack.running.values():
            if not process.is_running:
                process.start()
        if disaster and time.monotonic() > strike_at and _strike(disaster, stack):
            struck[disaster] += 1
            disaster = next(disasters, None)
            strike_at = time.monotonic() + plan.seconds_between_disasters
        playing = [party for party in playing if not party.is_over]
        time.sleep(0.2)
    return struck


def _disasters(plan: Plan) -> Iterator[str]:
    dice = Random(plan.seed)
    for _ in islice(count(), plan.rounds):
        yield from dice.sample(DISASTERS, len(DISASTERS))


def _strike(disaster: str, stack: Compose) -> bool:
    """Returns False to wait for a process that is still starting: its death would prove little."""
    name = disaster.removeprefix("kill -9 ")
    if disaster == "crash PostgreSQL":
        stack.postgres.crash_and_restart()
    elif disaster == "wipe Redis":
        stack.redis.wipe()
    elif name == "Redis":
        stack.redis.crash_and_restart()
    elif name in ("worker", "beat") or stack.running[name].answers():
        stack.running[name].stop()
    else:
        return False
    return True


def _figures(parties: list[Party], database_url: str) -> dict[str, int]:
    pressed = [each.press for party in parties for each in party.pressed]
    entries = [entry for game in database.moves(database_url).values() for entry in game]
    timeouts = sum(isinstance(entry.move, TimeOut) for entry in entries)
    return {
        "Games": len(parties),
        "Games ended": sum(party.is_over for party in parties),
        "Moves pressed": len(pressed),
        "Moves answered": sum(press.answer is not None for press in pressed),
        "Moves stored": len(entries) - timeouts,
        "Timeouts": timeouts,
        "Messages sent twice": sum(map(audit.repeated_messages, parties)),
    }
