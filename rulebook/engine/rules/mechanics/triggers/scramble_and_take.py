"""Up cards that let their holder at other players’ cards."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.money import Money
from rulebook.engine.rules.choices import Offer, Purpose, Target, TargetChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Noted, Scrambled, Taken
from rulebook.engine.words import an, counted, number, upper_first

from ..hooks_and_traits import NotableEvent, Trait
from ..key_types import key
from .up_card_base import UpCard


class Scramble(UpCard):
    """An up card’s holder may scramble some of everyone’s cards. The entry’s name is what they call."""

    effort = 2
    traits = Trait.KNOWN_SHAPE | Trait.AS_STACKED | Trait.NO_FEES

    cards: Annotated[int, key("Cards", "How many each player gives up", ge=1, le=4)] = 3

    def deed(self, money: Money) -> str:
        return f"may call {an(self.name)} once the round is dealt"

    def offer(self, game: Game, seat: int, since: int) -> None:
        seats = game.table.seats
        if any(isinstance(event, Scrambled) for event in game.events[since:]):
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

    def short_text(self, variant: Variant) -> str:
        cards = counted(self.cards, "card")
        return f"{self.catch()} and you may call {an(self.name)}: {cards} each are shuffled and dealt back."

    def describe(self, variant: Variant) -> str:
        return (
            f"{self.whoever(variant)} may call {an(self.name)} once the round is dealt. Everyone gives up "
            f"{counted(self.cards, 'card')}. Shuffle those together and deal them back, {number(self.cards)} each."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield f"{upper_first(an(self.name))} can be called at most once a round."
        yield "Players choose which cards to give, and get back as many up and as many down as they gave."
        yield "Cards dealt back set nothing off."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Scrambled, f"{upper_first(an(self.name))} is called")]


class Take(UpCard):
    """An up card’s holder may take one card from another player."""

    effort = 2
    traits = Trait.KNOWN_SHAPE | Trait.NO_FEES

    @property
    def extra_up_cards(self) -> int:
        return self.on.most

    def size_change(self, up: Sequence[Card] | None) -> tuple[int, int]:
        return -self.on.most, self.on.most

    def deed(self, money: Money) -> str:
        return "may take a card from another player once the round is dealt"

    def offer(self, game: Game, seat: int, since: int) -> None:
        seats = game.table.seats
        targets = [Target(None, None)]
        for other in game.table.live:
            if other != seat and len(seats[other].cards) > 1:
                targets += [Target(other, card) for card in seats[other].up]
                targets += [Target(other, None)] if seats[other].down else []
        loser, card = game.ask(TargetChoice(self.key, seat, tuple(targets))) if len(targets) > 1 else targets[0]
        if loser is None:
            game.emit(Noted(self.key, "takes nothing.", seat))
        else:
            game.emit(Taken(self.key, seat, loser, card or game.deck.shuffled(seats[loser].down)[0], up=bool(card)))

    def short_text(self, variant: Variant) -> str:
        return f"{self.catch()} and you may take a card from anyone: an up card, or a down card at random."

    def describe(self, variant: Variant) -> str:
        return (
            f"{self.whoever(variant)} may take one card from another player still in: any up card, or a down card at "
            "random. It stays the same way up and is not replaced, so hands can end with different numbers of cards."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        if not variant.no_peek:
            yield (
                "Cards are taken after the round is dealt and before its bet, in dealing order. You keep your turn "
                "even if the card that earned it has been taken."
            )
        yield f"Taking {self.on.one} from another player sets nothing off."
        yield "A player’s only card cannot be taken."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Taken, "Someone takes another player’s card")]

    def faults(self, variant: Variant) -> list[str]:
        return ["it could take a door card before the bring-in. Play with no bring-in."] if variant.bring_in else []
