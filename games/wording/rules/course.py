"""How a game goes, from the size of its teams to who wins."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.rules.deal import QUESTS, fails_needed
from games.wording.lists import either, listed
from games.wording.roles import role_name
from games.wording.rules.game import GameRules
from games.wording.variants.ladies import lady_name


def sides_rule(rules: GameRules) -> str:
    if rules.size is None:
        return _("5 to 10 play, and 2 to 4 of them are secretly Evil.")
    counts = {"evil": rules.rulebook.evil_seats[rules.size], "size": rules.size}
    return _("%(evil)d of the %(size)d players are Evil.") % counts


def teams_rule(rules: GameRules) -> str:
    if rules.size is None:
        return _("There are five quests, for teams of 2 to 5.")
    sizes = listed(map(str, rules.rulebook.team_sizes[rules.size]))
    return _("Teams for the five quests: %(sizes)s.") % {"sizes": sizes}


def fails_rule(rules: GameRules) -> str:
    if rules.size is None:
        return _("One Fail sinks a quest. With seven or more players, quest 4 takes two.")
    sturdy = [
        str(quest + 1)
        for quest in range(QUESTS)
        if fails_needed(rules.size, quest, rules.options, rules.rulebook) > 1
    ]
    if not sturdy:
        return _("One Fail sinks a quest.")
    return _("One Fail sinks a quest, but it takes two on quest %(quests)s.") % {
        "quests": either(sturdy)
    }


def leader_rule(rules: GameRules) -> str:
    if rules.options.random_leader:
        return _("The next leader is drawn at random, never the same player twice running.")
    return _("After every proposal, the next player leads.")


def secret_votes_rule(rules: GameRules) -> str:
    secret = _("Until the game ends, only the count of each vote is shown.")
    return secret if rules.options.secret_votes else ""


def fifth_team_rule(rules: GameRules) -> str:
    """Empty where it is voted on, since `winning_rules` then tells of it."""
    unvoted = _("After four rejections, the fifth team goes without a vote.")
    return unvoted if rules.options.fifth_unvoted else ""


def winning_rules(rules: GameRules) -> Iterator[str]:
    if rules.options.fifth_unvoted:
        yield _("Evil wins when three quests fail.")
    else:
        yield _("Evil wins when three quests fail, or when five teams in a row are rejected.")
    if not rules.hunted:
        yield _("Good wins when three quests succeed.")
        return
    yield _(
        "When three quests succeed, Evil confers, and the assassin makes one attempt to name "
        "%(roles)s. If that is right, Evil wins. If not, Good wins."
    ) % {"roles": hunted_text(rules)}


def hunted_text(rules: GameRules) -> str:
    both = _("both players whose card is %(role)s")
    return either(
        [
            role_name(key) if count == 1 else both % {"role": role_name(key)}
            for key, count in rules.hunted.items()
        ]
    )


def timeouts_rule(rules: GameRules) -> str:
    options = rules.options
    unvoted, forced = options.fifth_unvoted, any(role.must_fail for role in rules.roles)
    unused = _("%(name)s goes unused")
    outcomes = [
        _("a leader is skipped"),
        _("a voter abstains") if unvoted else _("a voter abstains (or approves a fifth team)"),
        _("a card is a Success (or Fail, if it must be)") if forced else _("a card is a Success"),
        unused % {"name": _("Excalibur")} if options.excalibur else "",
        unused % {"name": lady_name(options)} if options.lady else "",
        # Translators: one of the outcomes in "When time runs out, %(outcomes)s."
        _("a plot card is kept (or discarded, if it cannot wait)") if options.plot_cards else "",
        _("the assassin's duty passes on") if rules.hunted else "",
    ]
    return _("When time runs out, %(outcomes)s.") % {"outcomes": listed(filter(None, outcomes))}
