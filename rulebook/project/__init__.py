"""Wires the two apps into a site and a command. Nothing imports it."""
