"""A fault in a query that can be laid at one seat."""

from rulebook.engine.errors import InputError


class Refusal(InputError):
    """Why there is no ruling, with the seat at fault and the mishap that it may be, by its anchor."""

    def __init__(self, message: str, seat: int | None = None, mishap: str = "") -> None:
        super().__init__(message)
        self.seat, self.mishap = seat, mishap
