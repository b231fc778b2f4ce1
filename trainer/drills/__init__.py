"""Deals, asks, grades and explains, with no Django."""
