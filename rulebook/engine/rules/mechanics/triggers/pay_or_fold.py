"""Up cards that make their holder match the pot, pay a fee or fold."""

from collections.abc import Iterable
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import Offer
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import lower_first, sentences

from ..hooks_and_traits import PLAIN, CommonEffect, ForcedOutcome, Trait
from ..key_types import Fee, PotCap, Setting, key
from .up_card_base import UpCard


def pot_to_match(game: Game, pot: int, cap: int | None, seat: int) -> int:
    return min(pot, cap or pot, game.table.seats[seat].stack)


def matching(money: Money, cap: int | None) -> str:
    return f"match the pot, up to {money.told(cap)}" if cap else "match the pot"


class PayOrFold(UpCard):
    """An up card’s holder matches the pot, or pays a flat fee, or else folds."""

    traits = PLAIN & ~Trait.NO_FEES

    cap: PotCap = None
    fee: Annotated[Fee | None, key("Flat fee", "A fixed price, in place of matching the pot")] = None

    @property
    def matches_pot(self) -> bool:
        return self.fee is None

    def _price(self, money: Money) -> str:
        return matching(money, self.cap) if self.fee is None else f"pay {money.told(self.fee)}"

    def most_in_fees(self, variant: Variant) -> int:
        return (self.fee or 0) * self.on.most

    def faults(self, variant: Variant) -> list[str]:
        both = self.cap is not None and self.fee is not None
        return ["it has both a cap on matching the pot and a flat fee. Keep one."] if both else []

    @property
    def pot_cap(self) -> int | None:
        return self.cap

    def settings(self) -> dict[str, Setting]:
        if self.fee is None:
            return {"cap": Setting.cap(self.cap)}
        return {"fee": Setting.fee(f"Fee for {lower_first(self.heading())}", self.fee)}

    def deed(self, money: Money) -> str:
        return f"must {self._price(money)}{',' if self.cap else ''} or fold"

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        price = pot_to_match(game, game.table.pot if self.fee is None else self.fee, self.cap, seat)
        if not price or game.offer(self.key, seat, Offer.STAY_IN, price, f"Pay {game.money.told(price)} to stay in?"):
            game.charge(self.key, seat, price, "to stay in")
        else:
            game.fold(self.key, seat, f"folds rather than pay {game.money.told(price)}", chosen=True)

    def short_text(self, variant: Variant) -> str:
        return f"{self.heading()}: {self._price(variant.money)}, or fold."

    def describe(self, variant: Variant) -> str:
        choice = f"{self.whoever(variant)} must choose before the next card: {self._price(variant.money)}, or fold."
        return sentences(choice, "The pot is whatever it holds at that moment." if self.matches_pot else "")

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield f"A player with too few chips for {lower_first(self.heading())} may put in all they have, and stay in."


class Fold(UpCard):
    """An up card folds its holder."""

    traits = PLAIN
    common_effect = CommonEffect.PUT_OUT

    def forced_outcome(self, card: Card) -> ForcedOutcome | None:
        return ForcedOutcome.FOLDS if card in self.trigger_cards else None

    def deed(self, money: Money) -> str:
        return "is out of the hand"

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.fold(self.key, seat, f"is put out by the {card.rank.word}")

    def short_text(self, variant: Variant) -> str:
        return f"{self.heading()} folds you."

    def describe(self, variant: Variant) -> str:
        return f"{self.whoever(variant)} must fold at once, however good their hand."
