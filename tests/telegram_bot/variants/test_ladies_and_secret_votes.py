from games.models.setup import Setup
from games.rules.deal import Options
from games.wording.roles import role_name


def at_the_lady(bot, lady):
    party = bot.party().start(setup=Setup(options=Options(lady=lady), turn_seconds=300))
    party.quest()
    party.quest()
    return party, party.seated[party.loaded.board.lady]


def test_the_sire_tells_the_player_picked(bot):
    party, holder = at_the_lady(bot, "sire")
    picked = next(user for user in party.seated if user is not holder)
    assert party.choose(holder, [picked], "Show my side") == (
        f"{holder.name} showed their side to {picked.name}, who now holds the Sire of the Sea."
    )
    assert f"{holder.name} shows as" in picked.chat.last.text
    assert "Everyone sees" in bot.press(picked, picked.chat.last, "shows as Good")


def test_the_lady_of_the_sea_shows_a_role_and_any_evil_one_can_be_announced(bot):
    party, holder = at_the_lady(bot, "sea")
    picked = next(user for user in party.evil if user is not holder)
    role = role_name(party.loaded.state.deal.roles[party.seated.index(picked)])
    assert f"{picked.name} shows as Evil: {role}." in party.choose(holder, [picked], "Inspect")
    bot.press(holder, holder.chat.last, "shows as Morgana")
    bot.wait(20)
    assert f"says “{picked.name} shows as Morgana”" in party.message.text


def test_secret_votes_are_counted_and_only_ones_own_are_in_the_history(bot):
    party = bot.party().start(setup=Setup(options=Options(secret_votes=True)))
    against, *others = party.seated
    party.propose()
    party.press_all([(against, "Reject"), *((user, "Approve") for user in others)])
    bot.wait(60)
    assert "Team approved 4–1" in party.message.text
    assert any("Approved 4–1." in each.text for each in party.group.bot_messages)
    assert not [each for each in party.group.history if "Against" in (each.text or "")]
    assert any("You voted Reject" in each.text for each in against.chat.bot_messages)
    for user, sign in ((against, "👎"), (others[0], "👍")):
        party.press(user, "History")
        bot.wait(5)
        assert f"secret votes, by quest: 1\xa0{sign}" in user.chat.last.text
