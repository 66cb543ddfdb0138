"""The kinds of delivery. Each module registers its own with queuing.message_kind."""
