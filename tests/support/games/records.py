"""Records as people write them, and files of them."""

import json
from io import BytesIO
from pathlib import Path

from games.models import Game
from games.records.exporting import export_games
from games.records.importing import import_games
from games.records.reading import read_records

FROZEN = Path(__file__).parents[2] / "games/records/format-1.jsonl"
ROLES = ("merlin", "percival", "servant", "assassin", "morgana")
EVERYONE = [0, 1, 2, 3, 4]


def proposal(leader, team, approved_by=EVERYONE, **extras):
    return {"leader": leader, "team": team, "approved_by": list(approved_by), **extras}


def record(**changes):
    """Five players. Quest 2 fails, and the assassin then names Percival."""
    return {
        "format": 1,
        "id": "night-1",
        "started": "2024-03-13T20:00:00Z",
        "finished": "2024-03-13T20:40:00Z",
        "seats": [{"player": f"p{seat}", "role": role} for seat, role in enumerate(ROLES)],
        "assassin": 3,
        "quests": [
            {"proposals": [proposal(0, [0, 3], [0, 3]), proposal(1, [0, 1])], "failed_by": []},
            {"proposals": [proposal(2, [1, 2, 4])], "failed_by": [4]},
            {"proposals": [proposal(3, [0, 1])], "failed_by": []},
            {"proposals": [proposal(4, [0, 1, 2])], "failed_by": []},
        ],
        "named": [1],
        "winner": "good",
        "ending": "assassin_missed",
        **changes,
    }


def changed(path, value, **changes):
    """The sample with one value set, as in changed("quests.0.failed_by", [1])."""
    part = whole = record(**changes)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    return whole


def lines(*records):
    return b"".join(json.dumps(each).encode() + b"\n" for each in records)


def read(content):
    return list(read_records(BytesIO(content)))


def imported(content, source=""):
    """How many were stored and how many known, and the refusals."""
    reports = list(import_games(BytesIO(content), source=source))
    refusals = [refusal for report in reports for refusal in report.refusals]
    return reports[-1].stored, reports[-1].known, refusals


def exported():
    return b"".join(line for batch in export_games(Game.objects.all()) for line in batch)
