"""Django's own database backends, with a bound on every wait and nothing left behind by a delete."""
