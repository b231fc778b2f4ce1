"""A question, its answer, and the verdict on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import InputError
from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.money import CHIPS, Money, read_amount
from rulebook.engine.running.table_view_hiding_cards import Seen, TableView
from rulebook.engine.words import SEAT_NAMES, listed, lower_first, quoted, upper_first

Answer = dict[str, tuple[str, ...]]
# Stored as pairs, since PostgreSQL reorders an object's keys.
Labels = Annotated[Mapping[str, str], BeforeValidator(dict), PlainSerializer(lambda labels: list(labels.items()))]


@dataclass(frozen=True, slots=True)
class Part:
    """One form field of an answer."""

    field: str
    kind: Literal["seats", "choice", "cards", "chips"]
    options: Labels  # each value with its label
    right: tuple[str, ...]
    label: str = ""
    many: bool = False
    nobody: str = ""  # the label for choosing none, where none can be right
    count: int = 0  # how many must be chosen, where that is fixed
    also_right: Callable[[tuple[str, ...]], bool] | None = None
    money: Money = CHIPS  # in which chips are typed and told; an answer counts them
    ties: bool = False  # of `many`: more than one is right only when they tie

    def read(self, values: Sequence[str], nobody: bool) -> tuple[str, ...]:
        """Raises InputError for something that is not an answer at all, so that it is not scored."""
        if self.kind == "chips":
            if len(values) != len(self.options):
                raise InputError("Give an amount for each seat, or leave it blank for none.")
            seats = zip(self.options.values(), values, strict=True)
            return tuple(str(self._count(value.strip() or "0", f"{seat}’s amount")) for seat, value in seats)
        if unknown := [value for value in values if value not in self.options]:
            raise InputError(f"{quoted(unknown[0])} is not one of the choices.")
        chosen = tuple(value for value in self.options if value in values)
        if nobody and chosen:
            raise InputError(f"You chose “{self.nobody}” as well as {self.told(chosen)}. Choose one or the other.")
        if not self.many and len(chosen) != 1:
            raise InputError("Choose one answer.")
        if self.count and len(chosen) != self.count:
            raise InputError(f"Choose exactly {self.count} cards. You chose {len(chosen)}.")
        return chosen

    def _count(self, text: str, what: str) -> int:
        return self.money.typed(read_amount(text, what), what, most=sum(map(int, self.right)))

    def spoken(self, value: str) -> str:
        """One seat's part of an answer in chips."""
        return self.money.spoken(int(value))

    @property
    def nothing(self) -> str:
        """A blank amount, which shows how to type one."""
        return self.money.text(0)

    def could_be(self, given: tuple[str, ...]) -> bool:
        if self.kind == "chips":
            return len(given) == len(self.options) and all(map(str.isdecimal, given))
        return set(given) <= set(self.options) and (self.many or len(given) == 1)

    def accepts(self, given: tuple[str, ...]) -> bool:
        if self.kind == "chips":
            return given == self.right
        return set(given) == set(self.right) or bool(self.also_right and self.also_right(given))

    @property
    def alternatives(self) -> list[tuple[str, ...]]:
        """The other answers that are exactly as good as the usual one."""
        if not self.also_right:
            return []
        others = (given for given in combinations(self.options, len(self.right)) if set(given) != set(self.right))
        return list(filter(self.also_right, others))

    def told(self, values: tuple[str, ...]) -> str:
        if self.kind == "chips":
            paid = zip(self.options.values(), values, strict=True)
            amounts = (f"{self.spoken(chips)} to {seat}" for seat, chips in paid if chips != "0")
            return listed(amounts) or "nothing to anyone"
        return listed(self.options[value] for value in values) or self.nobody or "nobody"


def seats_part(name: str, live: Sequence[int], right: Sequence[int], **details: Any) -> Part:
    return Part(name, "seats", {str(seat): SEAT_NAMES[seat] for seat in live}, tuple(map(str, right)), **details)


def choice_part(name: str, labels: Sequence[str], right: str) -> Part:
    options = {str(place): label for place, label in enumerate(labels)}
    return Part(name, "choice", options, (str(labels.index(right)),))


def cards_part(name: str, cards: Sequence[Card], right: Sequence[Card], **details: Any) -> Part:
    options = {card.code: card.label for card in cards}
    return Part(name, "cards", options, tuple(card.code for card in right), many=True, **details)


def chosen_in(answer: Answer, name: str) -> int:
    """The place of the option chosen."""
    return int(answer[name][0])


def seats_in(answer: Answer, name: str) -> list[int]:
    return [int(seat) for seat in answer[name]]


