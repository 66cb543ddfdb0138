"""The bot under load, against the stand-in. Run it with `python -m benchmarks.load`."""
