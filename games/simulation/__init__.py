"""Games that nobody played: samples for the demo and the benchmarks, and the computers' own.

Nothing is imported here, so that `self_play` loads no Django.
"""
