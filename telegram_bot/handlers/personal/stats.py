"""A player's figures and a group's best. A group never learns of games played elsewhere."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.inference.milestones import nearest
from games.models import Group, Player
from games.refused import Refused
from games.stats.careers import Career, best_players
from games.stats.models import SeatSummary
from games.stats.rates import Rate
from games.wording.awards import AWARD_NAMES, collection_text, progress_line
from games.wording.lists import listed
from games.wording.names import distinct_name
from games.wording.roles import SIDE_NAMES, role_name
from telegram_bot.handlers.registry import Where, command
from telegram_bot.handlers.requests import Command
from telegram_bot.screens.markup import bold, escape, name_markup, paragraphs

TOP_PLAYERS = 10
ROLES_SHOWN = 5
PARTNERS_SHOWN = 3
# A newcomer is not yet set a goal.
GAMES_FOR_PROGRESS = 3


@command("stats", gettext_lazy("Your statistics, or theirs if you reply to someone"))
def stats(command: Command) -> None:
    seats = SeatSummary.objects.all()
    if command.is_private:
        player, heading = command.player, _("%(name)s, in all groups")
    else:
        player, heading = _asked_about(command), _("%(name)s, in this group")
        seats = seats.filter(group=command.group)
    command.reply(career_text(Career(player, seats), bold(heading % {"name": _name(player)})))


@command("top", gettext_lazy("This group's best players"), where=Where.GROUP)
def top(command: Command) -> None:
    command.reply(top_text(command.group))


def _asked_about(command: Command) -> Player:
    if user := command.replied_to:
        # Being asked about is no reason to store someone, and a stranger reads the same as
        # someone who plays only in other groups.
        known = Player.objects.filter(telegram_id=user.id).values_list("pk", flat=True).first()
        return Player(pk=known or 0, name=user.full_name, username=user.username or "")
    if command.argument and command.argument.casefold() != "me":
        raise Refused(_("For someone else's statistics, send /stats as a reply to their message."))
    return command.player


def career_text(career: Career, heading: str) -> str:
    apart = _lines({_("Won with computer players: %(rate)s"): career.apart})
    if awards := career.awards_apart:
        # One collection is long enough.
        shown = awards.total() if career.wins else escape(collection_text(awards))
        # Translators: a list of awards, or how many there are.
        apart.append(_("Awards with computer players: %(awards)s") % {"awards": shown})
    if not career.wins:
        return paragraphs([heading, *(apart or [_("No finished games yet.")])], _awards(career))
    roles = sorted(career.wins_by_role.items(), key=lambda item: (-item[1].total, item[0]))
    by_role = [_line(escape(role_name(key)), wins) for key, wins in roles[:ROLES_SHOWN]]
    partners = [_line(_name(player), wins) for player, wins in career.best_partners(PARTNERS_SHOWN)]
    skills = {
        _("Found as Merlin: %(rate)s"): career.found_as_merlin,
        _("Right as the assassin: %(rate)s"): career.hit_as_assassin,
        _("Right votes as Good: %(rate)s"): career.votes,
    }
    sides = career.wins_by_side.items()
    return paragraphs(
        [
            heading,
            *_lines({_("Games won: %(rate)s"): career.wins}),
            *(_line(escape(SIDE_NAMES[side]), wins) for side, wins in sides if wins),
        ],
        _awards(career),
        [bold(_("Wins by role")), *by_role] if by_role else [],
        _lines(skills),
        [bold(_("Best partners")), *partners] if partners else [],
        apart,
    )


def _awards(career: Career) -> list[str]:
    milestones, lines = career.milestones(), []
    if earned := [str(AWARD_NAMES[each.milestone]) for each in milestones if each.earned_in]:
        lines.append("🌟 " + listed(earned))
    if career.awards:
        lines.append("🏅 " + collection_text(career.awards))
    if career.wins.total >= GAMES_FOR_PROGRESS and (progress := nearest(milestones)):
        lines.append(progress_line(progress))
    return [bold(_("Awards")), *map(escape, lines)] if lines else []


def top_text(group: Group) -> str:
    best = best_players(SeatSummary.objects.filter(group=group), TOP_PLAYERS)
    if not best:
        return _("Nobody is ranked here yet. Finished games without computer players count.")
    lines, place = [bold(_("Most wins in this group"))], 0
    for index, (player, wins) in enumerate(best):
        # Equal records share a place.
        place = place if index and wins == best[index - 1].wins else index + 1
        lines.append(_line(f"{place}. {_name(player)}", wins))
    return paragraphs(lines)


def _name(player: Player) -> str:
    return name_markup(distinct_name(player.name, player.username, ()))


def _lines(rates: dict[str, Rate]) -> list[str]:
    return [text % {"rate": _rate(rate)} for text, rate in rates.items() if rate]


def _line(label: str, rate: Rate) -> str:
    return f"{label}: {_rate(rate)}"


def _rate(rate: Rate) -> str:
    counts = {"count": rate.hits, "total": rate.total, "percent": rate.percent}
    return _("%(count)d of %(total)d (%(percent)d%%)") % counts
