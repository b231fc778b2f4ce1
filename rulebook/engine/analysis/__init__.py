"""Plays many hands, to measure a game or to find one worth showing."""
