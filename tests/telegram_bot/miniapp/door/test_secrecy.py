"""Twin games have the same public moves and different secrets. The table sends both the same.

The readers are a spectator, and a witness: a seat that cannot tell the two deals apart. Each has
every page open. The clock stands still, so an update's moment is the move that it follows.
"""

import json
import secrets
from itertools import product
from random import Random

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import fields, replace

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.board.hands import exposed_members
from games.rules.deal import deal_cards
from games.rules.engine.flow import begin
from games.rules.variants.ladies import OtherLady
from games.rules.view import view
from games.services import clock, play
from games.services.seating import lobby
from telegram_bot.miniapp import limits
from telegram_bot.miniapp.pages import Wish
from telegram_bot.miniapp.taps import POSTS
from tests.support.games.rules import random_setup
from tests.telegram_bot.miniapp.door.twin_taps import (
    claim_tap,
    public_taps,
    secret_taps,
    with_votes_swapped,
)

SWITCHES = [each.name for each in fields(Wish) if each.type is bool]
WISHES = [dict(zip(SWITCHES, on, strict=True)) for on in product((0, 1), repeat=len(SWITCHES))]
# A body for each request but a tap. One that is missing here fails the test until it is added.
BODIES = {
    "mark": lambda game, rng: {
        "game": game,
        "seat": rng.randrange(5),
        "mark": rng.choice(["trusted", "suspect"]),
    },
    "notes": lambda game, rng: {"game": game, "text": str(rng.random()), "instead_of": ""},
}
VARIANTS = [
    {"plot_cards": True, "secret_votes": True},
    {"plot_cards": False, "secret_votes": True, "lady": OtherLady.SIRE},
    {"plot_cards": True, "merlin_sees_roles": True},
    {"plot_cards": False, "secret_votes": False, "lady": OtherLady.SEA},
    {},
    {},
]


class Twin:
    def __init__(self, tables, party, witness, secret):
        self.tables, self.party, self.witness, self.secret = tables, party, witness, secret
        self.seated, onlooker = party.seated, party.bot.tg.user("Zed")
        onlooker.join(party.group)
        self.readers = [onlooker, self.seated[witness]]
        self.answers, self.secrets_stored = [], set()
        self.pages = self.open_pages()

    def open_pages(self):
        wanted = [(self.party.game_id, wish) for wish in WISHES] + [(None, {})]
        return [self.tables.open(user, pk, **wish) for user in self.readers for pk, wish in wanted]

    def as_sent(self, exchanges):
        """Byte for byte, but for the game's id, which is as long as its twin's."""
        pk = b"%d" % self.party.game_id
        return [
            (each.status, each.headers, [chunk.replace(pk, b"ID") for chunk in each.chunks])
            for each in exchanges
        ]

    def ask_afresh(self):
        pages = self.open_pages()
        for page in pages:
            self.tables.leave(page)
        names = [name for name in POSTS if name != "tap"]
        asked = [
            self.post(user, name, BODIES[name](self.party.game_id, Random(0)))
            for user, name in product(self.readers, names)
        ]
        return self.as_sent([*pages, *asked])

    def post(self, user, name, content):
        answer = self.tables.request("POST", f"/table/{name}", user, json.dumps(content).encode())
        assert answer.status == 200
        self.tables.look()
        return answer

    def tap(self, seat, action, value="", *, uncovered=True):
        data = f"{action}:{self.party.game_id}:{self.party.loaded.step}:{value}"
        content = {"id": secrets.token_hex(8), "data": data, "uncovered": uncovered}
        answer = self.post(self.seated[seat], "tap", content)
        if seat == self.witness:
            self.answers.append(answer)
        return answer.json["stored"]

    def change(self, how):
        with transaction.atomic():
            how(loaded := LoadedGame.lock(self.party.game_id))
            loaded.save()
        self.tables.look()

    @property
    def messages(self):
        return sum(len(page.chunks) for page in self.pages)

    def secretly(self, seat, action, value=""):
        before = self.messages
        if self.tap(seat, action, value):
            self.secrets_stored.add(action)
        assert self.messages == before, action

    def make_noise(self):
        """What the others may do without anyone's knowing."""
        rng, before = self.secret, self.messages
        for _ in range(rng.randrange(3)):
            loaded = self.party.loaded
            if taps := [each for each in secret_taps(loaded, rng) if each[0] != self.witness]:
                self.secretly(*rng.choice(taps))
        other = rng.choice([user for user in self.seated if user not in self.readers])
        for name, body in BODIES.items():
            if (
                rng.random() < 0.3
                and self.post(other, name, body(self.party.game_id, rng)).json["stored"]
            ):
                self.secrets_stored.add(name)
        assert self.messages == before

    def undo_noise(self, state):
        before = self.messages
        self.change(lambda loaded: loaded.set_state(replace(state, board=loaded.board)))
        assert self.messages == before

    def can_fail(self):
        state = self.party.loaded.state
        seen = (self.witness, *exposed_members(state.board))
        others = (seat for seat in state.awaited if seat not in seen)
        return [seat for seat in others if state.forced_card(seat) is None]

    def play_others_cards(self, fails):
        saboteurs = self.secret.sample(self.can_fail(), fails)
        others = [seat for seat in self.party.loaded.state.awaited if seat != self.witness]
        for seat in self.secret.sample(others, len(others)):
            loaded = self.party.loaded
            is_last = loaded.state.awaited == (seat,) and not loaded.is_unhurried
            success = loaded.state.forced_card(seat) is None and seat not in saboteurs
            (self.tap if is_last else self.secretly)(seat, "card", int(success))


