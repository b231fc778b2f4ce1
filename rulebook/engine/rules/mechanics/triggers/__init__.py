"""Rules that set something off during play."""
