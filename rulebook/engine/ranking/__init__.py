"""Ranks high and low hands, and reads a score aloud."""
