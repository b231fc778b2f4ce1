"""Markers: cards in the centre that belong to no hand. They are turned, laid, and set things off."""

from collections.abc import Iterable, Sequence

from rulebook.engine.cards.card import JOKERS, Card
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game, Misdeal
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Banished, Discarded, Folded, MarkerLaid, Noted
from rulebook.engine.words import an

from ..hooks_and_traits import PLAIN, CommonEffect, MarkerReader, NotableEvent, Trait, Trigger
from ..key_errors import unknown_marker
from ..key_types import MarkerName
from .redeal_and_ride import must_stand


def _matches(card: Card, marker: Card) -> bool:
    """A joker in a hand has no rank. As a marker, it is an ace."""
    return card.rank is marker.rank and card not in JOKERS


class MarkPair(Trigger):
    """A new pair on a board lays the next card face up as a marker."""

    effort = 1.5
    traits = PLAIN & ~Trait.AS_STACKED
    fixed_heading = "A pair showing"

    marker: MarkerName

    @property
    def lays_marker(self) -> str:
        return self.marker

    def effects(self, money: Money) -> tuple[str, ...]:
        return (f"It pairs the board, so the next card goes to the centre as the {self.marker}",)

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if not up or not game.table.seats[seat].pairs_with(card):
            return
        if game.can_spare():
            self.announce(game, seat, card)
            game.emit(MarkerLaid(self.key, self.marker, game.draw(None), up=True))
        else:
            game.emit(Noted("running-out", f"shows a pair, but there is no card to spare for the {self.marker}.", seat))

    def short_text(self, variant: Variant) -> str:
        return f"Each new pair showing turns up a {self.marker}."

    def describe(self, variant: Variant) -> str:
        return (
            f"Whenever a player’s up cards make a pair, deal the next card face up in the centre as the {self.marker}. "
            "Do so at once, before anyone else gets a card. It belongs to no hand. "
            "Each later pair replaces it with a new one."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield (
            "Pairs go by the ranks printed on the cards, wild or not. A third or fourth card of a rank is not a new "
            "pair."
        )

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(MarkerLaid, f"The {self.marker} is replaced at least once", times=2)]


class Turned(MarkerReader, Trigger):
    """It is set off when a face-down marker is turned."""

    def on_marker(self, game: Game, marker: str, card: Card) -> None:
        if marker == self.marker:
            self.announce(game, None, card)
            self.fire(game, card)

    def fire(self, game: Game, card: Card) -> None:
        raise NotImplementedError

    def faults(self, variant: Variant) -> list[str]:
        return unknown_marker("marker", self.marker, variant.markers)


class LoseCards(Turned):
    """When a marker is turned, every card of its rank is discarded."""

    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES | Trait.NO_CHOICES

    @property
    def discards_marker(self) -> str:
        return self.marker

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return -4, 0  # the other three, and one of them again after a reshuffle

    def effects(self, money: Money) -> tuple[str, ...]:
        return ("Every card of its rank, up or down, is discarded",)

    def fire(self, game: Game, card: Card) -> None:
        was_wild = card.rank in game.variant.wild_ranks(game.table)
        game.emit(Banished(self.key, card.rank))
        if was_wild:
            game.emit(Noted(self.key, f"The {self.marker} matches the wild rank, so those wild cards are gone."))
        for seat in game.table.live:
            if lost := tuple(held for held in game.table.seats[seat].cards if _matches(held, card)):
                game.emit(Discarded(self.key, seat, lost))

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if card.rank in game.table.banished and card not in JOKERS:
            game.emit(Noted(self.key, f"has been dealt {an(card.rank.word)}, the rank of the {self.marker}.", seat))
            game.emit(Discarded(self.key, seat, (card,)))

    def short_text(self, variant: Variant) -> str:
        return f"Discard the {self.marker}’s rank."

    def describe(self, variant: Variant) -> str:
        text = f"When the {self.marker} is turned, everyone discards every card of its rank, up or down."
        alone = len(variant.wilds) == 1 and variant.wilds[0].moves
        return f"{text} If that is the wild rank, nothing is wild." if alone else text

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield f"Cards lost to the {self.marker} are not replaced, and any of that rank dealt later go too."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Discarded, f"The {self.marker} costs someone a card")]


class FoldShowing(Turned):
    """When a marker is turned, anyone showing its rank folds."""

    traits = PLAIN & ~Trait.AS_STACKED

    def effects(self, money: Money) -> tuple[str, ...]:
        return ("Anyone showing its rank must fold",)

    def fire(self, game: Game, card: Card) -> None:
        table = game.table
        caught = [seat for seat in table.live if any(_matches(shown, card) for shown in table.seats[seat].up)]
        if caught == table.live and must_stand(table):
            game.emit(Noted(self.key, "That would fold everyone, and there are no more redeals, so nobody folds."))
            return
        if caught == table.live:
            game.emit(Noted(self.key, "That would fold everyone, so the hand is dealt again."))
            raise Misdeal(self.key, ante=False)
        for seat in caught:
            game.fold(self.key, seat, f"shows {an(card.rank.word)} and must fold")

    def short_text(self, variant: Variant) -> str:
        return f"Show the {self.marker}’s rank and you fold."

    def describe(self, variant: Variant) -> str:
        return (
            f"When the {self.marker} is turned, anyone with its rank among their up cards must fold. "
            "Down cards are safe."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        ante = ", with no new ante" if variant.house.stakes.ante else ""
        yield f"If the {self.marker} would fold everyone, the pot stays and the hand is redealt to all{ante}."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Folded, f"The {self.marker} folds someone")]


class Kill(MarkerReader, Trigger):
    """Once a marker is face up, any card of its rank that lands face up puts its holder out."""

    traits = PLAIN & ~Trait.AS_STACKED
    common_effect = CommonEffect.PUT_OUT

    def deed(self, money: Money) -> str:
        return "is out of the hand"

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        if up and self.marker in game.table.turned and _matches(card, game.table.markers[self.marker]):
            self.announce(game, seat, card)
            game.fold(self.key, seat, f"is out, for matching the {self.marker}")

    def short_text(self, variant: Variant) -> str:
        return f"{'Turn' if variant.no_peek else 'Catch'} the {self.marker}’s rank and you’re out."

    def describe(self, variant: Variant) -> str:
        if variant.no_peek:
            return f"A player who turns up a card of the same rank as the {self.marker} is out at once."
        return f"Once the {self.marker} is face up, a player who gets an up card of its rank is out at once."

    def assumed(self, variant: Variant) -> str:
        return f"Nobody here is taken to have matched the {self.marker}. Leave out anyone who did."

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield f"The {self.marker} strikes at any point in the hand, but a card that stays face down never matches it."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Folded, f"The {self.marker} puts someone out")]
