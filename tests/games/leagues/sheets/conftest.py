from functools import partial

import pytest

from tests.support.games.leagues import Club
from tests.support.sheets import SheetUpload


@pytest.fixture
def club(client, db):
    club = Club(size=1)
    client.force_login(club.user)
    return club


@pytest.fixture
def upload(client, club):
    return partial(SheetUpload, client, club.season)
