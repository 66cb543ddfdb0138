"""A lobby's start time as people type it."""