@dataclass(frozen=True, slots=True)
class Explanation:
    reasons: Sequence[Reason]
    hands: Sequence[SeatResult] = ()
    lifted: frozenset[Card] = frozenset()
    view: TableView | None = None  # the table with anything that the question held back
    point: Reason | None = None  # the one sentence that answers this mistake, where that is not the first reason

    @property
    def lead(self) -> Reason:
        """What the verdict says before anything is unfolded."""
        deciding = next((reason.cards for reason in self.reasons if reason.cards), ())
        return self.point or self.reasons[0]._replace(cards=deciding)

    def led_by(self, errors: Sequence[Reason]) -> "Explanation":
        """With the reasons that answer the learner's own errors joined into its lead, and not repeated under it."""
        if not errors:
            return self
        cards = tuple(card for error in errors for card in error.cards)
        point = Reason(" ".join(error.text for error in errors), errors[0].rule, cards)
        return replace(self, reasons=[*(reason for reason in self.reasons if reason not in errors), point], point=point)


@dataclass(frozen=True, slots=True)
class Question:
    prompt: str
    view: TableView
    parts: tuple[Part, ...]
    explain: Callable[[Answer], Explanation] = field(repr=False)
    facts: tuple[str, ...] = ()  # what the table alone does not show
    switches: tuple[str, ...] = ()  # the house rules that could bear on it
    focus: int | None = None  # the seat that it is about
    spotlight: Card | None = None  # the card that it is about
    money: Literal["", "bets", "paid"] = ""  # which chips to show beside each seat
    closeness: int = 0  # how nearly the best wrong answer is right, from 0 to about 5
    lesson: str = ""  # the point of a trap, told only with the verdict
    story: str = ""  # in a whole hand, what has happened since the last call
    steps: int = 1  # in a whole hand, how many calls there are
    rules: tuple[str, ...] = ()  # any other rules that decide it, which nobody could be expected to remember
    near_miss: bool = False  # it looks like its trap, but the tempting answer is right

    @property
    def lifted(self) -> frozenset[Card]:
        return frozenset([self.spotlight] if self.spotlight else [])

    def read_answer(self, form: Mapping[str, Sequence[str]]) -> Answer:
        nobody = form.get("nobody", ())
        answer = {part.field: part.read(form.get(part.field, ()), part.field in nobody) for part in self.parts}
        for part in self.parts if len(self.parts) > 1 else ():
            if not answer[part.field] and part.field not in nobody:
                none = f", or choose “{part.nobody}”" if part.nobody else ""
                raise InputError(f"Say who wins “{part.label}”{' too' if any(answer.values()) else ''}{none}.")
        return answer

    def could_be(self, answer: Answer) -> bool:
        """Whether a stored answer is one that this question's form could have given."""
        return all(part.field in answer and part.could_be(answer[part.field]) for part in self.parts)

    def is_right(self, answer: Answer) -> bool:
        return all(part.accepts(answer[part.field]) for part in self.parts)

    @property
    def right_answer(self) -> Answer:
        return {part.field: part.right for part in self.parts}

    def told(self, answer: Answer) -> str:
        if len(self.parts) == 1:
            return self.parts[0].told(answer[self.parts[0].field])
        told = ((part, part.told(answer[part.field])) for part in self.parts)
        shares = (f"{who} for {part.label.lower()}" if answer[part.field] else lower_first(who) for part, who in told)
        return upper_first("; ".join(shares))

    def snapshot(self) -> dict[str, Any]:
        """The cards, the prompt and the right answer, as every attempt keeps them for the export."""
        return {
            "prompt": self.prompt,
            "facts": [*self.view.notes, *self.facts],
            "seats": [
                {"seat": seat.index, "down": _codes(cards, False), "up": _codes(cards, True)}
                | ({"declared": seat.declared} if seat.declared else {})
                | ({"pile": " ".join(seen.card.code for seen in seat.pile if seen.card)} if seat.pile else {})
                | ({"paid": seat.paid} if self.money == "paid" else {})
                | ({"all_in": True} if seat.all_in else {})
                for seat in self.view.seats
                if (cards := seat.cards + seat.pile)
            ],
            "centre": [[spot.label, spot.seen.card.code if spot.seen.card else "??"] for spot in self.view.centre],
            "right_answer": self.told(self.right_answer),
        }


def _codes(cards: Sequence[Seen], up: bool) -> str:
    return " ".join(seen.card.code if seen.card else "??" for seen in cards if seen.up == up)
