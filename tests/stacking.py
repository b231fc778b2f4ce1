"""Plays a hand from a stacked deck, and reads the result."""

from rulebook.engine import parse_cards, play, variants
from rulebook.engine.cards.card import JOKER
from rulebook.engine.players.scripted_player import Script
from rulebook.engine.rules.choices import LotChoice, PlacesChoice, WagerChoice
from rulebook.engine.table.events import Dealt, Opened, PaidFee, Redealt, TurnsSet
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.stakes import Stakes

STREETS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}
STACK = 1000


def card(text):
    return parse_cards(text)[0]


def cards(text):
    return list(parse_cards(text))


def codes(some):
    return " ".join(each.code for each in some)


class Stacked:
    def __init__(self, hand):
        self.hand, self.table = hand, hand.table
        self.winners = {name: list(seats) for name, seats in hand.showdown.winners.items()}
        self.chips = list(hand.showdown.chips)

    def events(self, kind):
        return [event for event in self.hand.events if isinstance(event, kind)]

    def first_deal(self, kind):
        end = min(self.hand.cuts(Redealt), default=len(self.hand.events))
        return [event for event in self.hand.events[:end] if isinstance(event, kind)]

    @property
    def openers(self):
        return [event.seat for event in self.events(Opened)]

    @property
    def limits(self):
        return "".join("B" if event.big else "s" for event in self.events(Opened))

    @property
    def fees(self):
        return [(event.seat, event.amount) for event in self.events(PaidFee)]

    @property
    def orders(self):
        return [list(event.seats) for event in self.events(TurnsSet)]

    def at_bet(self, street):
        """The table as the betting on a street begins."""
        tables = (self.hand.table_before(cut) for cut in self.hand.cuts(Opened))
        return next(table for table in tables if table.street == STREETS[street])

    def wild_ranks(self, street):
        return "".join(rank.letter for rank in sorted(self.hand.variant.wild_ranks(self.at_bet(street))))

    def up(self, seat):
        return codes(self.table.seats[seat].up)

    def down(self, seat):
        return codes(self.table.seats[seat].down)

    def dealt_to(self, seat):
        return codes(event.card for event in self.events(Dealt) if event.seat == seat)

    def ranks(self, seat, share="high"):
        share = next(each for each in self.hand.variant.shares if each.name == share)
        made = self.hand.showdown.made_hand(share, seat)
        return made and made.letters


class NamingScript(Script):
    """Names a wager by its Action or its total, a lot by its card or None, and a selection by its cards.

    Where its wager is not on offer, it does the least that it can.
    """

    def answer(self, choice, seen):
        if not self._answers.get((choice.kind, choice.seat)):
            return choice.least
        wanted = super().answer(choice, seen)
        match choice:
            case WagerChoice():
                return next((wager for wager in choice.wagers if wanted in wager), choice.least)
            case LotChoice():
                return next((lot for lot in choice.options if lot.card == wanted), None)
            case PlacesChoice():
                return [seen.cards.index(card) for card in wanted]
        return wanted


def stacked(slug, *hands, centre="", house=None, stacks=None, stakes=None, seed=0, **choices):
    """Each of `hands` lists a seat's cards in the order in which the deck will give them."""
    stacking = {seat: cards(hand) for seat, hand in enumerate(hands)} | {None: cards(centre)}
    parse_cards(" ".join([*hands, centre]))  # refuses a card used twice
    setup = Setup(House(**house or {}), stakes or Stakes(), tuple(stacks or [STACK] * 8))
    variant = variants()[slug] if isinstance(slug, str) else slug
    return Stacked(play(variant, len(hands), seed, setup=setup, stacking=stacking, player=NamingScript(**choices)))


def is_whole(hand):
    """Whether a finished hand has every card of the deck once, and every chip that it began with."""
    table = hand.table
    places = [hand.stub, table.dead, table.burns, table.centre, table.shared, table.markers.values()]
    cards = [card for place in places + [seat.cards for seat in table.seats] for card in place]
    everywhere = [card for card in cards if not (hand.variant.joker and card is JOKER)]
    chips = [seat.stack for seat in table.seats] + [table.next_pot]
    return (
        sorted(everywhere) == list(hand.variant.deck)
        and sum(chips) == sum(hand.setup.stacks[: len(table.seats)])
        and min(chips) >= 0
    )
