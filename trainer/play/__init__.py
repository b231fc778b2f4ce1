"""Hands against bots, with a coach."""
