"""Checks each kind of claim from the cards alone. Cards are two-letter strings, and hands are ranked by tests/brute."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from tests import brute

DECK = [rank + suit for rank in brute.RANKS for suit in "cdhs"]
# The same hands come up for each option of a choice, and for each claim.
_high, _low = lru_cache(4096)(brute.high), lru_cache(4096)(brute.low)


@dataclass
class Facts:
    """What a player at the table could write down."""

    own: list  # with any shared cards
    before: list  # their own, until this choice
    down: list
    shared: list
    wild: set  # for this player
    boards: dict  # of the others who are in, by seat
    hidden: dict  # how many down cards each has
    dead: set  # folded or showing elsewhere
    actions: list  # of this round, as (seat, word)
    holes: dict  # by seat: what the betting suggests, as {down cards: chance}
    to_deal: int
    unseen: int
    pot: int
    cost: int
    offered: list
    declared: dict
    qualifier: int | None
    for_low: bool  # nothing goes to a high hand
    king_bars_low: bool

    def high(self, cards):
        naturals = [card for card in cards if card not in self.wild]
        return _high(tuple(naturals), len(cards) - len(naturals))

    def low(self, cards):
        naturals = [card for card in cards if card not in self.wild]
        return _low(tuple(naturals), len(cards) - len(naturals))

    def lows(self, cards):
        naturals = {brute.value(card, True) for card in cards if card not in self.wild}
        return sum(value <= 8 for value in naturals) + sum(card in self.wild for card in cards)

    def did(self, seat):
        return next((word for who, word in reversed(self.actions) if who == seat), None)

    def door(self, card):
        return 15 if card in self.wild else -brute.value(card, True) if self.for_low else brute.value(card)

    def ahead(self, seat, share):
        if share == "low" and self.king_bars_low and any(card[0] == "K" for card in self.boards[seat]):
            return 0
        if share == "low":
            rank = (lambda cards: brute.eight_or_better(cards) or (99,)) if self.qualifier else self.low
            own = rank(self.own)
            return sum(
                chance
                for hole, chance in self.holes[seat].items()
                if rank([*hole, *self.boards[seat], *self.shared]) < own
            )
        own = self.high(self.own)
        return sum(
            chance
            for hole, chance in self.holes[seat].items()
            if self.high([*hole, *self.boards[seat], *self.shared]) > own
        )

    def no_low(self, seat):
        return self.lows(self.boards[seat] + self.shared) + self.hidden[seat] + self.to_deal < 5

    def gone(self, test):
        return {card for card in self.dead if test(card)}


def suits(cards):
    return {card[1] for card in cards}


def high(f, cards, claim):
    (category, ranks), (whole, best) = f.high(cards), f.high(f.own)
    return (category, ranks) == (whole, best[: len(ranks)]) and claim.ranks in ((), best)


def straight_draw(f, cards, claim):
    if not claim.ranks:
        values = sorted(map(brute.value, cards))
        return values == list(range(values[0], values[0] + 3)) and f.to_deal >= 2
    fills = [
        r
        for r in brute.RANKS
        if brute.high([*(c[0] + s for c, s in zip(f.own, "abcdefgh", strict=False)), r + "x"])[0] == 4
    ]
    return tuple(map(brute.value, fills)) == claim.ranks and f.to_deal + f.unseen > 0


def lock(f, cards, claim):
    unseen = [card for card in DECK if card not in f.dead and card not in f.own]
    if len(cards) == 1:
        return cards[0] in f.down and not any(c[1] == "s" and brute.value(c) > brute.value(cards[0]) for c in unseen)
    ranks = sorted({card[0] + "x" for card in unseen})
    best = (
        _low((*board, *hole, *f.shared))
        for seat, board in f.boards.items()
        for hole in combinations(ranks, f.hidden[seat] + f.to_deal)
    )
    return all(_low(tuple(f.own)) < theirs for theirs in best)


def board(test):
    def check(f, cards, claim):
        up, did = f.boards[claim.seats[0]], f.did(claim.seats[0])
        return set(cards) <= set(up) and claim.action == did and test(f, cards, up)

    return check


def bad_lows(f, cards, up):
    rest = [card for card in up if card not in cards]
    return f.lows(rest) == len(rest) == f.lows(up) and cards


def likely_pair(f, cards, claim):
    (seat,) = claim.seats
    return sum(chance for hole, chance in f.holes[seat].items() if f.high([*hole, *f.boards[seat], *f.shared])[0]) > 0.6


def likely_lows(f, cards, claim):
    (seat,), (count,) = claim.seats, claim.amounts
    lows = {hole: f.lows([*hole, *f.boards[seat], *f.shared]) for hole in f.holes[seat]}
    return count > f.lows(f.own) and sum(f.holes[seat][hole] for hole in lows if lows[hole] >= count) > 0.6


def likely_best(f, cards, claim):
    return set(claim.seats) == set(f.boards) and sum(f.ahead(seat, claim.share) for seat in f.boards) < 0.5


def worse_board(f, cards, claim):
    own, theirs = cards + f.shared, f.boards[claim.seats[0]] + f.shared
    better = brute.low(own) < brute.low(theirs) if f.for_low else brute.high(own) > brute.high(theirs)
    return better and set(own) == set(f.own) - set(f.down)


def doors(f):
    return [up[0] for up in f.boards.values()]


def better_doors(f, cards, claim):
    (own,) = set(f.own) - set(f.down)
    waiting = [up[0] for seat, up in f.boards.items() if not f.did(seat)]
    return set(cards) == {card for card in waiting if f.door(card) > f.door(own)}


def yours_is_worse(f, cards, claim):
    theirs = [brute.value(card, True) for card in f.boards[claim.seats[0]] if card not in f.wild]
    return cards[0] in set(f.own) - set(f.down) and brute.value(cards[0], True) > max(theirs) > 8


def breaks_up(f, cards, claim):
    if claim.share == "low":
        lost = f.low(cards) == f.low(f.before) and f.lows(f.own) < 5
    else:
        lost = f.high(cards)[0] == f.high(f.before)[0] > f.high(f.own)[0]
    return lost and claim.amounts == (len(f.own),)


def fits(f, card):
    """It is wild, pairs a card, or is one of three towards a low, a flush or a straight."""
    near = {brute.value(card) + step for step in range(-4, 5)} | ({2, 3, 4, 5} if card[0] == "A" else set())
    return (
        card in f.wild
        or f.lows([*f.own, card]) > max(f.lows(f.own), 2)
        or not f.wild.isdisjoint(f.own)
        or any(card[0] == each[0] for each in f.own)
        or sum(card[1] == each[1] for each in f.own) >= 2
        or sum(brute.value(each) in near or brute.value(each, True) in near for each in f.own) >= 2
    )


CHECKS = {
    "high": high,
    "hidden_pair": lambda f, cards, claim: high(f, cards, claim) and len(cards) == 2 and set(cards) <= set(f.down),
    "unqualified": lambda f, cards, claim: high(f, cards, claim) and f.high(f.own)[0] < 3,
    "flush_draw": lambda f, cards, claim: (
        set(cards) == {card for card in f.own if card[1] == cards[0][1]} and 5 - f.to_deal - f.unseen <= len(cards) < 5
    ),
    "straight_draw": straight_draw,
    "low": lambda f, cards, claim: len(cards) == 5 and f.low(cards) == f.low(f.own),
    "low_draw": lambda f, cards, claim: f.lows(cards) == len(cards) == f.lows(f.own) < 5,
    "no_low": lambda f, cards, claim: f.lows(f.own) + f.to_deal < 5,
    "side_hand": lambda f, cards, claim: cards == [max((c for c in f.down if c[1] == "s"), key=brute.value)],
    "no_side_card": lambda f, cards, claim: "s" not in suits(f.down),
    "trumps": lambda f, cards, claim: len(cards) >= 2 and cards == [card for card in f.own if card[0] == "7"],
    "barred": lambda f, cards, claim: cards and all(card[0] == "K" and card not in f.down for card in cards),
    "unfavoured": lambda f, cards, claim: claim.ranks == (11, 12, 13) and not any(c[0] in "JQK" for c in f.own),
    "no_wild": lambda f, cards, claim: f.wild and f.wild.isdisjoint(f.own),
    "unseen": lambda f, cards, claim: claim.amounts == (f.unseen,),
    "rank_dead": lambda f, cards, claim: (
        claim.ranks == f.high(f.own)[1][:1] and set(cards) == f.gone(lambda card: brute.value(card) in claim.ranks)
    ),
    "suit_dead": lambda f, cards, claim: any(
        set(cards) == f.gone(lambda card, suit=suit: card[1] == suit) and sum(c[1] == suit for c in f.own) >= 3
        for suit in "cdhs"
    ),
    "straight_dead": lambda f, cards, claim: (
        straight_draw(f, cards, claim) and set(cards) == f.gone(lambda card: brute.value(card) in claim.ranks)
    ),
    "lows_dead": lambda f, cards, claim: (
        set(cards) == f.gone(lambda card: f.lows([*f.own, card]) > f.lows(f.own)) - f.wild
    ),
    "bad_cards": lambda f, cards, claim: f.lows([c for c in f.own if c not in cards]) == f.lows(f.own) and cards,
    "rough": lambda f, cards, claim: (
        f.lows(f.own) == len(f.own)
        and brute.value(cards[0], True) == max(brute.value(c, True) for c in f.own if c not in f.wild) > 6
    ),
    "needs_both": lambda f, cards, claim: (f.lows(f.own), f.to_deal, f.qualifier) == (3, 2, 8),
    "lower_cards": lambda f, cards, claim: (
        cards[0] in f.own
        and all(not brute.value(cards[0], True) <= brute.value(card, True) <= 8 for card in f.boards[claim.seats[0]])
    ),
    "lock": lock,
    "better_unseen": lambda f, cards, claim: (
        set(claim.ranks)
        == {brute.value(c) for c in set(DECK) - {*f.dead, *f.own} if c[1] == "s"} - set(range(brute.value(cards[0])))
    ),
    "concealed": lambda f, cards, claim: cards and set(cards) <= set(f.down),
    "made": board(lambda f, cards, up: f.high(cards)[0] == f.high(up)[0] > 0),
    "suited": board(lambda f, cards, up: len(cards) >= 3 and cards == [c for c in up if c[1] == cards[0][1]]),
    "lows": board(lambda f, cards, up: f.lows(cards) == len(cards) == f.lows(up)),
    "bad_lows": board(bad_lows),
    "top_card": board(lambda f, cards, up: cards == up or f.high(cards) == (f.high(up)[0], f.high(up)[1][:1])),
    "nothing": board(lambda f, cards, up: not up),
    "beats_you": lambda f, cards, claim: f.high(f.boards[claim.seats[0]] + f.shared) > f.high(f.own),
    "trips": lambda f, cards, claim: (
        {card[0] for card in cards} == {f.boards[claim.seats[0]][0][0]}
        and 2 <= sum(card[0] == cards[0][0] for card in {*f.dead, *f.own}) < 4
    ),
    "likely_ahead": lambda f, cards, claim: f.ahead(claim.seats[0], claim.share) > 0.6,
    "likely_behind": lambda f, cards, claim: f.ahead(claim.seats[0], claim.share) < 0.4,
    "likely_pair": likely_pair,
    "likely_lows": likely_lows,
    "cannot_go_low": lambda f, cards, claim: f.qualifier and f.no_low(claim.seats[0]),
    "worse_board": worse_board,
    "yours_is_worse": yours_is_worse,
    "best_door": lambda f, cards, claim: (
        set(claim.seats) == set(f.boards) and all(f.door(card) < f.door(cards[0]) for card in doors(f))
    ),
    "better_doors": better_doors,
    "few_left": lambda f, cards, claim: set(cards) == set(doors(f)) and len(cards) <= 2,
    "to_act": lambda f, cards, claim: set(claim.seats) == {seat for seat in f.boards if not f.did(seat)},
    "callers": lambda f, cards, claim: set(claim.seats) == {seat for seat in f.boards if f.did(seat) == "call"},
    "likely_best": likely_best,
    "no_other_low": lambda f, cards, claim: f.qualifier and all(map(f.no_low, f.boards)),
    "unopposed": lambda f, cards, claim: all(way not in (None, "both", claim.share) for way in f.declared.values()),
    "price": lambda f, cards, claim: claim.amounts == (f.cost, f.pot),
    "last_price": lambda f, cards, claim: claim.amounts == (f.cost, f.pot) and not f.to_deal,
    "half_price": lambda f, cards, claim: (
        claim.amounts == (f.cost, f.pot) and any(f.high(up + f.shared) > f.high(f.own) for up in f.boards.values())
    ),
    "opposed": lambda f, cards, claim: (
        {s for s, way in f.declared.items() if way in ("both", claim.share)} == set(claim.seats)
    ),
    "too_dear": lambda f, cards, claim: claim.amounts == (f.cost, f.pot),
    "breaks_up": breaks_up,
    "would_help": lambda f, cards, claim: set(cards) <= set(f.offered) and all(fits(f, card) for card in cards),
    "none_helps": lambda f, cards, claim: (
        set(cards) == set(f.offered)
        and not any(
            card in f.wild or (f.high(f.own)[0] < 2 and f.high([*f.own, card])[0] > f.high(f.own)[0]) for card in cards
        )
    ),
}
