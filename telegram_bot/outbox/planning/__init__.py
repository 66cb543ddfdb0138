"""Turning what has changed into deliveries."""
