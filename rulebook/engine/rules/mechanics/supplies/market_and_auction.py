"""Up cards that are bought from a sliding market, or picked in a draft."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from rulebook.engine.cards.card import Card
from rulebook.engine.rules.choices import BidChoice, Lot, LotChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import board_score
from rulebook.engine.table.events import Bid, Dealt, LaidOut, PaidFee, Source, Swept, TurnBasis, TurnsSet
from rulebook.engine.table.table import Table
from rulebook.engine.words import ORDINALS, counted, upper_first

from ..dealing_order import BASES, turn_order
from ..hooks_and_traits import NotableEvent, Trait, UpCardSource, any_event
from ..key_types import ANY_CASE, Fee, Fees, Setting, key
from ..steps.deal_and_burn import each_served


class Market(UpCardSource):
    """Up cards are bought from a sliding line, or unseen from the top of the deck."""

    verb = "buy"
    how = "buys"
    traits = Trait.KNOWN_SHAPE | Trait.UP_CARDS_STAY
    fixed_heading = "The market"

    prices: Annotated[Fees, key("Prices", "One for each face-up card in the line")]
    unseen: Annotated[Fee, key("Unseen card", "The price of the deck’s top card")]
    unseen_face: Annotated[
        Literal["up", "down"], ANY_CASE, key("Unseen card’s face", "Which way up the deck’s top card is taken")
    ] = "up"

    @property
    def may_stay_down(self) -> bool:
        return self.unseen_face == "down"

    @property
    def _on_the_deck(self) -> bool:
        """Whether the line is laid as two cards, one of them on top of the deck."""
        return len(self.prices) == 2 and not self.may_stay_down

    def settings(self) -> dict[str, Setting]:
        return {
            "prices": Setting.fees("Prices of the face-up cards, in order", self.prices),
            "unseen": Setting.fee("Price of the unseen card", self.unseen),
        }

    @property
    def stalls(self) -> tuple[str, ...]:
        if self._on_the_deck:
            return "Beside the deck", "On the deck"
        return tuple(map(upper_first, ORDINALS[: len(self.prices)]))

    def lots(self, variant: Variant, table: Table) -> list[Lot]:
        prices = list(self.prices[: len(table.centre)])
        if table.undealt + (0 if variant.burns else len(table.dead)):
            return [*map(Lot, table.centre, prices), Lot(None, self.unseen)]
        if prices and not self.unseen:
            prices[prices.index(min(prices))] = 0
        return list(map(Lot, table.centre, prices))

    def display(self, variant: Variant, table: Table) -> list[tuple[str, Card | None]]:
        return [
            (f"Costs {variant.money.spoken(price)}" if price else "Free", card)
            for card, price in self.lots(variant, table)
        ]

    def hand_out(self, game: Game, last: bool) -> None:
        self._restock(game)
        for seat in each_served(game, turn_order(game)):
            lots = self.lots(game.variant, game.table)
            affordable = [lot for lot in lots if game.can_afford(seat, lot.price)]
            lots = affordable or [min(lots, key=lambda lot: lot.price)]
            card, price = game.ask(LotChoice(self.key, seat, tuple(lots), "Which card will you buy?"))
            game.charge(self.key, seat, price, f"for {card or 'the unseen card'}")
            up = bool(card) or not self.may_stay_down
            game.give(self.key, seat, up, card, source=Source.BOUGHT if card else Source.BOUGHT_UNSEEN)
            self._restock(game)
        if last and game.table.centre:
            game.emit(Swept(self.key, tuple(game.table.centre)))

    def _restock(self, game: Game) -> None:
        if wanted := min(len(self.prices) - len(game.table.centre), game.available):
            game.emit(LaidOut(self.key, tuple(game.draw(None) for _ in range(wanted))))

    def short_text(self, variant: Variant) -> str:
        costs, prices = variant.money.costs, f" at {variant.money.told_each(self.prices, 'or')}"
        if len(self.prices) == 2:
            prices = f": one {costs(self.prices[0])} and one {costs(self.prices[1])}"
        cards = f"{'Later' if self.start else 'Your'} {'cards' if self.may_stay_down else 'up cards'}"
        down = " and stays down" if self.may_stay_down else ""
        return f"{cards} come from the centre{prices}. The unseen card {costs(self.unseen)}{down}."

    def describe(self, variant: Variant) -> str:
        costs = variant.money.costs
        if self._on_the_deck:
            first, second = map(costs, self.prices)
            return (
                f"Lay one card face up beside the deck: it {first}. Turn another face up on top of the deck: it "
                f"{second}. The unseen card under it {costs(self.unseen)}. In turn, each player takes one of the three "
                "as an up card. If the card beside the deck goes, the top card moves to its place, and whenever the "
                "top card goes, the next is turned up. Buying the unseen card moves nothing."
            )
        takes = "one of the line, or the unseen card, as an up card"
        if self.may_stay_down:
            takes = "one of the line, which stays up, or the unseen card, which stays down"
        return (
            f"Lay {counted(len(self.prices), 'card')} face up in a line, priced at "
            f"{variant.money.told_each(self.prices)}. The deck’s unseen top card {costs(self.unseen)}. "
            f"In turn, each player takes {takes}. When a card in the line is bought, those behind it slide down a "
            "place, and the last place is filled from the deck."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "The cards for sale stay from round to round, and are thrown away when the buying is over."
        if any(stage.moves.down for stage in variant.shape.stages[1:]):
            yield "A later down card is dealt from the unseen cards, and is not for sale."
        if not self.unseen:
            yield "With no deck left, the cheapest card for sale is free."
        elif all(self.prices):
            yield "A player who can afford no card takes the cheapest for whatever chips they have, even none."

    def most_in_fees(self, variant: Variant) -> int:
        return max(*self.prices, self.unseen) * self.rounds(variant)

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        paid = [self.when_it_causes(PaidFee, "Someone pays for a card")] if any((*self.prices, self.unseen)) else []
        label = "Someone buys a down card"
        down = any_event(f"{self.key}:down", label, Dealt, lambda dealt: dealt.source is Source.BOUGHT_UNSEEN)
        return [*paid, down] if self.may_stay_down else paid


class Draft(UpCardSource):
    """One card for each player is turned up, and they pick in order."""

    verb = "pick"
    how = "picks"
    follows_order = False
    traits = Trait.KNOWN_SHAPE | Trait.UP_CARDS_STAY

    by: Annotated[Literal["bid", "low board", "high board"], ANY_CASE, key("Order", "What sets the order")] = "bid"
    ties: Annotated[Literal["board", "bid on"], ANY_CASE, key("Ties", "How equal bids are settled")] = "board"

    @property
    def ranks_low_boards(self) -> bool:
        return self.by == "low board"

    @property
    def takes_bids(self) -> bool:
        return self.by == "bid"

    def hand_out(self, game: Game, last: bool) -> None:
        table = game.table
        game.emit(LaidOut(self.key, tuple(game.draw(None) for _ in table.live)))
        boards = {seat: board_score(game.variant, table, seat, low=self.ranks_low_boards) for seat in table.live}
        order = sorted(table.live, key=lambda seat: -boards[seat])
        bids, basis = self._auction(game, order) if self.takes_bids else ({}, BASES[self.by])
        game.emit(TurnsSet(self.key, tuple(bids or order), basis))
        for seat, amount in bids.items():
            game.charge(self.key, seat, amount, "for the bid")
        for seat in each_served(game, list(bids or order)):
            lots = tuple(Lot(card, 0) for card in table.centre)
            card = game.ask(LotChoice(self.key, seat, lots, "Which card will you pick?")).card
            game.give(self.key, seat, up=True, card=card, source=Source.PICKED)

    def _auction(self, game: Game, by_board: list[int]) -> tuple[dict[int, int], TurnBasis]:
        """What each seat pays, in the order in which they pick, and why the first is first."""
        seats, money = game.table.seats, game.money
        bids = {seat: game.ask(BidChoice(self.key, seat, seats[seat].stack, money=money)) for seat in game.table.live}
        game.emit(Bid(self.key, tuple(bids.items()), out_loud=False))
        picks: dict[int, int] = {}
        for bid, equals in groupby(sorted(by_board, key=lambda seat: -bids[seat]), key=bids.__getitem__):
            totals = dict.fromkeys(equals, bid)
            if self.ties == "bid on" and len(totals) > 1:
                for seat in sorted(totals):
                    left = seats[seat].stack - bid
                    totals[seat] += game.ask(BidChoice(self.key, seat, left, out_loud=True, money=money))
                game.emit(Bid(self.key, tuple(sorted(totals.items())), out_loud=True))
            picks |= sorted(totals.items(), key=lambda total: -total[1])
        first, second, *_ = picks
        if bids[first] > bids[second]:
            return picks, TurnBasis.SECRET_BID
        return picks, TurnBasis.EQUAL_BIDS if picks[first] == picks[second] else TurnBasis.OPEN_BID

    def heading(self) -> str:
        return "The auction" if self.takes_bids else "Picking a card"

    def short_text(self, variant: Variant) -> str:
        if not self.takes_bids:
            return f"Pick your {'later ' if self.start else ''}up cards from the centre, best {self.by} first."
        ties = "; ties bid on aloud" if self.ties == "bid on" else ""
        return f"Bid in secret to pick your up cards. Every bid is paid{ties}."

    def describe(self, variant: Variant) -> str:
        start = "Turn up as many cards in the centre as there are players still in. "
        if not self.takes_bids:
            return start + (
                f"Each picks one, free, in order of {self.by} from the best to the worst. Of equal boards, the one "
                "nearest the dealer’s left picks first."
            )
        start += (
            "To bid, everyone hides chips in a fist, and all open at once. The highest bidder picks a card first, then "
            "the next highest, and so on. Every bid goes into the pot, even the lowest. "
        )
        if self.ties == "bid on":
            return start + "Players who bid the same go on bidding aloud for the earlier pick."
        return start + "Of equal bids, the best high board picks first, then the player nearest the dealer’s left."

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.takes_bids:
            yield "An empty fist is a bid of nothing, and still gets a card."
        if self.takes_bids and self.ties == "bid on":
            yield (
                "Tied bidders go once round from the dealer’s left, each adding to their bid or passing. They pay "
                "their totals, and the highest picks first. If still tied, the best high board picks first, then the "
                "player nearest the dealer’s left."
            )
            yield "Bidding on only orders the tied players. It never takes them past a higher secret bid."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        if not self.takes_bids:
            return []
        if self.ties == "board":
            return [self.when_it_causes(PaidFee, "Someone pays for a pick")]
        return [any_event(f"{self.key}:aloud", "Tied bidders bid on aloud", Bid, lambda bid: bid.out_loud)]
