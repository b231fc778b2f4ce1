"""The skills whose deals are not stacked, a file for each drill."""
