"""Deals, scores and pays thousands of hands at once, in NumPy arrays."""
