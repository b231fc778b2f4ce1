"""Measures Studbook. docs/performance.md has the commands and the figures."""
