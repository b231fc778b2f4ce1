"""Cards that make something happen when they land face up in a hand."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import Offer
from rulebook.engine.rules.game import MAX_REDEALS, Misdeal
from rulebook.engine.table.events import Noted, Redealt, Triggered
from rulebook.engine.words import counted, listed, lower_first, sentences, times, upper_first

from ..base import PLAIN, CommonEffect, ForcedOutcome, NotableEvent, Trait, Trigger
from ..fields import ANY_CASE, Cards, Fee, PotCap, Setting, key

if TYPE_CHECKING:
    from rulebook.engine.rules.game import Game
    from rulebook.engine.rules.variant import Variant


_DEALT_AGAIN = "The hand ends and is dealt again"
SIDE_POTS_JOIN = "On a redeal any side pots join the main pot, and a player with no chips is dealt in, all-in."


def antes_again(variant: Variant, asked: bool) -> bool:
    return asked and bool(variant.house.stakes.ante)


def dealt_again(variant: Variant, ante: bool) -> str:
    again = f", everyone antes {variant.money.told(variant.house.stakes.ante)} again,"
    return (
        f"The pot stays{again if antes_again(variant, ante) else ''} and the cards are redealt to all, even those who "
        "had folded."
    )


class UpCard(Trigger):
    on: Annotated[
        Cards,
        key(
            "Cue",
            "The up cards that set it off: ranks, single cards, a suit, red, black, or “pair” for a new pair",
        ),
    ]

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return self.on.cards

    def promises(self) -> Trait:
        return self.traits & ~Trait.AS_STACKED if self.on.pair else self.traits

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and (card in self.on.cards or (self.on.pair and game.table.seats[seat].pairs_with(card))):
            self.fire(game, seat, card)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        raise NotImplementedError

    def heading(self) -> str:
        return "A new pair showing" if self.on.pair else f"An up {self.on.words}"

    def catch(self) -> str:
        """As a dealer says it."""
        return "Pair your board" if self.on.pair else f"Catch {self.on.one} up"

    @property
    def lands(self) -> str:
        return "a player’s up cards make a new pair" if self.on.pair else f"{self.on.one} lands face up"

    def assumed(self, variant: Variant) -> str:
        return f"{self.describe(variant)} That is taken to have been dealt with." if self.on.pair else ""

    def absence(self, variant: Variant) -> str:
        """It speaks for all of the parent's up cards that have lost their powers, so that they are said once."""
        trigger_cards = frozenset[Card]().union(*(listener.trigger_cards for listener in variant.listeners))
        triggers = variant.parent.triggers if variant.parent else (self,)
        idle = [
            each
            for each in triggers
            if isinstance(each, UpCard) and each.trigger_cards and trigger_cards.isdisjoint(each.trigger_cards)
        ]
        words = listed(dict.fromkeys(each.on.words for each in idle), "or")
        return f"An up {words} does nothing special." if self.key in {each.key for each in idle} else ""

    def whoever(self, variant: Variant) -> str:
        if self.on.pair:
            return "A player whose up cards make a new pair"
        card = self.on.one
        return f"A player who turns up {card}" if variant.no_peek else f"A player who gets {card} face up"

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Triggered, upper_first(self.lands))]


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

    def rulings(self, variant: Variant) -> list[str]:
        unpaid = ["A player who cannot pay for a bonus card goes without it."] if self.fee else []
        return ["If the deck cannot spare a bonus card, it is skipped.", *unpaid]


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

    def rulings(self, variant: Variant) -> list[str]:
        return [f"A player with too few chips for {lower_first(self.heading())} may put in all they have, and stay in."]


class Fold(UpCard):
    """An up card folds its holder."""

    traits = PLAIN

    def forced_outcome(self, card: Card) -> ForcedOutcome | None:
        return ForcedOutcome.FOLDS if card in self.trigger_cards else None

    def effect_key(self, effect: int) -> CommonEffect:
        return CommonEffect.PUT_OUT

    def deed(self, money: Money) -> str:
        return "is out of the hand"

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.fold(self.key, seat, f"is put out by the {card.rank.word}")

    def short_text(self, variant: Variant) -> str:
        return f"{self.heading()} folds you."

    def describe(self, variant: Variant) -> str:
        return f"{self.whoever(variant)} must fold at once, however good their hand."


class Redeal(UpCard):
    """An up card ends the hand, which is dealt again."""

    traits = PLAIN & ~Trait.NO_FEES

    ante: Annotated[bool, key("New ante", "Whether everyone antes again")] = False
    limit: Annotated[
        int | None, key("Limit", f"The most redeals for one pot. Without it, {MAX_REDEALS}.", ge=1, le=10)
    ] = None

    def forced_outcome(self, card: Card) -> ForcedOutcome | None:
        """With a limit, the redeals may have run out."""
        return ForcedOutcome.REDEALS if card in self.trigger_cards and not self.limit else None

    def effects(self, money: Money) -> tuple[str, ...]:
        return (f"{_DEALT_AGAIN}, {'with a' if self.ante else 'with no'} new ante",)

    def announce(self, game: Game, seat: int | None, card: Card, effect: int = 0) -> None:
        if self.ante and not game.stakes.ante:
            game.emit(Triggered(self.key, seat, card, effect, _DEALT_AGAIN))
        else:
            super().announce(game, seat, card, effect)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        own = sum(isinstance(event, Redealt) and event.rule == self.key for event in game.events if self.limit)
        so_far = game.table.redeals if game.last_deal else own
        if not (game.last_deal or own == self.limit):
            self.announce(game, seat, card)
            raise Misdeal(self.key, self.ante)
        game.emit(
            Noted(self.key, f"After {counted(so_far, 'redeal')} there are no more, so {card} is an ordinary card.")
        )

    def short_text(self, variant: Variant) -> str:
        limit = f", up to {times(self.limit)}" if self.limit else ""
        return f"{self.heading()} means a redeal{' and a new ante' if antes_again(variant, self.ante) else ''}{limit}."

    def describe(self, variant: Variant) -> str:
        text = f"If {self.lands}, the hand ends at once. {dealt_again(variant, self.ante)}"
        if self.limit:
            return f"{text} After {counted(self.limit, 'redeal')} there are no more, and it is an ordinary card."
        return text

    def rulings(self, variant: Variant) -> list[str]:
        rulings = [] if self.on.pair else [f"Face down, {self.on.one} does not end the hand."]
        if len(self.trigger_cards) == 1 and not variant.has_wilds:
            rulings.append("It is not wild.")
        if variant.house.stakes.ante and not self.ante:
            rulings.append("There is no new ante for a redeal.")
        rulings.append(SIDE_POTS_JOIN)
        if self.limit:
            rulings.append("Redeals are counted for each pot, not for the whole evening.")
        else:
            rulings.append(f"After {MAX_REDEALS} redeals there are no more, and the next deal stands.")
        return rulings

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Triggered, "The hand is redealt")]
