"""What a teaching screen is made of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebook.engine.running.table_view import Seen
from rulebook.web.card_table import Drawn
from rulebook.web.cards import Marks
from trainer.drills.question import Question

# A paragraph, in pieces. Every second piece is a word that the paragraph explains.
Line = tuple[str, ...]


def explaining(*paragraphs: str) -> list[Line]:
    """Our own paragraphs, with stars round each word that they explain."""
    return [tuple(text.split("*")) for text in paragraphs if text]


def saying(*paragraphs: str) -> list[Line]:
    """Paragraphs from the rules or from a deal, in which a star is only a star."""
    return [(text,) for text in dict.fromkeys(paragraphs) if text]


class CardRow(NamedTuple):
    """A kind of hand, or one round of the deal."""

    name: str
    about: str
    cards: Sequence[Seen]
    marks: Marks = Marks()


@dataclass(frozen=True, slots=True)
class TeachingScreen:
    kind: Literal["chart", "deal", "betting", "twist", "question"]
    title: str
    lines: Sequence[Line] = ()
    choices: Mapping[str, str] = field(default_factory=dict)  # what a player may do, each with its meaning
    rows: Sequence[CardRow] = ()
    table: Drawn | None = None
    after: Sequence[Line] = ()  # what the cards show
    question: Question | None = None
    number: int = 0
    known: frozenset[str] = frozenset()  # the words that it and the screens before it explain
    new_words: Mapping[str, str] = field(default_factory=dict)  # those that it takes from the glossary

    @property
    def answer(self) -> str:
        """Of its question, with the reason."""
        if not (question := self.question):
            return ""
        return f"{question.told(question.right_answer)}. {question.explain(question.right_answer).lead.text}"

    def explained(self) -> Iterator[str]:
        for line in (*self.lines, *self.after):
            yield from line[1::2]
        yield from self.choices
        yield from (row.name for row in self.rows if self.kind == "chart")

    def texts(self) -> Iterator[str]:
        yield self.title
        yield from ("".join(line) for line in self.lines)
        yield from self.choices.values()
        yield from (f"{row.name}. {row.about}" for row in self.rows)
        if self.question:
            yield from (self.question.prompt, *self.question.facts, *self.question.rules)
            for part in self.question.parts:
                yield from (part.label, part.nobody, *part.options.values())
        if self.table:
            yield from table_texts(self.table)
        yield from ("".join(line) for line in self.after)


def table_texts(table: Drawn) -> Iterator[str]:
    yield from table.view.notes
    yield from (label for label, _ in table.centre)
    for row in table.rows:
        yield "Declares" if row.seat.declared else ""
        yield from (hand.label for hand in row.hands)
        yield from (hand.made.name for hand in row.hands if hand.made)
