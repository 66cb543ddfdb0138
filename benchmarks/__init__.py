"""Measurements of speed and of skill. docs/performance.md has the figures."""
