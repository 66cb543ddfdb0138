"""Who a league's people are, who organises it, and who is entered in a season."""
