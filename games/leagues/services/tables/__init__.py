"""A published round's tables: opening them, and noting who came."""
