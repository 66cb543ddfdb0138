"""Facts for settling a dispute, from ended games only. They judge nobody."""
