"""What the admin's pages share."""
