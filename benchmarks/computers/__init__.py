"""How well computer players, and what is built on them, do."""

import os

# As on a site: NumPy's spare threads only spin, and their time would be counted.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
