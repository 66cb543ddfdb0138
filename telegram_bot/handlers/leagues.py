"""Starting a league, entering it, checking in, and the organiser's way to the admin."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.access.accounts import account_of
from games.access.adminships import confirming
from games.leagues.models import EntryState, League, Round, Season, Venue
from games.leagues.services.in_person import sending_in
from games.leagues.services.people import entries, organising
from games.leagues.services.people.merging.carrying import note_who_checked_in
from games.leagues.services.presence.arrivals import arrive
from games.leagues.services.rounds import lifecycle
from games.leagues.services.standings import leagues_of
from games.refused import Refused
from games.services.actions.checks import unknown_button
from games.wording.buttons import quoted
from telegram_bot.client import identity
from telegram_bot.handlers.registry import Where, command, linked_id, on_press, on_start_link
from telegram_bot.handlers.requests import Answer, Command, Press
from telegram_bot.models import Priority
from telegram_bot.outbox.messages.leagues.results import ResultLink
from telegram_bot.outbox.messages.leagues.rounds import CheckInCount
from telegram_bot.outbox.messages.leagues.seasons import OrganiserLink
from telegram_bot.outbox.queuing import QUIET, REPLY_LIFETIME, queue
from telegram_bot.screens.leagues.results import offer_screen
from telegram_bot.screens.leagues.seasons import (
    league_screen,
    own_standings_screen,
    standings_screen,
    title_markup,
)
from telegram_bot.screens.markup import Screen, bold, paragraphs

RESULT_LINKS = 3

_CAN_PLAY = {
    "league_in": Venue.MIXED,
    "league_in_person": Venue.IN_PERSON,
    "league_online": Venue.ONLINE,
}


@command("league", gettext_lazy("The league’s rules, or start one"), where=Where.GROUP)
def league(command: Command) -> None:
    verb, *rest = command.argument.split(maxsplit=1) or [""]
    match verb.casefold(), "".join(rest):
        case "new" | "create", name:
            _require_admin(command)
            season = organising.found_league(
                name=name, group=command.group, organiser=command.player
            )
            _reply_with_rules(command, season, _("The league is on, and you are its organiser."))
        case "join", code if code:
            _require_admin(command)
            organising.add_group(code=code, group=command.group)
            _reply_with_rules(command, _season(command), _("This group has joined the league."))
        case "removegroup", _rest:
            _require_admin(command)
            organising.remove_group(left := _league(command), command.group, by=command.player)
            text = _("This group has left %(league)s. Its results so far stay there.")
            command.reply(text % {"league": bold(title_markup(left))})
        case "" | "join" | "enter" | "leave" | "withdraw" | "rules", _rest:
            command.reply(league_screen(_season(command)))
        case _:
            raise Refused(
                _(
                    "/league shows the rules. A group admin can send /league new NAME, "
                    "/league join CODE or /league removegroup."
                )
            )


@command("standings", gettext_lazy("The league table"))
def standings(command: Command) -> None:
    if not command.is_private:
        season, asker = _season(command), command.player_if_known
        command.reply(standings_screen(season, asker and arrive(season.league, asker)))
    elif leagues := leagues_of(command.player):
        command.reply(own_standings_screen(_season_of(leagues[0]), command.player, leagues))
    else:
        raise Refused(_("You are in no league yet. In a group that has one, send /league."))


@on_press("standings", most=10)
def other_standings(press: Press) -> str:
    leagues = leagues_of(press.player) if press.is_private else []
    if (chosen := next((each for each in leagues if each.pk == press.number), None)) is None:
        raise unknown_button()
    press.replace_message(own_standings_screen(_season_of(chosen), press.player, leagues))
    return ""


@command("organise", gettext_lazy("Log in to run your league"), where=Where.PRIVATE)
@command("organize", where=Where.PRIVATE)
def organise(command: Command) -> None:
    organising.organiser_account(command.player)
    confirming.ask_about(account_of(command.player))
    queue([OrganiserLink().to(command.chat.id, Priority.REPLY, lifetime=REPLY_LIFETIME)])


@command("result", gettext_lazy("Send in a league game played in person"), menu=Where.PRIVATE)
def result(command: Command) -> None:
    if command.is_private:
        _give_result_links(command, sending_in.seasons_of(command.player))
    else:
        command.reply(offer_screen(_season(command)))


@on_press("league_result")
def ask_for_result_link(press: Press) -> Answer:
    season = _pressed_season(press)
    # Whatever stands in their way is said here, before they leave the group.
    sending_in.link_for(season, press.player)
    text = _("Send /result to me in private: @%(bot)s") % {"bot": identity.username}
    return Answer(text, alert=True, url=identity.start_link(f"result-{season.pk}"))


@on_start_link("result")
def follow_result_link(command: Command, value: str) -> None:
    seasons = sending_in.seasons_of(command.player)
    _give_result_links(command, [season for season in seasons if season.pk == linked_id(value)])


def _give_result_links(command: Command, seasons: list[Season]) -> None:
    if not seasons:
        raise sending_in.not_own_player()
    links = (ResultLink(season.pk) for season in seasons[:RESULT_LINKS])
    queue(link.to(command.chat.id, Priority.REPLY, lifetime=REPLY_LIFETIME) for link in links)


@on_press("league_enter")
def enter(press: Press) -> Answer | str:
    season = _pressed_season(press)
    if entries.enter(season, arrive(season.league, press.player)) == EntryState.PENDING:
        return Answer(_("Your entry is waiting for an organiser’s approval."), alert=True)
    return _("You are entered.")


@on_press("league_withdraw")
def withdraw(press: Press) -> Answer:
    season = _pressed_season(press)
    entries.withdraw(season, arrive(season.league, press.player))
    text = _("You have withdrawn. Games already dealt still count. Press %(button)s to come back.")
    return Answer(text % {"button": quoted("Enter")}, alert=True)


@on_press(*_CAN_PLAY, "league_out")
def check_in(press: Press) -> Answer | str:
    ours = Round.objects.filter(season__league__memberships__group=press.group)
    if (round := ours.filter(pk=press.number).first()) is None:
        raise unknown_button()
    coming = press.action in _CAN_PLAY
    player = arrive(round.season.league, press.player)
    lifecycle.check_in(round, player, coming=coming, venue=_CAN_PLAY.get(press.action, Venue.MIXED))
    note_who_checked_in(round, press.player, player)
    soon = timezone.now() + QUIET
    queue([CheckInCount(round.pk).to(press.chat.id, Priority.SPARE, due_at=soon)])
    if not coming:
        return _("You are not playing in this round.")
    if not round.check_ins.filter(player=player).exists():
        text = _("An organiser must approve your entry first. Check in again once they have.")
        return Answer(text, alert=True)
    if press.player.reachable:
        return _("You are checked in.")
    text = _("You are checked in. Send me /start in private, and I will tell you your table.")
    return Answer(text, alert=True)


def _require_admin(command: Command) -> None:
    if not command.is_admin:
        raise Refused(_("Only a group admin can do that."))


def _league(command: Command) -> League:
    if (found := organising.league_of(command.group)) is None:
        raise Refused(
            _("This group has no league. A group admin can start one: /league new Friday Knights")
        )
    return found


def _season(command: Command) -> Season:
    return _season_of(_league(command))


def _season_of(league: League) -> Season:
    if (season := organising.current_season(league)) is None:
        raise Refused(_("The league has no season yet."))
    return season


def _pressed_season(press: Press) -> Season:
    """A button's data can be forged, so it counts only in one of that league's own groups."""
    ours = Season.objects.filter(league__memberships__group=press.group)
    if (season := ours.filter(pk=press.number).first()) is None:
        raise unknown_button()
    return season


def _reply_with_rules(command: Command, season: Season, news: str) -> None:
    rules = league_screen(season)
    command.reply(Screen(paragraphs([news], [rules.text]), rules.rows))
