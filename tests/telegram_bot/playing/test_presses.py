import pytest

from games.models import MoveEntry
from games.services import play


def test_each_pick_lists_the_team_so_far_and_clear_starts_again(bot):
    party = bot.party().start()
    leader, (first, second, third) = party.leader, party.seated[:3]
    assert party.press(leader, first.name) == f"Team, 1 of 2: {first.name}."
    assert "needs a team of 2, not 1" in party.press(leader, "Propose")
    assert f"{first.name}, {second.name}. Now press “Propose”" in party.press(leader, second.name)
    assert "Press “Clear”" in party.press(leader, third.name)
    party.press(leader, "Clear")
    assert party.press(leader, third.name) == f"Team, 1 of 2: {third.name}."


def test_a_press_that_does_nothing_says_why(bot):
    party = bot.party().start()
    bystander = next(user for user in party.users if user is not party.leader)
    assert "Not your turn" in party.press(bystander, "Propose")
    assert party.press(bot.tg.user("Zed"), "Propose") == "You are not in this game."
    party.propose()
    vote = party.message
    party.vote(False)
    answer = bot.press(next(u for u in party.users if u is not party.leader), vote, "Approve")
    assert (
        answer == f"That vote is over.\nNow: Quest 1: pick a team\nWaiting for {party.leader.name}"
    )


def test_goods_fail_counts_as_success_with_a_private_note(bot):
    party = bot.party().start()
    team = party.propose(party.good)
    party.vote()
    answers = party.press_all((user, "Fail") for user in team)
    assert all("counts as Success" in answer for answer in answers)
    assert "Quest 1 succeeded with no Fails" in party.message.text


def test_a_choice_can_be_changed_until_the_last_is_in(bot):
    party = bot.party().start()
    party.propose()
    party.press(party.users[0], "Reject")
    party.vote()
    assert "Team approved 5–0" in party.message.text


@pytest.mark.parametrize(
    "data",
    [
        "x",
        "vote:{game}:{step}:",
        "vote:{game}:{step}:7",
        "vote:{game}:99:1",
        "vote:999:{step}:1",
        "vote:{game}:{step}:1:1",
        "vote:99999999999999999999:1:1",
        "pick:{game}:{step}:1",
        "card:{game}:{step}:-1",
        "confirm:{game}:{step}:",
        "sheathe:{game}:{step}:",
        "start:{game}:{step}:",
        "leave:{game}:{step}:",
        "pace:{game}:{step}:10",
        "computers:{game}:{step}:3",
        "accept:{game}:{step}:1-x",
        "volunteer:{game}:{step}:1",
        "forget:0:0:1",
        "nothing:{game}:{step}:1",
    ],
)
def test_an_invented_press_is_answered_and_changes_nothing(bot, data):
    party = bot.party().start()
    party.propose()
    before = party.loaded
    press = party.users[0].press_data(party.message, data.format(game=party.game_id, step=2))
    bot.settle()
    assert press.answer.show_alert
    assert (party.loaded.state, party.loaded.setup) == (before.state, before.setup)


def test_everyone_pressing_twice_at_once_resolves_the_vote_once(bot):
    party = bot.party(10).start("5m")
    party.propose()
    answers = party.press_all((user, "Reject") for user in party.users * 2)
    assert sum("That vote is over" in answer for answer in answers) == 10
    assert party.loaded.board.rejections == 1


def test_an_update_delivered_twice_is_applied_once(bot):
    party = bot.party().start()
    party.propose()
    first = party.users[0].press(party.message, "Approve")
    party.press(party.users[0], "Reject")
    bot.tg.repeat_update(first.update_id)
    bot.settle()
    assert party.loaded.state.approvals == ()


@pytest.mark.parametrize(
    "body",
    [
        {"message": {"text": "/newgame"}},
        {"message": 7},
        {"callback_query": {"id": "1"}},
        {"callback_query": []},
        {"something_new": {}},
    ],
)
def test_an_update_that_cannot_be_parsed_holds_up_nothing(bot, body):
    party = bot.party()
    bot.tg.inject_update(body)
    assert "Ann (host)" in party.say(party.users[0], "/newgame").text


def test_update_ids_may_start_again_lower(bot):
    party = bot.party()
    bot.tg.jump_update_ids(10**9)
    party.say(party.users[0], "/newgame")
    bot.tg.jump_update_ids(5)
    assert "You are in" in party.press(party.users[1], "Join")


@pytest.mark.logs_errors
def test_a_press_that_breaks_does_not_take_its_batch_with_it(bot, monkeypatch):
    party = bot.party().start()
    party.propose()
    make_move = play.make_move

    def break_for_seat_one(loaded, move):
        make_move(loaded, move)
        assert move.seat != 1

    monkeypatch.setattr(play, "make_move", break_for_seat_one)
    answers = party.vote()
    assert ["went wrong" in answer for answer in answers] == [False, True, False, False, False]
    assert party.loaded.board.voted == (0, 2, 3, 4)
    assert MoveEntry.objects.filter(move__kind="vote").count() == 4


def test_status_posts_the_step_again_without_restarting_its_clock(bot):
    party = bot.party().start()
    party.reject()
    before, deadline = party.message, party.loaded.game.deadline
    bot.wait(hours=1)
    again = party.say(party.users[2], "/status")
    assert again is not before
    assert (again.text, party.loaded.game.deadline) == (before.text, deadline)


def test_the_vote_that_ends_the_game_is_confirmed_like_any_other(bot):
    party = bot.party(5).start("5m")
    while party.loaded.is_playing:
        party.propose()
        answers = party.press_all((user, "Reject") for user in party.users)
    assert answers[-1] == "You voted Reject."
