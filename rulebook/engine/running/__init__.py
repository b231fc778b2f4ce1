"""Runs and resumes a hand, and says what a seat may see."""
