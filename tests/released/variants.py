"""The part of the site to freeze that has plot cards and the other variants."""

from pathlib import Path

from django.core.management import call_command

from games.rules.board import Phase
from games.rules.variants.ladies import OtherLady
from games.rules.variants.plots import plot_deck
from tests.released.playing import play

RECORDS = Path(__file__).parents[1] / "games/records/format-1-variants.jsonl"
TURN = 25 * 60


def add_games_with_variants(site):
    call_command("import_games", RECORDS, source="variants")
    site.game("plots played", None, party=site.party("plots played", 9), plot_cards=True)
    site.game("give", Phase.GIVE, presses=1, plot_cards=True)
    site.game("sea", Phase.LADY, lady=OtherLady.SEA, merlin_sees_roles=True)
    site.game("secret votes", Phase.VOTE, presses=3, secret_votes=True)
    _with_first_cards(site, "plot", ["strength", "ambush"], Phase.PLOT)

    party = _with_first_cards(site, "charge", ["charge", "king_returns"], Phase.VOTE)
    holder = party.seated[party.loaded.board.first_voters[0]]
    party.press(holder, "Keep my cards")
    party.press(party.leader, "Approve")


def _with_first_cards(site, name, first, phase):
    rest = list(plot_deck(7))
    for card in first:
        rest.remove(card)
    party = site.party(name, 7).start_with_plots(" ".join(first + rest), TURN)
    site.games[name] = party.game_id
    play(site.bot, [party.game_id], until=phase)
    return party
