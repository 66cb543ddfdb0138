"""Shorthand for leagues, and for games that end as a test wants."""

from datetime import timedelta

from django.db import transaction
from django.forms import MultiWidget
from django.utils import timezone

from games.leagues.models import Credit, Round, Season
from games.leagues.services.people import entries, organising
from games.leagues.services.people.guests import make_guests
from games.leagues.services.people.typed import Typed
from games.leagues.services.rounds import finals, lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.leagues.services.standings import standings_of
from games.models import Vacancy
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.rules.moves import Assassinate, CastVote, PlayCard, Propose
from games.services.people.players import remember_player
from games.services.seating import lobby, substitutes
from tests.support.games.stored import dealt_game, make_group, make_player, move_at_once


class Club:
    def __init__(self, size=5, name="Knights", **rules):
        self.group = make_group(f"{name} group")
        self.people = [make_player(f"{name} {number}") for number in range(size)]
        season = organising.found_league(name=name, group=self.group, organiser=self.people[0])
        Season.objects.filter(pk=season.pk).update(**rules)
        self.season, self.league = Season.objects.get(pk=season.pk), season.league
        self.user = organising.organiser_account(self.people[0])

    def guest(self, text):
        """Entered, as from a roster."""
        (guest,) = make_guests(self.league, [Typed.read(text)])
        entries.enter_listed(self.season, [guest.pk])
        return guest

    def deal(self, people=None, **how):
        return dealt_game(people or self.people[:10], group=self.group, **how)

    def game(self, people=None, *, hit=False, **how):
        return finish(self.deal(people, **how), hit=hit)

    @property
    def standings(self):
        self.season.refresh_from_db()
        return {standing.player: standing for standing in standings_of(self.season)}

    def points(self, seat):
        standing = self.standings.get(seat.player_id)
        return standing and standing.score

    def round(self, people=None, **settings):
        """A round that everyone has checked in for."""
        closes = timezone.now() + timedelta(days=7)
        round = Round(season=self.season, closes_at=closes, **{"table_size": 5, **settings})
        if round.is_final:
            cut = finals.cut_for(round)
            chosen = [row.player for row in cut.tied[: cut.places]]
            finals.hold_final(round, chosen=chosen, despite=cut.doubts)
            return round
        lifecycle.open_round(round)
        for player in people or self.people:
            lifecycle.check_in(round, player, coming=True)
        return round

    def published(self, people=None, **settings):
        round = self.round(people, **settings)
        lifecycle.draw(round)
        lifecycle.publish(round)
        sweep_rounds()
        return round


def as_shown(client, address):
    """What the page's form holds before anything is typed."""
    values = {"do": "save"}
    for field in client.get(address).context["form"]:
        widget, value = field.field.widget, field.value()
        if isinstance(widget, MultiWidget):
            names = (field.name + suffix for suffix in widget.widgets_names)
            values |= dict(zip(names, widget.decompress(value), strict=True))
        elif value is not None and value is not False:
            shown = value if value is True else widget.format_value(value)
            values[field.name] = "" if shown is None else shown
    return values


def all_credits():
    """Without their own ids, which change when they are written again."""
    columns = [field.attname for field in Credit._meta.fields if not field.primary_key]
    return list(Credit.objects.order_by("result", "pk").values(*columns))


def seat_with(loaded, role):
    return loaded.seats[loaded.state.deal.roles.index(role)]


@transaction.atomic
def quests(loaded, count=3):
    """Quests that succeed. Those who left move too, which does not bring them back."""
    for _ in range(count):
        away = [(seat, seat.vacancy) for seat in loaded.seats if seat.vacancy]
        for seat, _why in away:
            seat.vacancy = ""
        board = loaded.board
        team = tuple(range(board.team_size(board.open_quests[0])))
        move_at_once(loaded, Propose(board.leader, team))
        for seat in board.seats:
            move_at_once(loaded, CastVote(seat, True))
        for seat in team:
            move_at_once(loaded, PlayCard(seat, True))
        for seat, why in away:
            seat.vacancy = why
    loaded.save()


@transaction.atomic
def finish(loaded, *, hit=False):
    quests(loaded, 3 - loaded.board.quests_played)
    assert loaded.board.phase is Phase.ASSASSIN
    target = seat_with(loaded, "merlin" if hit else "servant")
    move_at_once(loaded, Assassinate(loaded.state.assassin, (target.position,)))
    loaded.save()
    return loaded


@transaction.atomic
def replace(loaded, seat, player=None):
    """`seat` walks out, and the player, or else a computer, takes over."""
    substitutes.give_up_seat(loaded, seat, Vacancy.LEFT)
    if player:
        substitutes.volunteer(loaded, seat, player)
    other = next(each for each in loaded.people if each is not seat)
    return substitutes.accept(loaded, seat, by=other.player, volunteer_id=player and player.pk)


@transaction.atomic
def sit_down(round_table, *, without=(), start=True):
    round_table.refresh_from_db()
    loaded = LoadedGame.lock(round_table.game_id)
    for check_in in round_table.check_ins.exclude(player__in=without):
        lobby.join(loaded, check_in.player)
    if start:
        lobby.deal(loaded)
    loaded.save()
    return loaded


def on_telegram(name, username="", telegram_id=None):
    number = telegram_id or make_player().telegram_id
    return remember_player(telegram_id=number, name=name, username=username, language="")
