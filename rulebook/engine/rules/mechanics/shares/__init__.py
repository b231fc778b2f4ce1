"""The shares into which a pot is split."""
