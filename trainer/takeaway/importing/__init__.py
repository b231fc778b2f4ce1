"""Reads an export back. The file is a stranger’s, so all of it is checked before any of it is stored."""
