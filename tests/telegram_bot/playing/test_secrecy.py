"""Two games with the same public moves and different secrets give the group the same calls."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games.facts.gathering import game_facts
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.ahead.plots import open_ahead
from games.rules.board import Phase
from games.rules.board.hands import exposed_members
from games.rules.claims import public_checks
from games.rules.deal import assassin_candidates
from games.rules.moves import Flip, PlayCard
from games.rules.roles import ROLES, Side
from games.services import clock
from games.services.seating import lobby
from telegram_bot.miniapp.drawing.game.public import settled_parts
from telegram_bot.screens.markup import button
from tests.support.bot.chat import Party
from tests.support.bot.presses import presses_for
from tests.support.games.rules import random_move, random_setup
from tests.support.games.stored import move_at_once


def deal_twins(bot, monkeypatch, public, secret, *, people=None, **variants):
    size = public.randint(5, 10)
    roles, options = random_setup(public, size)
    # These two show themselves in public, as the rules intend.
    roles = tuple(key for key in roles if key not in ("lunatic", "revealer"))
    setup = Setup(roles, replace(options, **variants), 60 if people else public.choice([60, 3600]))
    first = bot.party(people or size, supergroup=True, bot_is_admin=True)
    public.choice(first.users).block()
    group = bot.tg.group("Friends", first.users, supergroup=True, bot_is_admin=True)
    twins = [first, Party(bot, group, first.users)]
    for party in twins:
        monkeypatch.setattr(lobby, "chance", Random(1))
        party.open()
        Game.objects.filter(pk=party.game_id).update(setup=setup.to_stored())
        if people:
            with transaction.atomic():
                loaded = LoadedGame.lock(party.game_id)
                lobby.set_computers(loaded, by=loaded.seats[0].player, count=size - people)
                loaded.save()
        party.press(party.users[0], "Start game")
    loaded = twins[1].loaded
    shuffled = tuple(secret.sample(loaded.state.deal.roles, size))
    duty = tuple(assassin_candidates(shuffled)[:1])
    deal = replace(loaded.state.deal, roles=shuffled, assassin=next(iter(duty), None))
    loaded.set_state(replace(loaded.state, deal=deal, duty_holders=duty))
    loaded.save()
    return twins


def can_fail(party):
    return [party.seated[seat] for seat in able_to_fail(party.loaded.state)]


def step_presses(party, public, secret, fails, flipped):
    """Presses whose public effect depends on `public` alone; the rest is up to `secret`."""
    board, seated = party.loaded.board, party.seated
    name = [f"👤 {user.name}" for user in seated]
    awaited = [seated[seat] for seat in party.loaded.state.awaited]
    is_late = public.random() < 0.15
    presses = [(secret.choice(seated), "My role")]
    if board.phase is Phase.PROPOSE:
        quest = public.choice(board.open_quests)
        team = public.sample(board.seats, board.team_size(quest))
        labels = [f"Quest {quest + 1}"] * (len(board.open_quests) > 1) + [name[s] for s in team]
        if board.options.excalibur:
            labels.append(f"⚔️ {seated[next(s for s in team if s != board.leader)].name}")
        presses += [(awaited[0], label) for label in labels + ["Propose"] * (not is_late)]
    elif board.phase is Phase.VOTE:
        voters = awaited[is_late:]
        finals = ["Approve" if public.random() < 0.75 else "Reject" for _user in voters]
        if board.options.secret_votes and not board.is_first_vote:
            secret.shuffle(finals)
        for user, final in zip(voters, finals, strict=True):
            changes_mind = (user is not awaited[-1] or is_late) and not board.is_first_vote
            presses += [(user, secret.choice(["Approve", "Reject"]))] * changes_mind
            presses.append((user, final))
    elif board.phase is Phase.QUEST:
        saboteurs = secret.sample(can_fail(party), fails)
        loyal = [user for user in awaited if user not in saboteurs]
        secret.shuffle(loyal)
        present = loyal[secret.randint(1, len(loyal)) :] if is_late and loyal else loyal
        presses += [(user, "Fail") for user in saboteurs]
        for user in present:
            presses.append((user, "Fail" if user in party.good else "Success"))
    elif board.phase is Phase.EXCALIBUR and flipped is not None:
        presses += [(awaited[0], name[flipped]), (awaited[0], "Flip card")]
    elif board.phase is Phase.LADY and not is_late:
        confirm = "Show my side" if board.options.lady_in_play.shows_holder else "Inspect"
        presses += [(awaited[0], name[public.choice(board.candidates)]), (awaited[0], confirm)]
    elif board.phase is Phase.ASSASSIN:
        presses += [(secret.choice(seated), secret.choice(name)) for _ in range(20)]
    return presses


def decide_plots(party, public):
    """Some holders keep their cards with their vote, and the others are asked."""
    state, game, message = party.loaded.state, game_facts(party.loaded), party.message
    made = [
        (ask.seat, "keep_plots", "") for ask in open_ahead(state.board) if public.random() < 0.5
    ]
    if state.board.asked and public.random() < 0.9:
        move = random_move(state, public, timeouts=0)
        made += [(move.seat, *press) for press in presses_for(move)]
    for seat, action, value in made:
        party.seated[seat].press_data(message, button("", action, game, value).data)


def make_claims(party, public):
    """The same words in both games, so they are often true in one and false in the other."""
    board, game = party.loaded.board, game_facts(party.loaded)
    seat = public.choice(board.seats)
    said = [(seat, "claim", f"{seat}-{public.choice([*board.deck, ''])}")]
    for check in public_checks(board):
        said.append((check.seat, "announce", f"{check.number}-{public.choice(list(Side))}"))
    for seat, action, value in said:
        if public.random() < 0.25:
            party.seated[seat].press_data(party.message, button("", action, game, value).data)


def group_calls(bot, party):
    """All that the group got but the ending and its picture, less what tells the groups apart."""
    calls = []
    for call in bot.tg.calls:
        is_reveal = call.method == "sendPhoto" or "Play again" in str(call.params)
        # A lookup shows the group nothing, and those made together arrive in any order.
        if call.chat_id == party.group.id and not is_reveal and call.method != "getChatMember":
            text = str({key: call.params[key] for key in call.params if key != "chat_id"})
            text = re.sub(rf"(?<=[a-z]):{party.game_id}:(\d+):", r":game:\1:", text)
            text = re.sub(r"(volunteer|accept)(:game:\d+):\d+", r"\1\2", text)
            calls.append((call.method, call.status, re.sub(r'unix="\d+"', "", text), call.time))
    return calls


EVERY_VARIANT = {"plot_cards": True, "secret_votes": True, "merlin_sees_roles": True}


@pytest.mark.parametrize(
    ("seed", "variants"),
    [
        *((seed, {}) for seed in range(6)),
        *((6, EVERY_VARIANT | {"lady": each}) for each in ("sea", "sire")),
    ],
)
def test_the_group_sees_the_same_whatever_the_secrets(bot, monkeypatch, seed, variants):
    public, secret = Random(seed), Random(-seed - 1)
    twins = deal_twins(bot, monkeypatch, public, secret, **variants)
    assert twins[0].loaded.state.deal.roles != twins[1].loaded.state.deal.roles
    # One was dealt a moment before the other, so what follows a deal must not race the first claim.
    bot.wait(5)
    while (board := twins[0].loaded.board).phase is not Phase.OVER:
        assert twins[1].loaded.board == board
        fails = public.randint(0, min(len(can_fail(party)) for party in twins))
        flipped = None
        if board.phase is Phase.EXCALIBUR:
            failed = [party.loaded.state.cards[-1].failed_by for party in twins]
            alike = [
                seat for seat in board.candidates if (seat in failed[0]) == (seat in failed[1])
            ]
            flipped = public.choice([*alike, None])
        shared = public.random()
        for party in twins:
            make_claims(party, Random(shared + 1))
            decide_plots(party, Random(shared + 2))
            for user, label in step_presses(party, Random(shared), secret, fails, flipped):
                user.press(party.message, label)
        bot.wait(4)
        while twins[0].loaded.step == board.step:
            latest = max(party.loaded.game.deadline for party in twins)
            bot.wait((latest + timedelta(seconds=4) - timezone.now()).total_seconds())
    bot.wait(5)
    first, second = (group_calls(bot, party) for party in twins)
    methods = [call[0] for call in first]
    assert methods.count("editMessageText") > 5
    assert "deleteMessage" in methods
    assert any(" says “" in call[2] for call in first)
    assert ("pinChatMessage" in methods) == twins[0].loaded.setup.is_slow
    assert [call[:3] for call in first] == [call[:3] for call in second]
    assert all(abs(one[3] - other[3]) < 2 for one, other in zip(first, second, strict=True))


def scripted_move(state, public, fails):
    """Its public effect depends on `public` and `fails` alone, whoever plays the Fails."""
    board, seat = state.board, state.awaited[0]
    if board.phase is Phase.QUEST:
        return PlayCard(seat, seat not in able_to_fail(state)[:fails])
    if board.phase is Phase.EXCALIBUR:
        return Flip(seat, None)
    return random_move(state, public, timeouts=0)


def able_to_fail(state):
    """In secret."""
    hidden = (seat for seat in state.board.team if seat not in exposed_members(state.board))
    return [seat for seat in hidden if state.forced_card(seat) is None]


@pytest.mark.parametrize("seed", range(2))
def test_computers_give_the_same_reasons_whatever_their_roles(bot, monkeypatch, seed):
    # The test moves for them: left to themselves, they would play the two deals differently.
    monkeypatch.setattr(clock, "COMPUTER_DELAY", timedelta(days=1))
    public = Random(seed)
    twins = deal_twins(bot, monkeypatch, public, Random(-seed - 1), people=2)
    assert twins[0].loaded.state.deal.roles != twins[1].loaded.state.deal.roles
    bot.wait(5)
    tables = [[], []]
    while (board := twins[0].loaded.board).phase not in (Phase.ASSASSIN, Phase.OVER):
        fails = min(len(able_to_fail(party.loaded.state)) for party in twins)
        shared = public.random()
        for party, table in zip(twins, tables, strict=True):
            with transaction.atomic():
                loaded, rng = LoadedGame.lock(party.game_id), Random(shared)
                table.append(settled_parts(loaded.view(), game_facts(loaded))["news"])
                while loaded.step == board.step:
                    move = scripted_move(loaded.state, rng, fails)
                    if not (board.phase is Phase.VOTE and isinstance(move, PlayCard)):
                        move_at_once(loaded, move)
                loaded.save()
        bot.wait(4)
    bot.wait(20)
    first, second = ([call[:3] for call in group_calls(bot, party)] for party in twins)
    assert {"sendMessage", "editMessageText"} == {call[0] for call in first if "💬" in call[2]}
    assert first == second
    assert any("💬" in news for news in tables[0])
    assert tables[0] == tables[1]


def test_no_button_names_a_role(bot):
    party = bot.party(started=False).start()
    party.quest(fails=1)
    data = [each.callback_data or "" for m in party.group.bot_messages for each in m.buttons]
    assert data
    assert not [each for each in data if any(role in each for role in ROLES)]


def test_a_secret_move_does_not_take_a_seat_off_offer(bot):
    party = bot.party().start()
    team = party.propose()
    party.vote()
    party.say(team[0], "/leave")
    bot.wait(20)
    calls = len([call for call in bot.tg.calls if call.chat_id == party.group.id])
    assert "You played" in party.press(team[0], "Success")
    bot.wait(60)
    assert len([call for call in bot.tg.calls if call.chat_id == party.group.id]) == calls


@pytest.mark.parametrize("plays_ahead", [False, True])
def test_a_private_prompt_that_fails_does_not_tell_the_group_who_has_not_played(bot, plays_ahead):
    party = bot.party().start()
    member = party.propose()[0]
    for label in ["Approve", *["Success"] * plays_ahead]:
        bot.press(member, member.chat.last, label)
    member.delete_account()
    party.vote(absent=[member])
    bot.wait(hours=11)
    assert not [each for each in party.group.bot_messages if "Reminder" in each.text]
