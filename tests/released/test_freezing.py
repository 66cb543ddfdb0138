from tests.released.freeze import kinds_not_queued, make_site


def test_the_site_to_freeze_has_a_message_of_every_kind_waiting(bot):
    make_site(bot)
    assert kinds_not_queued() == set()
