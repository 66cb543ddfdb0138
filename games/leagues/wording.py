"""A season's rules and figures in words, for the bot and the pages alike."""

from decimal import Decimal

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.leagues.models import Credit, EntryRule, Season
from games.leagues.scoring.standing import RankBy, Tiebreak
from games.leagues.services.ledger import LedgerLine, LineKind, opening_points
from games.leagues.services.results.which_games_count import WhyNot
from games.models import Game, Status
from games.rules.roles import PLAIN_ROLE, Side
from games.wording.lists import listed
from games.wording.names import left_to_right
from games.wording.roles import deck_text

TIEBREAK_NAMES = {
    Tiebreak.WINS: gettext_lazy("wins"),
    Tiebreak.HEAD_TO_HEAD: gettext_lazy("head to head"),
    Tiebreak.CONDUCT: gettext_lazy("fewest penalties"),
    Tiebreak.OPPONENTS: gettext_lazy("strength of opponents"),
    Tiebreak.AVERAGE: gettext_lazy("average points"),
    Tiebreak.GAMES: gettext_lazy("games played"),
    Tiebreak.RATING: gettext_lazy("rating"),
}


def figure(points: float | Decimal) -> str:
    digits = f"{round(float(points), 2) + 0.0:.2f}".rstrip("0").rstrip(".")
    return left_to_right(digits.replace("-", "−"))


def signed(points: float | Decimal) -> str:
    return left_to_right(f"+{figure(points)}") if points > 0 else figure(points)


def called_off_text(game: Game) -> str:
    return _("Cancelled") if game.status == Status.CANCELLED else _("Abandoned")


def entry_text(season: Season) -> str:
    if season.entry == EntryRule.OPEN:
        return _("Entry is open: play a game and you are in.")
    if season.entry == EntryRule.APPROVAL:
        how = _("Press the Enter button under /league, and an organiser will approve you.")
    else:
        how = _("Press the Enter button under /league to take part.")
    if season.late_entry:
        return how + " " + _("Your games score from then on.")
    return how + " " + _("Entry closes when the season starts.")


def why_not_text(season: Season, reason: str) -> str:
    match WhyNot(reason):
        case WhyNot.VOIDED:
            return _("An organiser voided it.")
        case WhyNot.DATES:
            return _("It is outside the season’s dates.")
        case WhyNot.FRIENDLY:
            return _("Only the tables of a round count.")
        case WhyNot.COMPUTER:
            return _("A computer player is at the table.")
        case WhyNot.EASY_COMPUTER:
            return _("Games with Easy computers do not count.")
        case WhyNot.SIZE:
            return sizes_text(season)
        case WhyNot.DECK:
            return required_deck_text(season)
        case WhyNot.ENTERED:
            return entered_text(season)
        case WhyNot.UNFINISHED:
            return _("It was not played to the end.")
        case WhyNot.COMPUTER_STEPPED_IN:
            return _("A computer player took over a seat.")


def sizes_text(season: Season) -> str:
    sizes = {"least": season.fewest_players, "most": season.most_players}
    if season.fewest_players == season.most_players:
        return _("A table must have %(least)d players.") % sizes
    return _("A table must have %(least)d to %(most)d players.") % sizes


def required_deck_text(season: Season) -> str:
    if season.special_roles is None:
        return _("The deck must be the balanced one.")
    roles = season.special_roles or PLAIN_ROLE.values()
    return _("The deck must be: %(roles)s.") % {"roles": deck_text(roles)}


def entered_text(season: Season) -> str:
    return ngettext(
        "At least %(count)d player at the table must be entered.",
        "At least %(count)d players at the table must be entered.",
        season.fewest_entered,
    ) % {"count": season.fewest_entered}


def counting_lines(season: Season) -> list[str]:
    lines = [
        _("Only the tables of a round count.")
        if season.rounds_only
        else _("Finished games in the league’s groups count."),
        sizes_text(season),
    ]
    if season.deck:
        lines.append(required_deck_text(season))
    if season.entry != EntryRule.OPEN and season.fewest_entered > 1:
        lines.append(entered_text(season))
    if not season.allows_computers:
        lines.append(_("Games with a computer player do not count."))
    else:
        lines.append(why_not_text(season, WhyNot.EASY_COMPUTER))
    return lines


