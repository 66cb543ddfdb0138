"""`avalon demo`: the real site and bot on throwaway data, against the stand-in for Telegram."""
