"""The choices that players make, and a script that makes them to order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import Action

if TYPE_CHECKING:
    from .betting import Wager
    from .game import Game

Offer = Literal["stay in", "more cards", "scramble", "take it up", "take it down"]
Purpose = Literal["discard", "expose", "give", "set aside"]


class Lot(NamedTuple):
    """A card to be had at a price. None is the unseen top of the deck."""

    card: Card | None
    price: int


class Decider(Protocol):
    def wager(self, game: Game, seat: int, options: Sequence[Wager]) -> Wager: ...

    def accepts(self, game: Game, seat: int, offer: Offer, price: int) -> bool: ...

    def select(self, game: Game, seat: int, purpose: Purpose, cards: Sequence[Card], count: int) -> Sequence[Card]: ...

    def take(self, game: Game, seat: int, lots: Sequence[Lot]) -> Lot: ...

    def bid(self, game: Game, seat: int, most: int) -> int: ...

    def declare(self, game: Game, seat: int, allowed: Sequence[str]) -> str: ...


class Script:
    """Gives each seat's listed answers in turn, by the name of the choice: `Script(declare={0: ["both"]})`.

    When a seat's list runs out it checks or calls, pays only to stay in, and takes whatever comes first.
    """

    def __init__(self, **answers: Mapping[int, Sequence[Any]]) -> None:
        self._answers = {(choice, seat): list(given) for choice in answers for seat, given in answers[choice].items()}

    def _next(self, choice: str, seat: int, otherwise: Any) -> Any:
        answers = self._answers.get((choice, seat))
        return answers.pop(0) if answers else otherwise

    def wager(self, game: Game, seat: int, options: Sequence[Wager]) -> Wager:
        """The answer is an Action or a total. One that is not allowed gives way to a check or call."""
        wanted: Action | int | None = self._next("wager", seat, None)
        return next((option for option in options if wanted in option), options[0])

    def accepts(self, game: Game, seat: int, offer: Offer, price: int) -> bool:
        return bool(self._next("accepts", seat, offer == "stay in"))

    def select(self, game: Game, seat: int, purpose: Purpose, cards: Sequence[Card], count: int) -> Sequence[Card]:
        return tuple(self._next("select", seat, cards[len(cards) - count :]))

    def take(self, game: Game, seat: int, lots: Sequence[Lot]) -> Lot:
        """The answer is a card, or None for the deck's."""
        wanted = self._next("take", seat, lots[0].card)
        return next(lot for lot in lots if lot.card == wanted)

    def bid(self, game: Game, seat: int, most: int) -> int:
        return min(int(self._next("bid", seat, 0)), most)

    def declare(self, game: Game, seat: int, allowed: Sequence[str]) -> str:
        wanted = self._next("declare", seat, allowed[0])
        return str(wanted if wanted in allowed else allowed[0])
