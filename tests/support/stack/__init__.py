"""The site as real processes on this machine, for the chaos run and the process tests."""
