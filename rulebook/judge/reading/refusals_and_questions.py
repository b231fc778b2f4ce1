"""A query's fields as they were typed; why one is refused, and the ways in which one tap could mend it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rulebook.engine.cards.parse_ranks_suits_jokers import TwoReadings
from rulebook.engine.errors import InputError

Fields = dict[str, list[str]]

FIRST_ROUND, DEALT_BACK = "first-round", "dealt-back"  # the fields that answer a question with yes or no


class Answer(NamedTuple):
    label: str
    fields: Mapping[str, Sequence[str]]  # those of the query that it replaces


class Refusal(InputError):
    """With the seats at fault, the mishap that it may be, by its anchor, and its answers if it is a question."""

    def __init__(self, message: str, *seats: int, mishap: str = "", answers: Sequence[Answer] = ()) -> None:
        super().__init__(message)
        self.seats, self.mishap, self.answers = seats, mishap, answers


class Query:
    """Any field may be given many times. Blanks keep their places, since a place can be a seat."""

    def __init__(self, fields: Mapping[str, Sequence[str]]) -> None:
        self.fields: Fields = {name: [text.strip() for text in texts] for name, texts in fields.items()}
        self.asks_first = "up" in self.fields and not self.has("hand")
        self.seat_field = "up" if self.asks_first else "hand"

    def __getitem__(self, name: str) -> list[str]:
        return self.fields.get(name, [])

    def has(self, name: str) -> bool:
        return any(self[name])

    def last(self, name: str) -> str:
        return next(filter(None, reversed(self[name])), "")

    def joined(self, name: str, between: str = "; ") -> str:
        return between.join(filter(None, self[name]))

    def changed(self, name: str, text: str, seat: int | None) -> Fields:
        """A field with new text, for one seat or as a whole."""
        return {name: [text] if seat is None else [*self[name][:seat], text, *self[name][seat + 1 :]]}

    def says_yes(self, name: str, question: str, yes: str, no: str) -> bool:
        """For what the cards cannot show. Until the field says, the question is asked, with these labels."""
        if (said := self.last(name).lower()) not in ("yes", "no"):
            raise Refusal(question, answers=[Answer(yes, {name: ["yes"]}), Answer(no, {name: ["no"]})])
        return said == "yes"

    @contextmanager
    def reading(self, name: str, title: str, seat: int | None = None) -> Iterator[None]:
        """Lays a fault at a field, or at one seat's part of it. Where text has two readings, each is an answer."""
        seats = () if seat is None else (seat,)
        try:
            yield
        except TwoReadings as error:
            answers = [Answer(meaning, self.changed(name, text, seat)) for meaning, text in error.texts.items()]
            raise Refusal(f"{title}: {error}", *seats, answers=answers) from None
        except InputError as error:
            mishap = error.mishap if isinstance(error, Refusal) else ""
            raise Refusal(f"{title}: {error}", *seats, mishap=mishap) from None
