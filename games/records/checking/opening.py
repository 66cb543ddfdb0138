"""The deal that a record states, or that follows from it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import asdict

from games.records.checking.complaints import BadRecord, require
from games.records.format import Record
from games.records.format.course import PlayedPlots
from games.rules.deal import LANCELOT_CARDS, RULEBOOKS, Deal, Options, build_deck
from games.rules.engine import flow
from games.rules.state import State
from games.rules.variants.plots import Effect, plot_deck

_LANCELOT_DRAWS = 3


class _Lead(NamedTuple):
    """Whom the lead came to, if the record tells, and who had it after any plot card."""

    came_to: int | None
    leader: int


def opening_of(record: Record) -> State:
    roles = tuple(seat.role for seat in record.seats)
    version = record.rules_version
    require(version in RULEBOOKS, f"This release does not know `rules_version` {version}.")
    rulebook = RULEBOOKS[version]
    size = len(build_deck(len(roles), roles, rulebook))
    options = Options(**asdict(record.options)) if record.options else Options()
    plots = _plot_cards(record, options, size)
    leads = list(_leads(record))
    first = record.first_leader
    if first is None:
        require(leads, "There is no proposal.")
        first = _came_to(leads[0], "before the first proposal")

    draws = record.leader_draws
    require(options.random_leader or not draws, "`leader_draws` needs the option random_leader.")
    if options.random_leader and not draws:
        draws = tuple(
            (_came_to(after, "with random leaders") - before.leader) % size
            for before, after in pairwise(leads)
        )
    require(all(0 < draw < size for draw in draws), "The lead must move to another seat.")

    cards = record.lancelot_cards
    if any(rulebook.roles[key].swaps_sides for key in roles):
        possible = len(cards) <= _LANCELOT_DRAWS and sum(cards) <= sum(LANCELOT_CARDS)
        require(possible, "`lancelot_cards` has at most three cards, at most two of them true.")
        cards += (False,) * (_LANCELOT_DRAWS - len(cards))
    else:
        require(not cards, "`lancelot_cards` needs the Lancelots.")
    return flow.begin(Deal(roles, record.assassin, first, draws, cards, plots), options, version)


def _leads(record: Record) -> Iterator[_Lead]:
    for each in record.proposals:
        yield from _leads_between_votes([*each.passed_by, each.leader], each.plots_played)
    yield from _leads_between_votes(list(record.passed_by), record.plots_played)


def _leads_between_votes(leaders: list[int], played: PlayedPlots) -> list[_Lead]:
    leads = [_Lead(leader, leader) for leader in leaders]
    takers = (each for each in played if each.effect is Effect.TAKE_LEAD and not each.timed_out)
    if taker := next(takers, None):
        # A holder is asked as soon as another seat leads: at once, or after their own turn.
        at = int(leaders[:2] == [taker.holder] * 2)
        if leaders[at : at + 1] in ([], [taker.holder]):
            leads[at : at + 1] = [_Lead(taker.instead_of, taker.holder)]
    return leads


def _came_to(lead: _Lead, when: str) -> int:
    if lead.came_to is None:
        raise BadRecord(f"Seat {lead.leader} takes the lead {when}, which needs `instead_of`.")
    return lead.came_to


def _plot_cards(record: Record, options: Options, size: int) -> tuple[str, ...]:
    cards = (*(each.card for each in record.all_plots_drawn), *record.plots_undrawn)
    is_stated = cards or record.all_plots_played
    require(options.plot_cards or not is_stated, "Plot cards need the option plot_cards.")
    deck = Counter(plot_deck(size))
    for card, count in Counter(cards).items():
        copies = f"The plot deck for {size} players has {deck[card] or 'no'} {card}"
        require(count <= deck[card], f"{copies}, but the record has {count}.")
    return cards
