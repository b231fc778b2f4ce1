"""Up cards that earn their holder an extra card, or the right to buy more."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import Offer
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Dealt, Noted
from rulebook.engine.words import counted, number

from ..hooks_and_traits import PLAIN, CommonEffect, NotableEvent, Trait
from ..key_types import ANY_CASE, Fee, Setting, key
from .up_card_base import UpCard


class Buy(UpCard):
    """An up card’s holder may buy down cards, and everyone else then gets some."""

    effort = 1.5
    traits = PLAIN & ~Trait.NO_FEES

    fee: Annotated[Fee, key("Fee", "The price of the extra cards")] = 1
    cards: Annotated[int, key("Cards bought", "How many the buyer gets", ge=1, le=4)] = 2
    others: Annotated[int, key("Cards for the rest", "How many each other player gets", ge=0, le=4)] = 1

    def settings(self) -> dict[str, Setting]:
        return {"fee": Setting.fee("Fee for the extra cards", self.fee)}

    def _deal(self, money: Money, cards: str) -> str:
        verb = f"pay {money.told(self.fee)} for" if self.fee else "take"
        return f"{verb} {counted(self.cards, cards)}"

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return 0, 2 * self.on.most * max(self.cards, self.others)  # a folded card can be dealt again

    def deed(self, money: Money) -> str:
        return f"may {self._deal(money, 'more down card')}, if the deck can spare them"

    def offer(self, game: Game, seat: int, since: int) -> None:
        takers = [seat] * self.cards + game.table.clockwise(seat)[1:] * self.others
        if not game.can_spare(len(takers)):
            game.emit(Noted(self.key, "cannot buy: there are not enough cards for everyone.", seat))
        elif game.offer(
            self.key, seat, Offer.MORE_CARDS, self.fee, f"Will you {self._deal(game.money, 'more down card')}?"
        ):
            game.charge(self.key, seat, self.fee, f"for {counted(self.cards, 'more card')}")
            for taker in takers:
                game.give(self.key, taker, up=False)
        else:
            game.emit(Noted(self.key, "does not buy.", seat))

    def short_text(self, variant: Variant) -> str:
        others = f"; then everyone else gets {number(self.others)}" if self.others else ""
        return f"{self.catch()} and you may {self._deal(variant.money, 'down card')}{others}."

    def describe(self, variant: Variant) -> str:
        text = f"{self.whoever(variant)} may {self._deal(variant.money, 'more down card')}."
        if self.others:
            text += f" If they do, every other player still in gets {number(self.others)}, free."
        if variant.no_peek:
            return f"{text} This happens at once, and the new cards stay unseen."
        return f"{text} Finish dealing the round first."

    def rulings(self, variant: Variant) -> Iterable[str]:
        when = "" if variant.no_peek else " between the deal and the bet, and"
        yield f"The extra cards are offered{when} only if there are enough for everyone."

    def most_in_fees(self, variant: Variant) -> int:
        return self.fee * self.on.most

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Dealt, "Someone buys extra cards")]


class Extra(UpCard):
    """An up card earns another card, or the right to buy one."""

    traits = PLAIN

    face: Annotated[Literal["up", "down"], ANY_CASE, key("Bonus card", "Which way up the extra card comes")] = "up"
    fee: Annotated[Fee | None, key("Price", "What the extra card costs. With a price, a player may refuse it")] = None

    def promises(self) -> Trait:
        return super().promises() & ~Trait.NO_FEES if self.fee else super().promises()

    def settings(self) -> dict[str, Setting]:
        face = {"face": Setting("Bonus card", self.face, "up or down", ("up", "down"))}
        return face if self.fee is None else face | {"fee": Setting.fee("Price of the bonus card", self.fee)}

    def most_in_fees(self, variant: Variant) -> int:
        return (self.fee or 0) * self.on.most

    @property
    def extra_up_cards(self) -> int:
        return self.on.most if self.face == "up" else 0

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return 0, self.on.most if up is None or self.on.pair else len(self.trigger_cards.intersection(up))

    def effect_key(self, effect: int) -> Hashable:
        return CommonEffect.FREE_UP_CARD if self.face == "up" and not self.fee else (type(self), effect)

    def deed(self, money: Money) -> str:
        gets = f"may pay {money.told(self.fee)} for" if self.fee else "gets"
        return f"{gets} an extra card, face {self.face}"

    def fire(self, game: Game, seat: int, card: Card) -> None:
        if not game.can_spare():
            game.emit(Noted("running-out", "has earned an extra card, but there is none to spare.", seat))
            return
        self.announce(game, seat, card)
        if self.fee:
            question = f"Will you pay {game.money.told(self.fee)} for an extra card, face {self.face}?"
            if not game.offer(self.key, seat, Offer.MORE_CARDS, self.fee, question):
                game.emit(Noted(self.key, "does not buy.", seat))
                return
            game.charge(self.key, seat, self.fee, "for an extra card")
        game.give(self.key, seat, up=self.face == "up")

    def short_text(self, variant: Variant) -> str:
        if self.fee:
            return f"{self.catch()} and you may pay {variant.money.told(self.fee)} for an extra {self.face} card."
        return f"{self.heading()} earns an extra {self.face} card."

    def describe(self, variant: Variant) -> str:
        gets = f"may pay {variant.money.told(self.fee)} for" if self.fee else "is dealt"
        text = f"{self.whoever(variant)} {gets} an extra card at once, face {self.face}."
        if self.face == "up":
            again = "brings the same offer" if self.fee else "earns another"
            return f"{text} It counts like any other up card, so another {self.on.words} {again}."
        return f"{text} It stays unseen, like the rest." if variant.no_peek else text

    def rulings(self, variant: Variant) -> Iterable[str]:
        unpaid = ["A player who cannot pay for a bonus card goes without it."] if self.fee else []
        return ["If the deck cannot spare a bonus card, it is skipped.", *unpaid]
