"""Rules on cards that people bring."""
