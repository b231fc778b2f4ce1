"""Replays hands that were played elsewhere, for the coach to review."""
