"""What to do when a deal goes wrong."""
