"""A table's own games: the form that makes them, and the database that keeps them."""
