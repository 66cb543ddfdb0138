class Refused(Exception):
    """A request that changes nothing. Its text says why, in the active language."""
