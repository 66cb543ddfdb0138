"""Games, records and leagues to test with, made without Telegram."""
