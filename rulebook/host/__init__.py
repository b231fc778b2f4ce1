"""Plans an evening's games."""
