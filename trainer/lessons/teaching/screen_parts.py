"""What a teaching screen is made of. teaching/screen.html draws it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.web.card_table import Drawn, Marks
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.question import Question

# A paragraph, in pieces. Every second piece is a word that the paragraph explains.
Paragraph = tuple[str, ...]


def explaining(*paragraphs: str) -> list[Paragraph]:
    """Our own paragraphs, with stars round each word that they explain."""
    return [tuple(text.split("*")) for text in paragraphs if text]


def saying(*paragraphs: str) -> list[Paragraph]:
    """Paragraphs from the rules or from a deal, in which a star is only a star."""
    return [(text,) for text in dict.fromkeys(paragraphs) if text]


class CardRow(NamedTuple):
    """A kind of hand, one round of the deal, or a hand before a twist changes it."""

    name: str
    about: str
    cards: Sequence[Seen]
    marks: Marks = Marks()
    betting: str = ""  # that follows these cards
    pile: Sequence[Seen] = ()  # set aside from `cards`

    @property
    def ranks(self) -> str:
        return "-".join(seen.card.rank.label for seen in self.cards if seen.card)


@dataclass(frozen=True, slots=True)
class Passage:
    """One thing that a screen teaches or asks."""

    kind: Literal["chart", "deal", "betting", "twist", "question"]
    heading: str = ""
    lines: Sequence[Paragraph] = ()
    choices: Mapping[str, str] = field(default_factory=dict)  # what a player may do, each with its meaning
    rows: Sequence[CardRow] = ()
    chart_as_in: Variant | None = None  # in a book, an earlier game that has printed the same rows
    table: Drawn | None = None
    story: str = ""  # what has happened at the table
    after: Sequence[Paragraph] = ()
    ref: QuestionRef | None = None  # of its question
    deal: "Callable[[Passage], Passage | None] | None" = None  # gives it with its table, or None to do without it

    @property
    def question(self) -> Question | None:
        return self.ref.question if self.ref else None

    def texts(self) -> Iterator[str]:
        yield self.heading
        yield from ("".join(line) for line in self.lines)
        yield from self.choices.values()
        yield from (f"{row.name}. {row.about}" for row in self.rows)
        if self.question:
            yield from (self.question.prompt, *self.question.facts, *self.question.rules)
            for part in self.question.parts:
                yield from (part.label, part.nobody, *part.options.values())
        if self.table:
            yield from table_texts(self.table)
        yield self.story
        yield from ("".join(line) for line in self.after)


@dataclass(frozen=True, slots=True)
class TeachingScreen:
    number: int
    title: str
    passages: Sequence[Passage]
    known: frozenset[str]  # the words that its own sentences, and the screens before it, explain
    new_words: Mapping[str, str] = field(default_factory=dict)  # those that it takes from the glossary

    def texts(self) -> list[str]:
        return [self.title, *(text for passage in self.passages for text in passage.texts())]


def table_texts(table: Drawn) -> Iterator[str]:
    yield from table.view.notes
    yield from (label for label, _ in table.centre)
    for row in table.rows:
        yield "Declares" if row.seat.declared else ""
        yield from (hand.label for hand in row.hands)
        yield from (hand.made.name for hand in row.hands if hand.made)
