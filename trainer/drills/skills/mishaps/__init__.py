"""The drill “Something went wrong”: mishaps, and how each authority rules on them."""
