"""Leagues in the chat."""
