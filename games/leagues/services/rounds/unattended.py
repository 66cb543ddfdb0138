"""A scheduled round's steps, when no organiser takes them. The caller holds the league's lock."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.leagues.models import Hitch, NewsKind, Round, RoundState
from games.leagues.services.rounds import dates, lifecycle
from games.leagues.services.rounds.seating import TooFewPlayers

# Telegram keeps a press for about this long, so a shorter delay costs nobody anything.
HARMLESS_DELAY = timedelta(seconds=150)
# Time enough to check in, however much more there was to be.
_AMPLE = timedelta(hours=12)


def open_check_in(round: Round) -> None:
    assert round.opens_at
    now = timezone.now()
    is_late = now - round.opens_at > HARMLESS_DELAY
    if dates.will_not_be_played(round):
        _call_off(round, Hitch.SEASON_OVER)
    elif is_late and dates.latest_draw(round) - now < 2 * dates.SHORTEST_CHECK_IN:
        _call_off(round, Hitch.MISSED)
    else:
        if is_late and round.draws_at:
            _put_draw_off(round, round.draws_at - round.opens_at)
        lifecycle.open_check_in(round)


def draw_and_publish(round: Round) -> None:
    """A draw that an organiser has made is published as it is."""
    if dates.will_not_be_played(round):
        _call_off(round, Hitch.SEASON_OVER)
    elif timezone.now() > dates.latest_draw(round):
        _call_off(round, Hitch.MISSED)
    else:
        try:
            if not round.tables.exists():
                lifecycle.draw(round)
        except TooFewPlayers:
            _wait_for_more(round)
        else:
            lifecycle.publish(round)


def give_back_check_in(rounds: QuerySet[Round], since: datetime) -> None:
    """Nobody has been able to check in since then. This needs no lock."""
    for round in rounds.filter(state=RoundState.CHECK_IN, draws_at__gt=since):
        assert round.draws_at
        _put_draw_off(round, round.draws_at - since)


def ask_organisers(round: Round, hitch: Hitch) -> None:
    """They are told once."""
    if Round.objects.filter(pk=round.pk).exclude(hitch=hitch).update(hitch=hitch):
        lifecycle.tell(round, NewsKind.HITCH)


def _wait_for_more(round: Round) -> None:
    has_time = dates.latest_draw(round) - timezone.now() >= 2 * dates.SHORTEST_CHECK_IN
    if round.hitch == Hitch.FEW or not has_time:
        _call_off(round, Hitch.TOO_FEW)
    else:
        _put_draw_off(round, _AMPLE)
        ask_organisers(round, Hitch.FEW)


def _put_draw_off(round: Round, wanted: timedelta) -> None:
    """So that check-in has that long from now, if it leaves as long again before it is too late."""
    now = timezone.now()
    later = now + min(wanted, _AMPLE, (dates.latest_draw(round) - now) / 2)
    if later > now and Round.objects.filter(pk=round.pk, draws_at__lt=later).update(draws_at=later):
        lifecycle.tell(round, NewsKind.CALL)


def _call_off(round: Round, hitch: Hitch) -> None:
    lifecycle.call_off(round, hitch)
    lifecycle.tell(round, NewsKind.HITCH)
