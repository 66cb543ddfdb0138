"""A backup is every table at one moment, in a file that fits either database."""
