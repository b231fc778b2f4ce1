"""Ranks the cards that players show, to find who acts first."""

from collections.abc import Sequence

from rulebook.engine.cards.card import JOKER, JOKERS, Card, Rank
from rulebook.engine.ranking.best_five_and_name import MadeHand, read_low
from rulebook.engine.ranking.low import low_score
from rulebook.engine.table.table import Table

from .variant import Variant


def board(variant: Variant, table: Table, seat: int) -> tuple[list[Card], list[Card]]:
    """A seat's up cards and any card shared from the start, as naturals and wilds."""
    cards = table.seats[seat].up + table.on_every_board
    wild = variant.wild_cards(table, table.seats[seat], known_to_all=True)
    if variant.house.board_wilds == "face-value":
        wild &= JOKERS  # which have no face value
    if not wild:
        return cards, []
    return [card for card in cards if card not in wild], [card for card in cards if card in wild]


def board_score(variant: Variant, table: Table, seat: int, low: bool = False) -> int:
    """Greater is better, on either scale."""
    naturals, wilds = board(variant, table, seat)
    if low:
        return -low_score(naturals, len(wilds), variant.low_scale)
    return variant.high.score(naturals, wilds, on_board=True)


def read_board(variant: Variant, table: Table, seat: int, low: bool = False) -> MadeHand:
    naturals, wilds = board(variant, table, seat)
    if low:
        return read_low(naturals, wilds, variant.low_scale)
    return variant.high.read(naturals, wilds, on_board=True)


def top_by_suit(cards: Sequence[Card], ace_low: bool) -> Card:
    return max(cards, key=lambda card: (card not in JOKERS, card.low if ace_low else card.rank, card.suit))


def best_board(variant: Variant, table: Table, low: bool = False) -> int:
    """The live seat with the best board, equal boards being settled by the house rule."""
    scores = {seat: board_score(variant, table, seat, low) for seat in table.live}
    best = max(scores.values())
    tied = [seat for seat, score in scores.items() if score == best]
    if len(tied) > 1 and variant.house.equal_boards == "suit" and table.seats[tied[0]].up:
        top = top_by_suit([card for seat in tied for card in table.seats[seat].up], low and variant.low_scale.ace_low)
        return next(seat for seat in tied if top in table.seats[seat].up)
    return tied[0]


def door_value(variant: Variant, table: Table, seat: int) -> tuple[int, int]:
    """The rank and suit by which a seat's door card counts for the bring-in. A lone wild is the best card there is."""
    naturals, wilds = board(variant, table, seat)
    card = next(iter(table.seats[seat].up), None) or (naturals + wilds or [JOKER])[0]
    if variant.bring_in == "low card":
        return Rank.ACE if card in wilds else card.rank, card.suit
    scale = variant.low_scale
    return (1 if scale.ace_low else 2) if card in wilds else scale.weigh(card.rank), card.suit


def named_by_the_cards(variant: Variant, table: Table, bring_in: bool) -> int:
    """The seat that the cards point to, whether or not it has chips left to act with."""
    if bring_in:
        pick = min if variant.bring_in == "low card" else max
        return pick(table.live, key=lambda seat: door_value(variant, table, seat))
    if variant.opener == "dealer's left":
        return table.live[0]
    return best_board(variant, table, low=variant.opener == "low board")


def first_to_act(variant: Variant, table: Table, bring_in: bool) -> int:
    """If the seat that the cards name is all-in, the turn passes to the left, not to the next-best board."""
    named = named_by_the_cards(variant, table, bring_in)
    return next((seat for seat in table.clockwise(named) if table.seats[seat].stack), named)


def leader(variant: Variant, table: Table) -> int | None:
    """In a no-peek game, the seat to beat: the last to take the lead or, if it has folded, the best board left."""
    if table.leader is None and any(seat.up for seat in table.seats):
        return best_board(variant, table)
    return table.leader
