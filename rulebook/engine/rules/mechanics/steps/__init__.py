"""The things that are done on a street."""
