"""Eight scheduled rounds and a final for thirty, a third in person, from a phone and the chat."""

from random import Random

import pytest

from games.jobs.running import run_jobs
from games.leagues.services.rounds import lifecycle
from tests.telegram_bot.leagues.eight_weeks.league import (
    DAY,
    EVERYONE,
    FIRST,
    GUESTS,
    HOUR,
    OPENING,
    League,
    plain,
    starts,
)
from tests.telegram_bot.leagues.eight_weeks.phone import WIDTH, Phone
from tests.telegram_bot.leagues.eight_weeks.sums import BYE, MISSED_DEADLINE, NO_SHOW, Played


@pytest.fixture
def page_options():
    return {"viewport": {"width": WIDTH, "height": 740}, "has_touch": True}


def test_the_standings_match_the_organisers_own_sums(bot, page, live_server, settings, monkeypatch):
    settings.PUBLIC_URL = live_server.url
    monkeypatch.setattr(lifecycle, "chance", Random(0))
    league = League(bot, Phone(page))
    found(league)
    for week in (
        online_by_presses,
        at_the_pub,
        online_with_a_no_show,
        online_with_a_void_game,
        at_the_pub_from_a_sheet,
        mixed_as_a_guest_turns_up,
        online_with_a_bye_and_a_stand_in,
        online_with_a_table_that_never_starts,
    ):
        week(league, league.phone)
        league.compare()
    finalists = final(league, league.phone)

    league.phone.tap("Overview", "The final is over. Close the season to announce the winners.")
    league.phone.tap("Close and announce the winners")
    bot.settle()
    shown = league.compare(finalists)
    assert list(league.phone.download().items()) == list(shown.items())
    for medal, (name, (points, *_games)) in zip("🥇🥈🥉", shown.items(), strict=False):
        assert f"{medal} {name} {points:g}" in plain(league.group.last)
    for name in league.users:
        assert league.own_row(name) == (list(shown).index(name) + 1, league.sums.row(name))


def found(league):
    phone = league.phone
    league.bot.say(league.organiser, league.group, "/league new Thursday Knights")
    league.log_in()
    phone.tap("League settings")
    phone.choose("Time zone", "Europe/London")
    phone.tap("Save", "Season 1", "Players")
    phone.upload("File of people", "\n".join(["Name;Telegram", *map(league.listed, EVERYONE)]))
    phone.tap("Preview the import", "Enter 30 people")
    rows = (f"{league.listed(name)};{points}".replace(".", ",") for name, points in OPENING.items())
    phone.upload("File of points", "\n".join(["Name;Telegram;Points", *rows]))
    phone.tap("Preview the points", "Set the points of 30 people")
    phone.tap("Overview", "Schedule rounds")
    phone.fill("The first starts", f"{FIRST:%Y-%m-%dT%H:%M}")
    phone.fill("Place", "The Crown")
    phone.tap("Show the rounds")
    for round, venue in {2: "In person", 5: "In person", 6: "Online or in person"}.items():
        phone.choose(f"Round {round} ·", venue)
    phone.tap("Schedule 8 rounds")
    phone.says("Rounds scheduled: 8.")


def online_by_presses(league, phone):
    league.check_in(1)
    parties = league.wait_for_draw(1)
    assert [len(party.users) for party in parties] == [7, 7, 6, 6]
    for party, good_wins in zip(parties, (True, False, False, True), strict=True):
        league.sums.add(league.deal(party, good_wins=good_wins))
        if party is parties[-1]:
            league.sums.give(MISSED_DEADLINE, league.names([party.leader]))
            party.time_out()
        party.play_out(good_wins=good_wins)


def at_the_pub(league, phone):
    league.check_in(2, notice=HOUR, guests=GUESTS)
    assert not league.wait_for_draw(2, notice=HOUR)
    tables = [phone.names_at(number) for number in (1, 2, 3, 4)]
    phone.tap("Seating sheet", within=phone.page)
    phone.page.go_back()
    league.wait_until(starts(2) + 3 * HOUR)
    absent = tables[1].pop()
    league.sums.give(NO_SHOW, [absent])
    games = [league.sums.add(Played.by(names, good_wins=len(names) == 8)) for names in tables]
    games[0].hero, games[1].hero = games[0].good[0], games[1].evil[0]
    for number, game in enumerate(games[:3], 1):
        phone.tap("Enter the result", within=phone.card(f"Table {number}"))
        if number == 2:
            seat = phone.page.locator("#rs-seats li").filter(has_text=absent)
            seat.get_by_label("Did not play").tap()
        phone.tell_result(game)
        phone.tap("Save")
        phone.says("Saved. It counts.")
        phone.tap("Back to the round")

    sender = next(league.users[name] for name in tables[3] if name in league.users)
    league.follow_link(sender, "/result")
    phone.tap("Round 2, table 4")
    phone.tell_result(games[3])
    phone.tap("Send in")
    league.bot.wait(minutes=3)
    assert "Results waiting for your approval: 1." in league.organiser.chat.last.text
    league.log_in()
    phone.tap("1 result to approve", "Review", "Approve", "Back to the round")

    phone.tap("Correct the result", within=phone.card("Table 3"))
    games[2].good_wins = True
    phone.page.get_by_label("Good wins").tap()
    phone.fill("Why is it corrected?", "I tapped the wrong side")
    phone.tap("Save")


