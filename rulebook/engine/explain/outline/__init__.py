"""The one outline of a game's rules."""
