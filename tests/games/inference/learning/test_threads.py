import os
import subprocess
import sys

PLAY = """
import django, psutil
django.setup()
import games.inference.computer
print(psutil.Process().num_threads())
"""


def test_numpy_starts_no_threads_to_spin_beside_the_bot(tmp_path):
    environment = {
        "PATH": os.environ["PATH"],
        "AVALON_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "avalon_site.settings",
    }
    run = subprocess.run(
        [sys.executable, "-c", PLAY], env=environment, capture_output=True, text=True, check=True
    )
    assert run.stdout == "1\n"
