"""Which games exist, and whose they are."""
