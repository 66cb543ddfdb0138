"""The admin's pages about games."""
