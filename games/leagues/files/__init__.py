"""Reading the lists of people that organisers upload."""
