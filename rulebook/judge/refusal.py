"""Why a query cannot be answered as it stands, and the ways in which one tap could mend it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulebook.engine.errors import InputError


class Answer(NamedTuple):
    label: str
    fields: Mapping[str, Sequence[str]]  # those of the query that it replaces


class Refusal(InputError):
    """With the seats at fault, the mishap that it may be, by its anchor, and its answers if it is a question."""

    def __init__(self, message: str, *seats: int, mishap: str = "", answers: Sequence[Answer] = ()) -> None:
        super().__init__(message)
        self.seats, self.mishap, self.answers = seats, mishap, answers
