"""The variants on the smallest phone."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")


def test_a_holders_cards_are_folded_so_that_ten_seats_stay_in_sight(bot, open_phone):
    party = bot.party(10).start_with_plots("king_returns ambush", secret_votes=True)
    holder = party.after_leader(4)
    party.give(holder, holder)
    party.propose([holder])
    phone = open_phone(holder, party.game_id)
    phone.sees("Votes are secret", ".outlook")

    dock = phone.page.locator('[data-part="move"]').bounding_box()
    seats = [each.bounding_box() for each in phone.page.locator(".present .place").all()]
    assert len(seats) == 10
    assert all(seat["y"] + seat["height"] / 2 < dock["y"] for seat in seats)
    expect(phone.page.locator(".place.own")).to_contain_text(holder.name)
    expect(phone.button("Card: Fail")).to_be_in_viewport(ratio=1)

    phone.page.get_by_text("Play a card…").tap()
    phone.sees("even the fifth", ".hand")
    phone.tap("Play “The King Returns”")
    phone.sees("You will play “The King Returns”", ".hand")
    expect(phone.page.locator(".hand summary")).to_have_class("button chosen")
    expect(phone.button("Approve")).to_be_in_viewport(ratio=1)


def test_a_holder_whose_seat_is_on_offer_has_the_vote_in_sight(bot, open_phone):
    party = bot.party(10).start_with_plots("king_returns ambush")
    holder = party.after_leader(4)
    party.give(holder, holder)
    for _ in range(2):
        party.propose()
        party.vote(False, absent=[holder])
        party.time_out()
    party.propose([holder])
    phone = open_phone(holder, party.game_id)
    phone.sees("Your seat is on offer")

    for label in ("I'm back", "Keep my cards", "Approve"):
        expect(phone.button(label)).to_be_in_viewport(ratio=1)


def test_a_warning_does_not_look_like_a_stored_move(bot, open_phone):
    party = bot.party().start_with_plots("king_returns")
    holder = party.after_leader(1)
    party.give(holder)
    for _ in range(4):
        party.reject()
    party.propose()
    party.vote()
    phone = open_phone(holder, party.game_id)

    phone.tap("Play card")

    phone.sees("press “Play card” again", "#toast")
    expect(phone.page.locator("#toast")).to_have_class("")


def test_confirming_too_soon_brings_the_seats_back(bot, open_phone):
    party = bot.party(10).start()
    phone = open_phone(party.leader, party.game_id)
    phone.sees("You lead")
    phone.page.locator("footer").scroll_into_view_if_needed()
    top_seat = phone.page.locator('[data-on-seat="0"]')
    expect(top_seat).not_to_be_in_viewport()

    phone.tap("Propose")

    expect(top_seat).to_be_in_viewport()
