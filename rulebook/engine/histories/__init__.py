"""Hands that were played elsewhere: reading them, replaying them through the engine, and writing ours as PHH."""
