"""Wilds that must be paid for when they land face up."""

from collections.abc import Iterable
from typing import Annotated

from rulebook.engine.cards.card import Card, of_ranks
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import Offer
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import PaidFee, Tamed
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import Names, listed, upper_first

from ..hooks_and_traits import NotableEvent, Trait
from ..key_types import Fee, Ranks, Setting, key
from .what_is_wild import Wild


class Paid(Wild):
    """Some ranks are wild, but one that lands face up only if its holder pays."""

    traits = Trait.KNOWN_SHAPE | Trait.UP_CARDS_STAY | Trait.IGNORES_FACES | Trait.IGNORES_SUITS
    fixed_heading = "Wilds at a price"

    ranks: Annotated[Ranks, key("Ranks", "The ranks that can be wild")]
    fee: Annotated[Fee, key("Fee", "The price of making an up card wild")] = 1

    @property
    def weight(self) -> float:
        return len(self.ranks)

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return of_ranks(self.ranks)

    def settings(self) -> dict[str, Setting]:
        return {"fee": Setting.fee(f"Fee to make an up {self._words} wild", self.fee)}

    def most_in_fees(self, variant: Variant) -> int:
        return self.fee * len(self.trigger_cards)

    @property
    def _words(self) -> str:
        return listed((rank.word for rank in self.ranks), "or")

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return self.trigger_cards - table.tame

    def deed(self, money: Money) -> str:
        return f"may {money.at_a_price('make it wild', self.fee)}"

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if not up or card not in self.cards(game.table, None):
            return
        self.announce(game, seat, card)
        question = f"Will you pay {game.money.told(self.fee)} to make {card} wild?"
        if not self.fee or game.offer(self.key, seat, Offer.MAKE_WILD, self.fee, question):
            game.charge(self.key, seat, self.fee, f"to make {card} wild")
        else:
            game.emit(Tamed(self.key, seat, card))

    def notes(self, table: Table, names: Names) -> list[str]:
        unpaid = [card for seat in table.seats for card in seat.up if card in table.tame & self.trigger_cards]
        return [f"Not paid for: {listed(unpaid)}."] if unpaid else []

    def assumed(self, variant: Variant) -> str:
        return f"Every up {self._words} is taken to have been paid for, and so to be wild."

    def brief(self) -> str:
        return listed(rank.plural for rank in self.ranks)

    def short_text(self, variant: Variant) -> str:
        price = f", but an up one only if you pay {variant.money.told(self.fee)}" if self.fee else ""
        return f"{upper_first(self.brief())} are wild{price}."

    def describe(self, variant: Variant) -> str:
        if not self.fee:
            return f"{upper_first(self.brief())} are wild, {variant.up_or_down}."
        return (
            f"{upper_first(self.brief())} are wild in the hole. One that lands face up is wild only if its holder pays "
            f"{variant.money.told(self.fee)} at once. Otherwise it is an ordinary card for the rest of the hand."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        return ["A player who cannot pay keeps the card, and it is not wild."] if self.fee else []

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        paid = [self.when_it_causes(PaidFee, "Someone pays to make a card wild")] if self.fee else []
        return [*paid, *super().notable_events(variant)]
