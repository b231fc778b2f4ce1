"""The form into which cards are typed or tapped."""
