"""A variant, its mechanics, and the hand in progress."""
