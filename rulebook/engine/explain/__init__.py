"""Puts rules, deals and rulings into words."""
