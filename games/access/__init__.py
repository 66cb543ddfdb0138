"""Logging in, and the base of admin pages that show each user only their own."""
