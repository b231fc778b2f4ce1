"""Each trap is checked from the cards shown alone, by code that shares nothing with its generator.

A check returns the typical wrong answer if the deal holds the trap, or None for a near miss.
"""

from collections import Counter

from tests import brute

CHECKS = {}


def trap(name, slug, drill, *aimed):
    """`aimed` holds phrases that the explanation of the typical wrong answer must contain."""

    def register(check):
        CHECKS[name] = (slug, drill, aimed, check)
        return check

    return register


class Deal:
    def __init__(self, question):
        live = [seat for seat in question.view.seats if seat.live]
        self.question, self.seats = question, [seat.index for seat in live]
        self.cards = {seat.index: [seen.card.code for seen in seat.cards if seen.card] for seat in live}
        self.up = {seat.index: [seen.card.code for seen in seat.cards if seen.up] for seat in live}
        self.down = {seat: [card for card in cards if card not in self.up[seat]] for seat, cards in self.cards.items()}
        self.declared = {seat.index: seat.declared for seat in live}
        self.all_in = [seat.index for seat in live if seat.all_in]

    def high(self, seat, wild=""):
        naturals = [card for card in self.cards[seat] if card[0] not in wild]
        return brute.high(naturals, len(self.cards[seat]) - len(naturals))

    def low(self, seat, wild="", scale="ace-to-five"):
        naturals = [card for card in self.cards[seat] if card[0] not in wild]
        return brute.low(naturals, len(self.cards[seat]) - len(naturals), scale)

    def by_high(self, wild=""):
        return sorted(self.seats, key=lambda seat: self.high(seat, wild), reverse=True)

    def by_low(self, **options):
        return sorted(self.seats, key=lambda seat: self.low(seat, **options))

    def by_board(self):
        return sorted(self.seats, key=lambda seat: brute.high(self.up[seat]), reverse=True)

    def values(self, seat, ace_low=False):
        return sorted((brute.value(card, ace_low) for card in self.cards[seat]), reverse=True)

    def shape(self, seat):
        return sorted(Counter(self.values(seat)).values(), reverse=True)

    def who(self, test):
        return next((seat for seat in self.seats if test(seat)), None)

    def right(self, field):
        return [int(seat) for seat in self.question.right_answer[field]]


def seats(**fields):
    return {
        field: tuple(str(seat) for seat in (value if isinstance(value, list) else [value]))
        for field, value in fields.items()
    }


STUD = "seven-card-stud", "winners"


@trap("last-kicker", *STUD, "to the fifth card", "No other card plays|third kicker decides")
def _(deal):
    first, second = deal.by_high()[:2]
    ours, theirs = deal.high(first), deal.high(second)
    return ours[1][:4] == theirs[1][:4] and ours != theirs and seats(high=[first, second])


@trap("sixth-card", *STUD, "better sixth card", "No other card plays")
def _(deal):
    tied = deal.by_high()[:2]
    sixth = {seat: max((Counter(deal.values(seat)) - Counter(deal.high(seat)[1])).elements()) for seat in tied}
    return (
        deal.high(tied[0]) == deal.high(tied[1])
        and len(set(sixth.values())) == 2
        and seats(high=max(sixth, key=sixth.get))
    )


@trap("three-pairs", *STUD, "only two play", "the kicker decides")
def _(deal):
    first, second = deal.by_high()[:2]
    return (
        deal.shape(second)[:3] == [2, 2, 2]
        and deal.high(first)[1][:4] == deal.high(second)[1][:4]
        and seats(high=second)
    )


@trap("two-trips", *STUD, "three of a kind twice", "A full house beats a flush")
def _(deal):
    first, flush = deal.by_high()[0], deal.who(lambda seat: deal.high(seat)[0] == 5)
    return deal.shape(first)[:2] == [3, 3] and flush is not None and seats(high=flush)


@trap("wheel", *STUD, "the lowest one", "The ace plays low")
def _(deal):
    wheel = deal.who(lambda seat: deal.high(seat) == (4, (5, 4, 3, 2, 1)))
    return wheel not in (None, deal.by_high()[0]) and seats(high=wheel)


