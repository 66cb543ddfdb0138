"""What happens to games when nobody presses anything."""