def scoring_lines(season: Season) -> list[str]:
    win, sizes_paying = season.point_rules.win, dict[tuple[int, int], list[str]]()
    for size in range(season.fewest_players, season.most_players + 1):
        sizes_paying.setdefault((win[Side.GOOD][size], win[Side.EVIL][size]), []).append(str(size))
    lines = [
        _("A win at %(sizes)s players: Good +%(good)d, Evil +%(evil)d")
        % {"sizes": listed(sizes), "good": good, "evil": evil}
        for (good, evil), sizes in sizes_paying.items()
    ]
    has_rounds = season.rounds_only or season.rounds.exists()
    extras = [
        (_("Merlin survived"), season.merlin_bonus),
        (_("The assassin hit"), season.assassin_bonus),
        (_("Each missed deadline"), -season.timeout_penalty),
        (_("Walking out"), -season.walk_out_penalty),
        (_("Bye"), season.bye_points * has_rounds),
        (_("No-show"), -season.no_show_penalty * has_rounds),
    ]
    return lines + [f"{what}: {signed(points)}" for what, points in extras if points]


def being_scored_text() -> str:
    return _("The points are being worked out after a change. Look again in a moment.")


def ranking_lines(season: Season) -> list[str]:
    count = season.rank_games
    by = {
        RankBy.TOTAL.value: _("Ranked by total points."),
        RankBy.AVERAGE.value: ngettext(
            "Ranked by average points, after %(count)d game.",
            "Ranked by average points, after %(count)d games.",
            count,
        ),
        RankBy.BEST.value: ngettext(
            "Ranked by each player’s %(count)d best game, less all penalties.",
            "Ranked by each player’s %(count)d best games, less all penalties.",
            count,
        ),
    }
    lines = [by[season.rank_by] % {"count": count}]
    if season.rank_by == RankBy.AVERAGE and opening_points(season, Q()):
        lines.append(_("Opening points are not part of an average."))
    if season.rounds.filter(is_final=True).exclude(published_at=None).exists():
        lines.append(_("Finalists rank above everyone else."))
    if names := list(map(tiebreak_text, season.ranking_rules.tiebreaks)):
        lines.append(_("Tiebreaks, in order: %(tiebreaks)s.") % {"tiebreaks": listed(names)})
    return lines


def tiebreak_text(tiebreak: Tiebreak) -> str:
    return str(TIEBREAK_NAMES[tiebreak])


def line_title(line: LedgerLine) -> str:
    """For a line that is not a game's, like `line_reason`."""
    if line.kind is LineKind.OPENING:
        return _("Opening points")
    return str(line.round) if line.round else _("Points adjusted")


def line_reason(line: LedgerLine) -> str:
    return {LineKind.BYE: _("Bye"), LineKind.NO_SHOW: _("No-show")}.get(line.kind, line.reason)


def credit_text(credit: Credit) -> str:
    """Where a game's points came from."""
    if credit.is_good:
        outcome = _("Won as Good") if credit.won else _("Played Good")
    else:
        outcome = _("Won as Evil") if credit.won else _("Played Evil")
    return " · ".join(
        [
            f"{outcome} {signed(credit.win_points)}" if credit.win_points else outcome,
            *extras_of(credit),
        ]
    )


def extras_of(credit: Credit) -> list[str]:
    """Whatever made a game worth more or less than a plain win or loss."""
    share = _("%(share)d%% of the game") % {"share": round(credit.weight * 100)}
    extras = [
        (_("Merlin survived") if credit.is_good else _("The assassin hit"), credit.bonus),
        (_("Missed deadlines"), -credit.timeout_penalty),
        (_("Walking out"), -credit.walk_out_penalty),
    ]
    named = [f"{what} {signed(points)}" for what, points in extras if points]
    return [share, *named] if credit.weight < 1 else named
