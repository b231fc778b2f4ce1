"""Teaches any game, in a few screens."""