def deal_twins(bot, tables, monkeypatch, public, secret, variants, *, is_slow):
    monkeypatch.setattr(limits, "STREAMS_EACH", 100)
    # Ids that nothing else on a page looks like.
    Game.objects.create(pk=987_650, status="closed")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Game]):
            cursor.execute(statement)
    size = public.randint(5, 10)
    roles, options = random_setup(public, size)
    options = replace(options, **variants)
    # These two show themselves in public, as the rules intend.
    roles = tuple(key for key in roles if key not in ("lunatic", "revealer"))
    parties = [bot.party(size, supergroup=True, bot_is_admin=True) for _ in range(2)]
    for party in parties:
        monkeypatch.setattr(lobby, "chance", Random(1))
        party.start(setup=Setup(roles, options, 3600 if is_slow else 60))
    first, witness = parties[0].loaded.state, public.randrange(size)
    second = first
    while second.deal.roles == first.deal.roles or view(second, witness) != view(first, witness):
        other = deal_cards(first.board.deck, options, secret)
        second = begin(replace(first.deal, roles=other.roles, assassin=other.assassin), options)
    for party, state in zip(parties, (first, second), strict=True):
        loaded = party.loaded
        loaded.set_state(state)
        loaded.stop_clock(timezone.now())
        loaded.save()
    return [Twin(tables, party, witness, secret) for party in parties]


def play_quest(twins, rng):
    """In a slow game the witness plays when one quest is complete, and the other far from it."""
    one, other = twins
    fails = rng.randint(0, min(len(twin.can_fail()) for twin in twins))
    is_slow, is_awaited = (
        one.party.loaded.is_unhurried,
        one.witness in one.party.loaded.state.awaited,
    )
    step = one.party.loaded.step
    if is_slow:
        one.play_others_cards(fails)
    for twin in twins:
        if is_awaited:
            twin.tap(twin.witness, "card", 1)
    if is_slow:
        assert one.party.loaded.is_closing
        assert one.ask_afresh() == other.ask_afresh()
    elif one.party.loaded.step == step:
        one.play_others_cards(fails)
    if other.party.loaded.step == step:
        other.play_others_cards(fails)


@pytest.mark.parametrize(("seed", "variants"), list(enumerate(VARIANTS)))
def test_the_table_sends_the_same_whatever_the_secrets(bot, tables, monkeypatch, seed, variants):
    public, secret = Random(seed), Random(-seed - 1)
    twins = one, other = deal_twins(
        bot, tables, monkeypatch, public, secret, variants, is_slow=seed % 3 > 0
    )

    def compare():
        assert one.party.loaded.board.ending == other.party.loaded.board.ending
        if one.party.loaded.is_playing:
            assert one.party.loaded.board == other.party.loaded.board
            assert one.as_sent(one.pages + one.answers) == other.as_sent(
                other.pages + other.answers
            )

    def both(how):
        for twin in twins:
            how(twin)
        compare()

    while (loaded := one.party.loaded).is_playing:
        board, states = loaded.board, [twin.party.loaded.state for twin in twins]
        if loaded.game.clock_started_at is None:
            both(lambda twin: twin.change(lambda game: clock.start(game, timezone.now())))
        both(Twin.make_noise)
        if public.random() < 0.2:
            both(lambda twin, tap=claim_tap(board, public): twin.tap(*tap))  # noqa: B008
        if public.random() < 0.1 or board.phase is Phase.ASSASSIN:
            assert one.ask_afresh() == other.ask_afresh()
        if board.phase is Phase.ASSASSIN:
            break
        for twin, state in zip(twins, states, strict=True):
            twin.undo_noise(state)
        if loaded.is_closing:
            both(lambda twin: twin.change(play.close_step))
        elif board.phase is Phase.QUEST:
            play_quest(twins, public)
            compare()
        elif public.random() < 0.95 and (taps := public_taps(twins, public)):
            for tap, its_twin in zip(
                taps, with_votes_swapped(taps, board, one.witness), strict=True
            ):
                is_open = public.random() < 0.5
                one.tap(*tap, uncovered=is_open)
                other.tap(*its_twin, uncovered=is_open)
                compare()
        else:
            both(lambda twin: twin.change(play.time_out))
    assert {"card", *BODIES} < one.secrets_stored | other.secrets_stored
    assert len(one.pages[0].chunks) > 10
    assert [page.refusal for page in one.pages] == [None] * len(one.pages)
