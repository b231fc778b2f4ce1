"""The one way to decide, for the bots and the coach: read the others, then play every option out on the same deals."""
