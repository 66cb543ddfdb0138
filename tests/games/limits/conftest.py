import multiprocessing
import resource

import psutil
import pytest
from django.db import connections

from tests.support.games.leagues import Club

SPARE_MEMORY, CPU_SECONDS = 300 * 2**20, 15


@pytest.fixture
def capped(transactional_db):
    """Runs a function in a child process that dies if it takes too much memory or CPU time."""
    # NumPy reserves, on first use, far more address space than it ever touches.
    import numpy as np

    np.ones((300, 300)) @ np.ones((300, 300))

    def run(work, seconds=CPU_SECONDS):
        def child():
            most = psutil.Process().memory_info().vms + SPARE_MEMORY
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            sender.send(work())
            connections.close_all()

        connections.close_all()
        receiver, sender = multiprocessing.Pipe(duplex=False)
        (process := multiprocessing.get_context("fork").Process(target=child)).start()
        sender.close()
        try:
            return receiver.recv()
        except EOFError:
            pytest.fail("The child process raised, or was killed at its cap.")
        finally:
            process.join()

    return run


@pytest.fixture
def club(client, db):
    club = Club()
    client.force_login(club.user)
    return club
