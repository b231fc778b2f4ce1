"""Those who answer a hand's choices."""
