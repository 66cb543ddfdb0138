"""What a person can do to a game, whichever way they play.

Each action decides whether they may, and whether what they saw still stands. It takes a locked
game, which the caller saves, and raises Refused. The caller only decodes a request and words the
answer. Whatever a button does takes `seen`, so no caller can skip the check for a stale one.
"""