@trap("wraparound", *STUD, "cannot turn the corner")
def _(deal):
    corners = [{11, 12, 13, 14, 2}, {12, 13, 14, 2, 3}, {13, 14, 2, 3, 4}]
    seat = deal.who(lambda seat: any(corner <= set(deal.values(seat)) for corner in corners) and deal.high(seat)[0] < 3)
    return seat is not None and deal.high(deal.by_high()[0])[0] == 3 and seats(high=seat)


def hidden(deal, kind):
    first, scary = deal.by_high()[0], deal.who(lambda seat: brute.high(deal.up[seat])[0] == 3)
    return deal.high(first)[0] == kind and brute.high(deal.up[first])[0] < 3 and scary is not None and seats(high=scary)


trap("hidden-straight", *STUD, "without a gap", "A straight beats three of a kind")(lambda deal: hidden(deal, 4))
trap("hidden-flush", *STUD, "in the hole as well", "A flush beats three of a kind")(lambda deal: hidden(deal, 5))


@trap("full-houses", *STUD, "bigger pair", "three matching cards decide")
def _(deal):
    first, second = deal.by_high()[:2]
    return deal.high(second)[0] == 6 and deal.high(second)[1][4] > deal.high(first)[1][4] and seats(high=second)


@trap("flush-suits", *STUD, "suit counts for nothing", "Both have a flush|Both flushes have")
def _(deal):
    first, second = deal.by_high()[:2]
    suits = [Counter(card[1] for card in deal.cards[seat]).most_common(1)[0][0] for seat in (first, second)]
    return deal.high(second)[0] == 5 and suits[1] > suits[0] and seats(high=second)


@trap("top-down", "razz", "low", "from the top card down")
def _(deal):
    first, smooth = deal.by_low()[0], deal.who(lambda seat: deal.low(seat)[1][2:] == (3, 2, 1))
    return smooth is not None and deal.low(first)[1][0] < deal.low(smooth)[1][0] and seats(low=smooth)


def small(deal, seat):
    return [value for value in deal.values(seat, ace_low=True) if value <= 8]


@trap("four-low-ranks", "eight-or-better", "low", "only four different ranks", "Count each rank once")
def _(deal):
    seat = deal.who(lambda seat: len(small(deal, seat)) >= 6 and len(set(small(deal, seat))) == 4)
    return seat is not None and seats(low=[*deal.right("low"), seat])


@trap("nine-low", "eight-or-better", "low", "must be an eight or lower", "a low needs five")
def _(deal):
    seat = deal.who(lambda seat: deal.low(seat)[0] == 0 and deal.low(seat)[1][0] == 9 and deal.low(seat)[1][1] <= 5)
    return seat is not None and seats(low=[*deal.right("low"), seat])


@trap("paired-lows", "razz", "low", "must play a pair", "any unpaired cards beat a pair|the lower wins")
def _(deal):
    seat = deal.who(lambda seat: len(set(deal.values(seat))) == 4 and max(deal.values(seat)) <= 6)
    return seat not in (None, deal.by_low()[0]) and seats(low=seat)


@trap("straight-spoils", "london-lowball", "low", "a straight is a bad hand")
def _(deal):
    seat = deal.who(lambda seat: deal.low(seat)[1] == (5, 4, 3, 2, 1))
    return seat not in (None, deal.by_low(scale="ace-to-six")[0]) and seats(low=seat)


@trap("face-card", "action-razz", "winners", "beats any hand without one")
def _(deal):
    lowest = deal.by_low()[0]
    return not {11, 12, 13} & set(deal.values(lowest)) and seats(low=lowest)


def door(deal, seat, ace_low=False):
    return brute.value(deal.up[seat][0], ace_low)


def ace_door(deal):
    return seats(first=deal.who(lambda seat: door(deal, seat) == 14))


trap("bring-in-ace", "eight-or-better", "first", "The ace is high for this bring-in")(ace_door)
trap("razz-ace", "razz", "first", "The ace is low for this bring-in")(ace_door)


def suit_tie(deal, pick, ace_low):
    worst = pick(door(deal, seat, ace_low) for seat in deal.seats)
    tied = sorted(
        (seat for seat in deal.seats if door(deal, seat, ace_low) == worst), key=lambda seat: deal.up[seat][0][1]
    )
    return len(tied) > 1 and seats(first=tied[-1 if pick is min else 0])


