"""Reads, builds and checks variant files."""
