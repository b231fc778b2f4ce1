"""Ways of getting up cards other than being dealt them."""
