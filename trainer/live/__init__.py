"""A live quiz for the whole table."""
