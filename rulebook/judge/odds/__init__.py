"""The odds of typed hands that are not finished."""
