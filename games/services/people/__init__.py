"""Players and groups: who they are, and when they sleep."""
