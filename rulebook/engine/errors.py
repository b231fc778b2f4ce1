"""The one error that people are shown."""


class InputError(ValueError):
    """Something typed, linked or saved cannot be used. The message names the cause in plain words."""