def online_with_a_no_show(league, phone):
    league.check_in(3)
    late, *others = league.wait_for_draw(3)
    league.play(others)
    league.sums.give(NO_SHOW, league.names([late.users.pop()]))
    league.wait_until(starts(3) + DAY + HOUR)
    league.play([late])


def online_with_a_void_game(league, phone):
    league.check_in(4)
    games = league.play(league.wait_for_draw(4))
    phone.tap("Games")
    phone.tap("Void", within=phone.page.locator("li").filter(has_text="Round 4, table 2"))
    phone.fill("Reason", "A phone was passed round")
    phone.tap("Void this game", "Corrections")
    league.sums.games.remove(games[1])
    phone.choose("Player", "Alex (2) · @knight_2")
    phone.fill("Points", "-2.5")
    phone.fill("Reason", "Passed it round")
    phone.tap("Adjust")
    league.sums.give(-2.5, ["Alex (2)"])


def at_the_pub_from_a_sheet(league, phone):
    league.check_in(5, notice=HOUR, guests=GUESTS)
    league.wait_for_draw(5, notice=HOUR)
    rows = ["Date;Table;Player;Side;Winner"]
    for number in (1, 2, 3, 4):
        game = league.sums.add(Played.by(phone.names_at(number), good_wins=number % 2 == 0))
        day, winner = f"{starts(5):%d/%m/%Y}", "Good" if game.good_wins else "Evil"
        rows += [
            f"{day};{number};{name};{'Good' if name in game.good else 'Evil'};{winner}"
            for name in game.names
        ]
    league.wait_until(starts(5) + DAY)
    phone.tap("Games")
    phone.page.get_by_text("Add results from a spreadsheet").tap()
    phone.upload("File of results", "\n".join(rows))
    phone.tap("Preview the results", "Add 4 games")
    run_jobs()
    league.log_in()


def mixed_as_a_guest_turns_up(league, phone):
    theo = league.users["Theo Marsh"] = league.bot.tg.user("Theo Marsh", started=True)
    theo.join(league.group)
    league.present.append("Theo Marsh")
    wishes = dict.fromkeys(league.present[:9], "In person") | {"Kai": "Either", "Nia": "Either"}
    guests = [name for name in GUESTS if name not in league.users]
    league.check_in(6, notice=HOUR, guests=guests, label=lambda name: wishes.get(name, "Online"))
    league.bot.wait(minutes=3)
    assert "Matches to confirm: 1" in league.organiser.chat.last.text
    phone.tap("Overview", "1 name to confirm: the same person?", "Same person")
    phone.tap("Overview", "Round 6")
    parties = league.wait_for_draw(6, notice=HOUR)
    assert any(theo in party.users for party in parties)
    league.play(parties)
    met, did_not_meet = phone.names_at(1), phone.names_at(2)
    phone.tap("It did not meet", within=phone.card("Table 2"))
    league.sums.give(BYE, did_not_meet)
    phone.tap("Enter the result", within=phone.card("Table 1"))
    phone.tell_result(league.sums.add(Played.by(met, good_wins=False)))
    phone.tap("Save")


def online_with_a_bye_and_a_stand_in(league, phone):
    league.check_in(7)
    phone.tap("Draw the tables")
    resting, stand_in = (phone.names_at(number)[-1] for number in (1, 2))
    phone.tap("Move players or tables")
    phone.choose(f"{resting} ·", "Bye")
    phone.choose(f"{stand_in} ·", "Bye")
    phone.tap("Save")
    *others, late = league.wait_for_draw(7)
    assert "You have a bye in Round 7" in league.users[resting].chat.last.text
    league.sums.give(BYE, [resting])
    league.play(others)
    league.sums.give(NO_SHOW, league.names([late.users.pop()]))
    phone.tap("Stop waiting", within=phone.card("Table 4"))
    league.bot.wait(5)
    late.users.append(league.users[stand_in])
    league.play([late])


def online_with_a_table_that_never_starts(league, phone):
    league.check_in(8)
    stuck, *others = league.wait_for_draw(8)
    league.play(others)
    came, missing = stuck.users[:4], stuck.users[4:]
    stuck.press_all((user, "Join") for user in came)
    for day in range(1, 8):
        league.wait_until(starts(8) + day * DAY)
    assert "Round 8 has closed." in league.group.last.text
    league.sums.give(BYE, league.names(came))
    league.sums.give(NO_SHOW, league.names(missing))


def final(league, phone):
    league.log_in()
    phone.tap("Hold the final")
    phone.choose("Played", "In person")
    phone.fill("Meets", f"{starts(9) + DAY:%Y-%m-%dT%H:%M}")
    phone.tap("Seat the finalists")
    if phone.page.get_by_text("Who goes through?").count():
        phone.tap("Seat the finalists")
    phone.tap("Publish")
    finalists = phone.names_at(1)
    points = sorted((league.sums.row(name)[0] for name in EVERYONE), reverse=True)
    assert sorted((league.sums.row(name)[0] for name in finalists), reverse=True) == points[:7]
    league.wait_until(starts(9) + DAY + 2 * HOUR)
    phone.tap("Enter the result")
    phone.tell_result(league.sums.add(Played.by(finalists, good_wins=False)))
    phone.tap("Save")
    return finalists
