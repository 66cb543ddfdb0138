import gzip
import json
from io import BytesIO
from random import Random

import pytest

from games.records import reading
from games.records.format import Played, Refusal
from tests.support.games.records import FROZEN, changed, lines, read, record

CLEAN = lines(record())


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(CLEAN),
        b"\xef\xbb\xbf" + CLEAN.replace(b"\n", b"\r\n"),
        b"\n  \n" + CLEAN.strip(),
        lines(record(winner=" Good", ending="Assassin missed", id=" night-1 ")),
        lines(changed("seats.0", {"player": "p0 ", "role": "MERLIN"})),
        lines(record(started="2024-03-13 20:00", finished="2024-03-13T21:40:00+01:00")),
        lines(record(assassin="3", named=[1.0])),
    ],
    ids=["gzip", "windows", "blank lines", "case", "spaces", "times", "numbers"],
)
def test_other_spellings_give_the_same_game(content):
    ((got, state, _line),) = read(content)
    assert (got, state) == read(CLEAN)[0][:2]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"My games", "not one whole JSON object"),
        (CLEAN[:80], "not one whole JSON object"),
        (b"[" + CLEAN.strip() + b"]", "Expected `object`, got `array`"),
        (json.dumps(record(id="é"), ensure_ascii=False).encode("cp1252"), "not UTF-8"),
        (lines(record(format=2)), "$.format"),
        (lines(record(lady=True)), "unknown field `lady`"),
        (lines(record(options={"laddy": True})), "unknown field `laddy`"),
        (lines(record(id=" ")), "`id` is empty"),
        (lines(record(id="a\0")), "$.id"),
        (lines(record(started="03/04/2024")), "'03/04/2024' is not a time like"),
        (lines(record(started="0001-01-01T00:00+05:00")), "is not between 1970"),
        (lines(record(**{"\x1b[2J": 1})), "unknown field `?[2J`"),
        (b'{"moves":[{"move":{"x":' + b"[" * 100_000, "nested more deeply"),
        (b" " * 3 * reading.LONGEST_LINE + b"x", "longer than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_is_no_record_is_refused_and_the_next_is_read(line, reason):
    first, refusal, last = read(CLEAN + line.rstrip(b"\n") + b"\n\n" + CLEAN)
    assert reason in refusal.reason
    assert (first.line, refusal.line, last.line) == (1, 2, 4)
    assert isinstance(last, Played)


def test_an_accent_typed_either_way_is_the_same_person():
    games = read(lines(*(changed("seats.0.player", name) for name in ("Zo\xeb", "Zoe\u0308"))))
    assert [game.record.seats[0].player for game in games] == ["Zoë", "Zoë"]


def test_a_gzip_file_cut_short_gives_what_it_has_and_says_so():
    packed = gzip.compress(FROZEN.read_bytes())
    *games, refusal = read(packed[: len(packed) * 3 // 4])
    assert games
    assert all(isinstance(game, Played) for game in games)
    assert "cut short" in refusal.reason


def test_a_small_file_that_unpacks_to_a_huge_one_is_given_up_early():
    bomb = gzip.compress(b"0" * 2**24) * 200
    assert "unpacks to more than 200 times its size" in read(bomb)[-1].reason


@pytest.mark.parametrize("limit", [{"lines": 2}, {"unpacked": 2 * len(CLEAN)}, {"parts": 20}])
def test_reading_stops_at_a_limit(limit):
    *games, refusal = reading.read_records(
        BytesIO(CLEAN * 5), reading.SITE_LIMITS._replace(**limit)
    )
    assert [type(game) for game in games] == [Played, Played]
    assert (refusal.line, refusal.is_last) == (3, True)


def test_no_wrong_value_anywhere_crashes_the_reader():
    def places(part):
        for key in part if isinstance(part, dict) else range(len(part)):
            yield part, key
            if isinstance(part[key], dict | list):
                yield from places(part[key])

    rng, refused = Random(0), 0
    for line in FROZEN.read_bytes().splitlines() * 30:
        game = json.loads(line)
        part, key = rng.choice(list(places(game)))
        part[key] = rng.choice([None, -1, 0, 1, 4, 9, 10**20, True, "", "x", [], [0], [9], {}])
        (outcome,) = read(lines(game))
        refused += isinstance(outcome, Refusal)
    assert refused > 300
