"""The games that this site serves: finding them, and their pages."""
