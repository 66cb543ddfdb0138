"""The form for a result in person, which organisers and players share."""
