"""Getting cards from the deck to the players, and what happens when it runs short."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from rulebook.engine.cards.card import JOKER
from rulebook.engine.rules.choices import Offer
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Burned, Noted, PaidFee, Reshuffled, Shared
from rulebook.engine.words import counted, number, sentences, upper_first

from ..dealing_order import turn_order
from ..hooks_and_traits import PLAIN, NotableEvent, RoutineStep, Step, Trait, causing
from ..key_types import ANY_CASE, Count, Fee, Setting, key


def each_served(game: Game, seats: Sequence[int]) -> Iterator[int]:
    """The seats in turn, with a card kept back from bonuses and markers for each one still waiting."""
    for place, seat in enumerate(seats, 1):
        game.owed = len(seats) - place
        if game.table.seats[seat].live:
            yield seat


def _burn(game: Game, cards: int) -> bool:
    """Burns a card, and says whether there are enough left for a deal. The deck's last card is never dealt."""
    table = game.table
    needed = cards + 1 + (game.place == game.variant.shape.last_deal)
    if len(game.deck) < needed and table.burns:
        game.deck.shuffle_in(table.burns)
        game.emit(Reshuffled("running-out", burns=True))
    enough = len(game.deck) >= needed
    if len(game.deck) > 1:
        game.emit(Burned("running-out", game.deck.burn()))
    return enough


class Deal(Step):
    """Each player gets some cards: first the down ones, then the up."""

    down: Annotated[Count, key("Down cards", "How many face down")] = 0
    up: Annotated[Count, key("Up cards", "How many face up")] = 0
    flip_fee: Annotated[Fee | None, key("Flip fee", "The price of taking its one card the other way up")] = None

    def movement(self) -> Moves:
        return Moves(self.down, self.up, self.flip_fee)

    @property
    def difficulty(self) -> float:
        return 0 if self.flip_fee is None else self.effort

    def promises(self) -> Trait:
        return PLAIN if self.flip_fee is None else PLAIN & ~Trait.NO_FEES

    @property
    def _other_way(self) -> str:
        return "up" if self.down else "down"

    def run(self, game: Game) -> None:
        variant, table, rule = game.variant, game.table, game.rule
        if variant.burns and table.seats[table.live[0]].cards and not _burn(game, len(table.live) * self.moves.dealt):
            self._stand_in(game)
            return
        faces = [False] * self.down + [True] * self.up
        for place, up in enumerate(faces, 1):
            supply = variant.supply_on(table.street) if up else None
            if game.available + (len(table.centre) if supply else 0) < len(table.live):
                self._stand_in(game)
            elif supply:
                supply.hand_out(game, last=place == len(faces) and not game.up_cards_follow)
            else:
                for seat in each_served(game, turn_order(game) if up else table.live):
                    game.give(rule, seat, up if self.flip_fee is None else up != self._flips(game, seat))
            game.end_round()

    def _flips(self, game: Game, seat: int) -> bool:
        fee, way = self.flip_fee or 0, self._other_way
        question = f"Will you {game.money.at_a_price(f'take this card face {way}', fee)}?"
        if flips := game.offer(game.rule, seat, Offer.OTHER_WAY_UP, fee, question):
            game.charge(game.rule, seat, fee, f"to take the card {way}")
        return flips

    def _stand_in(self, game: Game) -> None:
        if game.available:
            game.emit(Shared("running-out", game.draw(None), planned=False))
        else:
            game.emit(Noted("running-out", "There are no cards left, so this deal is skipped."))

    def describe(self, variant: Variant, street: str) -> str:
        if self.up and (supply := variant.supply_on(street)):
            bought = f"{supply.how} {'an up card' if self.up == 1 else counted(self.up, 'up card')}"
            if supply.may_stay_down:
                bought = f"{supply.how} {'a card' if self.up == 1 else counted(self.up, 'card')}"
            dealt = f"gets {counted(self.down, 'card')} down, then " if self.down else ""
            return f"Each player {dealt}{bought}."
        cards = f"{counted(self.down or self.up, 'card')} {'down' if self.down else 'up'}"
        if self.down and self.up:
            cards += f" and {number(self.up)} up"
        flip = variant.money.at_a_price(f"take it {self._other_way} instead", self.flip_fee or 0)
        between = "bet or burn" if variant.burns else "bet"
        return sentences(
            f"Each player gets {cards}.",
            f"There is no {between} between them." if self.up > 1 and not self.down else "",
            "Nobody may look at them." if variant.no_peek and self.down else "",
            "" if self.flip_fee is None else f"Before it is dealt, they may {flip}.",
        )

    def short_text(self, variant: Variant, street: str) -> str:
        if self.flip_fee is None:
            return ""
        card = "last" if variant.plan[variant.shape.last_deal].step is self else street
        return f"{upper_first(variant.money.at_a_price(f'take the {card} card {self._other_way}', self.flip_fee))}."

    def caption(self, variant: Variant, street: str) -> str:
        if self.up and (supply := variant.supply_on(street)):
            return supply.verb
        return "" if self.flip_fee is None else f"or {self._other_way}"

    def rulings(self, variant: Variant) -> Iterable[str]:
        return [] if self.flip_fee is None else ["Each player chooses in turn, before seeing the card."]

    def settings(self) -> dict[str, Setting]:
        if self.flip_fee is None:
            return {}
        return {"flip_fee": Setting.fee(f"Fee to take the card {self._other_way}", self.flip_fee)}

    def most_in_fees(self, variant: Variant) -> int:
        return self.flip_fee or 0

    def notable_events(self, rule: str) -> list[NotableEvent]:
        return [causing(rule, PaidFee, f"Someone pays to take the card {self._other_way}")] if self.flip_fee else []

    def faults(self, variant: Variant, street: str) -> list[str]:
        if self.flip_fee is not None and (self.down + self.up != 1 or (self.up and variant.supply_on(street))):
            return ["flip_fee needs a street that deals exactly one card from the deck."]
        return [] if self.down or self.up else ["a deal needs some cards, down or up."]


class ShareCard(RoutineStep):
    """Cards go face up in the centre, where they are in every hand and on every board."""

    traits = PLAIN & ~Trait.AS_STACKED

    card: Annotated[Literal["card", "joker"], ANY_CASE, key("Card", "One from the deck, or a wild joker")] = "card"
    cards: Annotated[int, key("Cards", "How many from the deck", ge=1, le=5)] = 1

    def movement(self) -> Moves:
        return Moves(joker=True) if self.card == "joker" else Moves(shared=self.cards)

    def run(self, game: Game) -> None:
        if self.moves.joker:
            game.emit(Shared(game.rule, JOKER, planned=True))
            return
        if game.variant.burns and game.rounds:
            _burn(game, self.cards)
        for _ in range(min(self.cards, game.available)):
            game.emit(Shared(game.rule, game.draw(None), planned=True))

    def faults(self, variant: Variant, street: str) -> list[str]:
        return ["there is only one joker to share."] if self.moves.joker and self.cards > 1 else []

    def describe(self, variant: Variant, street: str) -> str:
        card = (
            "a joker, which is not part of the deck,"
            if self.moves.joker
            else f"{counted(self.cards, 'card')} from the deck"
        )
        wild = "It is wild, and counts" if self.moves.joker else "It counts" if self.cards == 1 else "They count"
        return f"Put {card} face up in the centre. {wild} in everyone’s hand and on everyone’s board."
