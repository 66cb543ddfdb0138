"""Queries that the bot repeats all day. Writing their SQL anew costs more than running it."""
