import re
from html import unescape
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.html import strip_tags

from games.replay.pages import replay_response
from games.rules.claims import heard_claims
from games.rules.engine.play import apply
from games.rules.moves import Inspect
from games.rules.roles import Side
from games.rules.view import view
from games.services.actions import claims
from games.services.actions.checks import Seen
from games.simulation.sample_games import simulated_state
from tests.support.games.finished import NAMES, loaded_from, stint
from tests.support.games.rules import claim, new_game, propose, quest, vote
from tests.support.games.stored import dealt_game, play_on


@pytest.fixture
def talked():
    state = claim(new_game(lady=True), 4, "percival")
    state = apply(quest(quest(state)), Inspect(4, 0))
    state = claim(claim(state, 4, check=0, side=Side.EVIL), 4)
    state = claim(propose(state), 4, check=0, side=Side.GOOD)
    return quest(vote(state, approve=()))


def lines(rf, loaded, card, **query):
    """The claims in one card of the page."""
    page = replay_response(rf.get("/", query), loaded).content.decode()
    section = re.search(rf'class="card {card}".*?</section>', page, re.DOTALL)[0]
    found = re.findall(r'(?:<p class="claim">|</b> · )(.*?)</[pa]>', section, re.DOTALL)
    return [unescape(strip_tags(each)).strip() for each in found]


MARKED = [
    "Eve says “I am Percival” False",
    "Eve says “Ann shows as Evil” False",
    "Eve takes back “I am Percival”",
    "Eve now says “Ann shows as Good” True",
]


@pytest.mark.parametrize("card", ["telling", "story", "claims"])
def test_the_replay_marks_each_claim(rf, talked, card):
    assert lines(rf, loaded_from(talked), card) == MARKED


@pytest.mark.parametrize("eyes", ["spectator", "1"])
def test_other_eyes_hear_each_claim_in_its_step_and_learn_the_truth_at_the_end(rf, talked, eyes):
    loaded = loaded_from(talked)
    unmarked = [line.removesuffix(" True").removesuffix(" False") for line in MARKED]
    assert lines(rf, loaded, "telling", view=eyes) == unmarked
    assert lines(rf, loaded, "claims", view=eyes) == MARKED
    page = replay_response(rf.get("/", {"view": eyes, "step": 2}), loaded).content.decode()
    assert re.search(r'class="findings" data-steps="\d+ \d+" hidden', page)
    assert "I am Percival" in re.search(r'data-steps="2 2"><h2>.*?</div>', page, re.DOTALL)[0]


def test_a_claim_keeps_its_maker_s_name_as_text(rf, talked):
    loaded = loaded_from(talked, [*NAMES[:4], "<u>Eve"])
    loaded.stints.append(stint(position=4, name="Zed", from_step=1))
    assert lines(rf, loaded, "claims")[0] == "<u>Eve says “I am Percival” False"


@pytest.mark.django_db
def test_the_admin_sees_whether_a_claim_was_true_only_after_the_end(client):
    loaded = dealt_game()
    seat = loaded.seats[loaded.state.deal.roles.index("merlin")]
    with transaction.atomic():
        claims.claim_role(loaded, seat.player, Seen.now(loaded), "merlin")
        loaded.save()
    client.force_login(User.objects.create_superuser("root"))
    address, line = f"/admin/games/game/{loaded.game.pk}/change/", "says “I am Merlin”</span>"
    assert f"{line}</li>" in client.get(address).text
    play_on(loaded)
    assert re.search(f"{line} <span[^>]*>True<", client.get(address).text)


def test_most_sample_games_have_a_few_claims_true_and_false():
    rng = Random(0)
    games = [heard_claims(view(simulated_state(rng))) for _ in range(60)]
    assert sum(map(bool, games)) > 30
    kinds = {(heard.check is None, heard.is_true) for game in games for heard in game}
    assert len(kinds) == 4
