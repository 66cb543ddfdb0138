"""What anyone may know of a game besides its board. Screens and pages take these and a view."""
