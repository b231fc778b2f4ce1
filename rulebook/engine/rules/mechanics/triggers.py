"""Cards that make something happen when they land face up in a hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import Dealt, Noted, Redealt, Scrambled, Triggered
from rulebook.engine.words import an, chips, counted, number, times, upper_first

from ..choices import Offer, Purpose
from ..game import MAX_REDEALS, Misdeal
from .base import PLAIN, Trait, Trigger, Twist, Upset
from .fields import ANY_CASE, Cards, Fee, PotCap, Setting, key

if TYPE_CHECKING:
    from ..game import Game
    from ..variant import Variant


class UpCard(Trigger):
    on: Annotated[Cards, key("Cue", "The ranks, or single cards, that set it off by landing face up")]

    @property
    def cues(self) -> frozenset[Card]:
        return self.on.cards

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and card in self.on.cards:
            self.fire(game, seat, card)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        raise NotImplementedError

    def heading(self) -> str:
        return f"An up {self.on.words}"

    def absence(self, variant: Variant) -> str:
        still_a_cue = any(self.cues & watcher.cues for watcher in variant.watchers)
        return "" if still_a_cue else f"{self.heading()} does nothing special."

    def whoever(self, variant: Variant) -> str:
        card = self.on.one
        return f"A player who turns up {card}" if variant.no_peek else f"A player who gets {card} face up"

    def twists(self, variant: Variant) -> list[Twist]:
        return [self.when_it_causes(Triggered, f"{upper_first(self.on.one)} lands face up")]


class Extra(UpCard):
    """An up card earns another card."""

    traits = PLAIN

    face: Annotated[Literal["up", "down"], ANY_CASE, key("Bonus card", "Which way up the extra card comes")] = "up"

    def settings(self) -> dict[str, Setting]:
        return {"face": Setting("Bonus card", self.face, "up or down", ("up", "down"))}

    @property
    def extra_up_cards(self) -> int:
        return len(self.cues) if self.face == "up" else 0

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return 0, len(self.cues if up is None else self.cues.intersection(up))

    def effects(self) -> tuple[str, ...]:
        return (f"The player gets an extra card, face {self.face}",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        if game.can_spare():
            self.announce(game, seat, card)
            game.give(self.key, seat, up=self.face == "up")
        else:
            game.emit(Noted("running-out", "has earned an extra card, but there is none to spare.", seat))

    def aloud(self, variant: Variant) -> str:
        return f"{self.heading()} earns an extra {self.face} card."

    def describe(self, variant: Variant) -> str:
        text = f"{self.whoever(variant)} is dealt an extra card at once, face {self.face}."
        if self.face == "up":
            return f"{text} It counts like any other up card, so another {self.on.words} earns another."
        return f"{text} It stays unseen, like the rest." if variant.no_peek else text

    def rulings(self, variant: Variant) -> list[str]:
        return ["If the deck cannot spare a bonus card, it is skipped."]


def pot_to_match(game: Game, pot: int, cap: int | None, seat: int) -> int:
    return min(pot, cap or pot, game.table.seats[seat].stack)


def matching(cap: int | None) -> str:
    return f"match the pot, up to {chips(cap)}" if cap else "match the pot"


class PayOrFold(UpCard):
    """An up card’s holder matches the pot or folds."""

    matches_pot = True
    traits = PLAIN & ~Trait.NO_FEES

    cap: PotCap = None

    @property
    def pot_cap(self) -> int | None:
        return self.cap

    def settings(self) -> dict[str, Setting]:
        return {"cap": Setting.cap(self.cap)}

    def effects(self) -> tuple[str, ...]:
        return (f"The player must {matching(self.cap)}{',' if self.cap else ''} or fold",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        price = pot_to_match(game, game.table.pot, self.cap, seat)
        if not price or game.offer(self.key, seat, Offer.STAY_IN, price, f"Pay {price:,} to stay in?"):
            game.charge(self.key, seat, price, "to stay in")
        else:
            game.fold(self.key, seat, f"folds rather than pay {price:,}", chosen=True)

    def aloud(self, variant: Variant) -> str:
        return f"{self.heading()}: {matching(self.cap)}, or fold."

    def describe(self, variant: Variant) -> str:
        return f"{self.whoever(variant)} must choose before the next card: {matching(self.cap)}, or fold."

    def rulings(self, variant: Variant) -> list[str]:
        return ["A player who cannot pay it all pays what they have and stays in."]


class Fold(UpCard):
    """An up card folds its holder."""

    traits = PLAIN

    def upset(self, card: Card) -> Upset | None:
        return Upset.FOLDS if card in self.cues else None

    def effects(self) -> tuple[str, ...]:
        return ("The player is out of the hand",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.fold(self.key, seat, "must fold")

    def aloud(self, variant: Variant) -> str:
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

    def upset(self, card: Card) -> Upset | None:
        """With a limit, the redeals may have run out."""
        return Upset.REDEALS if card in self.cues and not self.limit else None

    def effects(self) -> tuple[str, ...]:
        return (f"The hand ends and is dealt again, {'with a' if self.ante else 'with no'} new ante",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        so_far = sum(isinstance(event, Redealt) and event.rule == self.key for event in game.events)
        if so_far < (self.limit or MAX_REDEALS):
            self.announce(game, seat, card)
            raise Misdeal(self.key, self.ante)
        game.emit(
            Noted(self.key, f"After {counted(so_far, 'redeal')} there are no more, so {card} is an ordinary card.")
        )

    def aloud(self, variant: Variant) -> str:
        limit = f", up to {times(self.limit)}" if self.limit else ""
        return f"{self.heading()} means a redeal{' and a new ante' if self.ante else ''}{limit}."

    def describe(self, variant: Variant) -> str:
        ante = ", everyone antes again," if self.ante else ""
        text = f"If {self.on.one} lands face up, the hand ends at once. The pot stays{ante} and the cards are redealt."
        if self.limit:
            return f"{text} After {counted(self.limit, 'redeal')} there are no more, and it is an ordinary card."
        return text

    def rulings(self, variant: Variant) -> list[str]:
        rulings = ["On a redeal everyone is dealt back in, even those who had folded."]
        if not self.ante:
            rulings.append("There is no new ante for a redeal.")
        if self.limit:
            rulings.append("Redeals are counted for each pot, not for the whole evening.")
        return rulings

    def twists(self, variant: Variant) -> list[Twist]:
        return [self.when_it_causes(Triggered, "The hand is redealt")]


class Buy(UpCard):
    """An up card’s holder may buy down cards, and everyone else then gets some."""

    effort = 1.5
    traits = PLAIN & ~Trait.NO_FEES

    fee: Annotated[Fee, key("Fee", "The price of the extra cards")] = 1
    cards: Annotated[int, key("Cards bought", "How many the buyer gets", ge=1, le=4)] = 2
    others: Annotated[int, key("Cards for the rest", "How many each other player gets", ge=0, le=4)] = 1

    def settings(self) -> dict[str, Setting]:
        return {"fee": Setting.fee("Fee for the extra cards", self.fee)}

    def _deal(self, cards: str) -> str:
        return f"pay {self.fee} for {counted(self.cards, cards)}" if self.fee else f"take {counted(self.cards, cards)}"

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return 0, 2 * len(self.on.cards) * max(self.cards, self.others)  # a folded card can be dealt again

    def effects(self) -> tuple[str, ...]:
        return (f"The player may {self._deal('more down card')}, if the deck can spare them",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.after_round.append(partial(self._offer, game, seat))

    def _offer(self, game: Game, seat: int) -> None:
        if not game.table.seats[seat].live:
            return
        takers = [seat] * self.cards + game.table.clockwise(seat)[1:] * self.others
        if not game.can_spare(len(takers)):
            game.emit(Noted(self.key, "cannot buy: there are not enough cards for everyone.", seat))
        elif game.offer(self.key, seat, Offer.MORE_CARDS, self.fee, f"Will you {self._deal('more down card')}?"):
            game.charge(self.key, seat, self.fee, f"for {counted(self.cards, 'more card')}")
            for taker in takers:
                game.give(self.key, taker, up=False)
        else:
            game.emit(Noted(self.key, "does not buy.", seat))

    def aloud(self, variant: Variant) -> str:
        others = f"; then everyone else gets {number(self.others)}" if self.others else ""
        return f"{self.heading()} may {self._deal('down card')}{others}."

    def describe(self, variant: Variant) -> str:
        text = f"{self.whoever(variant)} may {self._deal('more down card')}."
        if self.others:
            text += f" If they do, every other player still in gets {number(self.others)}, free."
        if variant.no_peek:
            return f"{text} This happens at once, and the new cards stay unseen."
        return f"{text} Finish dealing the round first."

    def rulings(self, variant: Variant) -> list[str]:
        when = "" if variant.no_peek else " between the deal and the bet, and"
        return [f"The extra cards are offered{when} only if there are enough for everyone."]

    def most_in_fees(self, variant: Variant) -> int:
        return self.fee * len(self.on.cards)

    def twists(self, variant: Variant) -> list[Twist]:
        return [self.when_it_causes(Dealt, "Someone buys extra cards")]


class Scramble(UpCard):
    """An up card’s holder may have some of everyone’s cards shuffled. The entry’s name is what they call."""

    effort = 2
    traits = Trait.AS_STACKED | Trait.NO_FEES

    cards: Annotated[int, key("Cards", "How many each player gives up", ge=1, le=4)] = 3

    def effects(self) -> tuple[str, ...]:
        return (f"The player may call {an(self.name)} once the round is dealt",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.after_round.append(partial(self._offer, game, seat, len(game.events)))

    def _offer(self, game: Game, seat: int, since: int) -> None:
        seats = game.table.seats
        if not seats[seat].live or any(isinstance(event, Scrambled) for event in game.events[since:]):
            return
        if not game.offer(self.key, seat, Offer.SCRAMBLE, 0, f"Will you call {an(self.name)}?"):
            game.emit(Noted(self.key, f"does not call {an(self.name)}.", seat))
            return
        game.emit(Noted(self.key, f"calls {an(self.name)}: everyone gives up {counted(self.cards, 'card')}.", seat))
        given = [
            (giver, card)
            for giver in game.table.live
            for card in game.select(self.key, giver, Purpose.GIVE, seats[giver].cards, self.cards)
        ]
        back = game.deck.shuffled(card for _, card in given)
        game.emit(
            Scrambled(self.key, tuple((giver, card, got) for (giver, card), got in zip(given, back, strict=True)))
        )

    def aloud(self, variant: Variant) -> str:
        cards = counted(self.cards, "card")
        return f"{self.heading()} may call {an(self.name)}: {cards} each are shuffled and dealt back."

    def describe(self, variant: Variant) -> str:
        return (
            f"{self.whoever(variant)} may call {an(self.name)} once the round is dealt. Everyone gives up "
            f"{counted(self.cards, 'card')}. Shuffle those together and deal them back, {number(self.cards)} each."
        )

    def rulings(self, variant: Variant) -> list[str]:
        return [
            f"{upper_first(an(self.name))} can be called at most once a round.",
            "Players choose which cards to give, and get back as many up and as many down as they gave.",
            "Cards dealt back set nothing off.",
        ]

    def twists(self, variant: Variant) -> list[Twist]:
        return [self.when_it_causes(Scrambled, f"{upper_first(an(self.name))} is called")]
