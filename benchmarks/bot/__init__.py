"""Benchmarks of the bot alone. Run one with `python -m benchmarks NAME`."""
