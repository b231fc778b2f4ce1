"""Cards, the deck, and the way that people write them."""
