"""Cards that make something happen when they land face up in a hand."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from rulebook.engine.cards.card import Card
from rulebook.engine.table.events import Dealt, Noted, Redealt, Scrambled
from rulebook.engine.words import chips, counted, number, times, upper_first

from ..game import MAX_REDEALS, Misdeal
from .base import Watcher
from .fields import ANY_CASE, Cap, Cards, Fee

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..game import Game
    from ..variant import Variant

Several = Annotated[int, Field(ge=1, le=4)]


class Trigger(Watcher):
    group = "trigger"


class UpCard(Trigger):
    on: Cards

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and card in self.on.cards:
            self.fire(game, seat, card)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        raise NotImplementedError

    def heading(self) -> str:
        return f"An up {self.on.words}"

    def absence(self, variant: Variant) -> str:
        return f"{self.heading()} does nothing special."

    def whoever(self, variant: Variant) -> str:
        card = self.on.one
        return f"A player who turns up {card}" if variant.no_peek else f"A player who gets {card} face up"

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {f"{upper_first(self.on.one)} lands face up": self.caused(hand) > 0}


class Extra(UpCard):
    amounts = {"face": "Bonus card"}

    face: Annotated[Literal["up", "down"], ANY_CASE] = "up"

    @property
    def size_change(self) -> tuple[int, int]:
        return 0, len(self.on.cards)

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
    matches_pot = True
    amounts = {"cap": "Cap on matching the pot"}

    cap: Cap = None

    def effects(self) -> tuple[str, ...]:
        return ("The player must match the pot or fold",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        price = pot_to_match(game, game.table.pot, self.cap, seat)
        if not price or game.decider.accepts(game, seat, "stay in", price):
            game.charge(self.key, seat, price, "to stay in")
        else:
            game.fold(self.key, seat, f"folds rather than pay {price:,}")

    def aloud(self, variant: Variant) -> str:
        return f"{self.heading()}: {matching(self.cap)}, or fold."

    def describe(self, variant: Variant) -> str:
        return f"{self.whoever(variant)} must choose before the next card: {matching(self.cap)}, or fold."

    def rulings(self, variant: Variant) -> list[str]:
        return ["A player who cannot cover the pot pays what they have and stays in."]


class Fold(UpCard):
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
    ante: bool = False
    limit: Annotated[int, Field(ge=1, le=10)] | None = None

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
        return f"{self.heading()} means a redeal{' and a new ante' * self.ante}{limit}."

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

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {"The hand is redealt": self.caused(hand) > 0}


class Buy(UpCard):
    effort = 1.5
    amounts = {"fee": "Fee for the extra cards"}

    fee: Fee = 1
    cards: Several = 2
    others: Annotated[int, Field(ge=0, le=4)] = 1

    @property
    def size_change(self) -> tuple[int, int]:
        return 0, 2 * len(self.on.cards) * max(self.cards, self.others)  # a folded card can be dealt again

    def effects(self) -> tuple[str, ...]:
        return (f"The player may pay for {counted(self.cards, 'more down card')}, if the deck can spare them",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.after_round.append(partial(self._offer, game, seat))

    def _offer(self, game: Game, seat: int) -> None:
        if not game.table.seats[seat].live:
            return
        takers = [seat] * self.cards + game.table.clockwise(seat)[1:] * self.others
        if not game.can_spare(len(takers)):
            game.emit(Noted(self.key, "cannot buy: there are not enough cards for everyone.", seat))
        elif game.can_afford(seat, self.fee) and game.decider.accepts(game, seat, "more cards", self.fee):
            game.charge(self.key, seat, self.fee, f"for {counted(self.cards, 'more card')}")
            for taker in takers:
                game.give(self.key, taker, up=False)
        else:
            game.emit(Noted(self.key, "does not buy.", seat))

    def aloud(self, variant: Variant) -> str:
        others = f"; then everyone else gets {number(self.others)}" if self.others else ""
        return f"{self.heading()} may pay {self.fee} for {counted(self.cards, 'down card')}{others}."

    def describe(self, variant: Variant) -> str:
        text = f"{self.whoever(variant)} may pay {self.fee} for {counted(self.cards, 'more down card')}."
        if self.others:
            text += f" If they do, every other player still in gets {number(self.others)}, free."
        return f"{text} This happens at once, and the new cards stay unseen." if variant.no_peek else text

    def rulings(self, variant: Variant) -> list[str]:
        when = "" if variant.no_peek else " once that round has been dealt, and"
        return [f"The extra cards are offered{when} only if there are enough for everyone."]

    def most_in_fees(self, variant: Variant) -> int:
        return self.fee * len(self.on.cards)

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {"Someone buys extra cards": self.caused(hand, Dealt) > 0}


class Scramble(UpCard):
    effort = 2

    cards: Several = 3

    def effects(self) -> tuple[str, ...]:
        return (f"The player may call a {self.name} once the round is dealt",)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        self.announce(game, seat, card)
        game.after_round.append(partial(self._offer, game, seat, len(game.events)))

    def _offer(self, game: Game, seat: int, since: int) -> None:
        seats = game.table.seats
        if not seats[seat].live or any(isinstance(event, Scrambled) for event in game.events[since:]):
            return
        if not game.decider.accepts(game, seat, "scramble", 0):
            game.emit(Noted(self.key, f"does not call a {self.name}.", seat))
            return
        game.emit(Noted(self.key, f"calls a {self.name}: everyone gives up {counted(self.cards, 'card')}.", seat))
        given = [
            (giver, card)
            for giver in game.table.live
            for card in game.decider.select(
                game, giver, "give", seats[giver].cards, min(self.cards, len(seats[giver].cards))
            )
        ]
        back = sorted((card for _, card in given), key=lambda _: game.rng.random())
        game.emit(
            Scrambled(self.key, tuple((giver, card, got) for (giver, card), got in zip(given, back, strict=True)))
        )

    def aloud(self, variant: Variant) -> str:
        return (
            f"{self.heading()} may call a {self.name}: {counted(self.cards, 'card')} each are shuffled and dealt back."
        )

    def describe(self, variant: Variant) -> str:
        return (
            f"{self.whoever(variant)} may call a {self.name}. Everyone gives up {counted(self.cards, 'card')}, which "
            f"are shuffled together and dealt back, {number(self.cards)} each."
        )

    def rulings(self, variant: Variant) -> list[str]:
        return [
            f"A {self.name} is called after that round has been dealt, and at most once a round.",
            "Players choose which cards to give, and get back as many up and as many down as they gave.",
            "Cards dealt back set nothing off.",
        ]

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        return {f"A {self.name} is called": self.caused(hand, Scrambled) > 0}
