"""The table, the events that change it, its pots, and what its players agree beforehand."""
