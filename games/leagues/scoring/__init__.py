"""Pure: points, ratings, ranking and draws."""
