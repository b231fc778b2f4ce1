"""Deals stacked to tempt one particular mistake. About half are near misses, where the tempting answer is right."""