trap("bring-in-suit", "seven-card-stud", "first", "ranks suit decides")(lambda deal: suit_tie(deal, min, False))
trap("razz-suit", "razz", "first", "ranks suit decides")(lambda deal: suit_tie(deal, max, True))


@trap("four-flush", "seven-card-stud", "first", "count for nothing on a board")
def _(deal):
    seat = deal.who(lambda seat: len(deal.up[seat]) == 4 and len({card[1] for card in deal.up[seat]}) == 1)
    return seat not in (None, deal.by_board()[0]) and seats(first=seat)


@trap("equal-boards", "seven-card-stud", "first", "equal in rank", "nearer the dealer’s left")
def _(deal):
    first, second = deal.by_board()[:2]
    return brute.high(deal.up[first]) == brute.high(deal.up[second]) and seats(first=second)


@trap("paired-board", "razz", "first", "small but paired", "any unpaired cards beat a pair")
def _(deal):
    seat = deal.who(lambda seat: brute.low(deal.up[seat])[0] == 1 and max(brute.low(deal.up[seat])[1]) <= 5)
    return seat is not None and any(brute.low(board)[0] == 0 for board in deal.up.values()) and seats(first=seat)


@trap("wild-board", "woolworth", "first", "counts on the board", "stands for")
def _(deal):
    at_face_value = deal.by_board()[0]
    first = max(deal.seats, key=lambda s: brute.high(n := [c for c in deal.up[s] if c[0] not in "5T"], 2 - len(n)))
    return first != at_face_value and seats(first=at_face_value)


@trap("folded-opener", "seven-card-stud", "first", "does not pass to the folder’s left")
def _(deal):
    (folded,) = [seat.index for seat in deal.question.view.seats if not seat.live]
    words = deal.question.facts[0].replace("10", "T").replace(",", "").translate(str.maketrans("♣♦♥♠", "cdhs")).split()
    left = min(deal.seats, key=lambda seat: (seat - folded) % 8)
    return brute.high(words[4:8]) > brute.high(deal.up[deal.by_board()[0]]) and seats(first=left)


@trap("all-in-opener", "seven-card-stud", "first", "passes left", "not to the next-best board")
def _(deal):
    first, second = deal.by_board()[:2]
    return deal.all_in == [first] and seats(first=second)


EIGHT = "eight-or-better", "winners"


@trap("scoop", *EIGHT, "straight is a low too", "takes the whole pot")
def _(deal):
    first, second = deal.by_low()[:2]
    return first == deal.by_high()[0] and deal.high(first)[0] == 4 and seats(high=first, low=second)


@trap("quarter", *EIGHT, "a quarter of the pot", "suits never break a tie")
def _(deal):
    first, second = deal.by_low()[:2]
    return deal.low(first) == deal.low(second) and brute.eight_or_better(deal.cards[first]) and seats(low=first)


def spades(cards):
    return [brute.value(card) for card in cards if card[1] == "s"]


@trap("up-spade", "chicago", "winners", "Up cards never count")
def _(deal):
    in_the_hole = max(max(spades(cards), default=0) for cards in deal.down.values())
    seat = deal.who(lambda seat: max(spades(deal.up[seat]), default=0) > in_the_hole and not spades(deal.down[seat]))
    return seat is not None and seats(spade=seat)


@trap("hole-ace", "low-chicago", "winners", "ace is the highest spade", "with the ace high")
def _(deal):
    return seats(spade=deal.who(lambda seat: "As" in deal.down[seat]))


@trap("badugi-size", "razzdugi", "winners", "count suits first", "more such cards beat fewer")
def _(deal):
    hands = {seat: brute.badugi(cards) for seat, cards in deal.cards.items()}
    seat = deal.who(lambda seat: hands[seat][0] == -3 and hands[seat][1][0] <= 5)
    return seat is not None and min(hands.values())[1][0] > 6 and min(hands.values())[0] == -4 and seats(badugi=seat)


@trap("tied-for-best", "second-hand-high", "winners", "fill first place between them", "too good")
def _(deal):
    first, second = deal.by_high()[:2]
    return deal.high(first) == deal.high(second) and seats(high=[first, second])


@trap("spoiled-natural", "baseball-natural", "winners", "one wild anywhere", "played or not")
def _(deal):
    seat = deal.who(lambda seat: deal.high(seat)[0] == 6 and 9 not in deal.high(seat)[1] and 9 in deal.values(seat))
    return seat is not None and seats(natural=seat)


DECLARE = "high-low-split", "winners"


def rivals(deal, way):
    return [seat for seat in deal.seats if deal.declared[seat] == way]


@trap("failed-both-ways", *DECLARE, "declared both ways but loses high", "wins nothing at all")
def _(deal):
    (both,) = rivals(deal, "both")
    return deal.by_low()[0] == both and max(map(deal.high, rivals(deal, "high"))) > deal.high(both) and seats(low=both)


@trap("tied-both-ways", *DECLARE, "only ties", "forfeits both")
def _(deal):
    (both,) = rivals(deal, "both")
    return min(map(deal.low, rivals(deal, "low"))) == deal.low(both) and seats(high=both)


@trap("wrong-way", *DECLARE, "whatever the cards")
def _(deal):
    first = deal.by_high()[0]
    return first == deal.by_low()[0] and seats(high=first, low=first)


@trap("wild-by-half", "kings", "winners", "afresh for each half", "stands for a seven", "stands for an ace")
def _(deal):
    (both,), high = rivals(deal, "both"), max(rivals(deal, "high"), key=lambda seat: deal.high(seat, "K"))
    differs = (deal.high(both, "K")[1][0], deal.low(both, "K")[1][4]) == (7, 1) and not {7, 14} & set(deal.values(both))
    return differs and deal.high(both, "K") > deal.high(high, "K") and seats(high=high)


@trap("king-showing", "kings", "low", "a king showing bars a player from low")
def _(deal):
    lowest = deal.by_low(wild="K")[0]
    return any(card[0] == "K" for card in deal.up[lowest]) and seats(low=lowest)


WOOLWORTH = "woolworth", "winners"


@trap("five-of-a-kind", *WOOLWORTH, "Five of a kind beats a straight flush")
def _(deal):
    first, second = deal.by_high("5T")[:2]
    return (deal.high(first, "5T")[0], deal.high(second, "5T")[0]) == (9, 8) and seats(high=second)


@trap("double-ace", *WOOLWORTH, "cannot be a second one", "stands for K")
def _(deal):
    def ace_and_wild(seat):
        suit = Counter(card[1] for card in deal.cards[seat] if card[0] not in "5T").most_common(1)[0]
        wild = any(card[0] in "5T" for card in deal.cards[seat])
        return wild and f"A{suit[0]}" in deal.cards[seat] and deal.high(seat, "5T")[1][:2] == (14, 13)

    seat = deal.who(lambda seat: deal.high(seat, "5T")[0] == 5 and ace_and_wild(seat))
    return seat not in (None, deal.by_high("5T")[0]) and seats(high=seat)


@trap("wild-ties", *WOOLWORTH, "ties the same natural hand")
def _(deal):
    tied = deal.by_high("5T")[:2]
    natural = [seat for seat in tied if not {5, 10} & set(deal.values(seat))]
    return deal.high(tied[0], "5T") == deal.high(tied[1], "5T") and len(natural) == 1 and seats(high=natural)


@trap("two-sevens", "heinz-57", "winners", "Two sevens, up or down, beat any hand")
def _(deal):
    sevens, best_hand = deal.who(lambda seat: deal.values(seat).count(7) == 2), deal.by_high("57")[0]
    return sevens not in (None, best_hand) and seats(high=best_hand)


def option(deal, rank):
    name = brute.plural(rank)
    return {"wild": tuple(value for value, label in deal.question.parts[0].options.items() if label == name)}


@trap("last-card-queen", "follow-the-queen", "wild", "The last up card of the hand was Q", "cancels")
def _(deal):
    order = "".join(card[0] for street in zip(*deal.up.values(), strict=True) for card in street)
    return order[-1] == "Q" and option(deal, order[order.index("Q") + 1])


@trap("good-matches-bad", "good-bad-ugly", "wild", "every card of that rank has been discarded")
def _(deal):
    good, bad = (spot.seen.card.code[0] for spot in deal.question.view.centre[:2])
    return good == bad and option(deal, good)


@trap("undercut", "heritage-classic", "wild", "it is wild instead", "ordinary card")
def _(deal):
    ((first, second, last),) = deal.down.values()
    return first[0] == second[0] and brute.value(last) < brute.value(first) and {"wild": (first, second)}
