"""The checks for the traps of a game's own rules. As in trap_checks, each gives the tempting answer, if it is wrong."""

import re
from itertools import combinations

from tests import brute
from tests.trainer.drills.trap_checks import seats, trap

CHANGES = "Here that changes who wins"


def misread(deal, field, value, pick=max):
    """The one seat that looks best by `value`, unless it does win."""
    values = {seat: value(seat) for seat in deal.seats}
    best = [seat for seat in values if values[seat] == pick(values.values())]
    return len(best) == 1 and best != deal.right(field) and seats(**{field: best})


def codes(text):
    return [rank.replace("10", "T") + "cdhs"["♣♦♥♠".index(suit)] for rank, suit in re.findall(r"(10|\w)([♣♦♥♠])", text)]


def with_wilds(cards, is_wild):
    naturals = [card for card in cards if not is_wild(card)]
    return brute.high(naturals, len(cards) - len(naturals))


def choice(deal, start):
    part = deal.question.parts[0]
    return {part.field: tuple(value for value, label in part.options.items() if label.startswith(start))}


def four_of_five(cards):
    """Sökö's order, with a four-card straight as 1.25 and a four-card flush as 1.5."""
    kinds = [brute.high(cards)]
    for spare in cards:
        four, last = [card for card in cards if card != spare], brute.value(spare)
        values = sorted(map(brute.value, four), reverse=True)
        run = [4, 3, 2, 1] if values == [14, 4, 3, 2] else values
        kinds += [(1.5, (*values, last))] * (len({card[1] for card in four}) == 1)
        kinds += [(1.25, (*run, last))] * (run == list(range(run[0], run[0] - 4, -1)))
    return max(kinds)


@trap("thrown-away", "super-stud", "winners", "is out of the hand", CHANGES)
def _(deal):
    return misread(deal, "high", lambda seat: brute.high(deal.cards[seat] + codes(deal.question.facts[seat])))


@trap("shared-cards", "oxford-stud", "winners", "lies in the centre", CHANGES)
def _(deal):
    return misread(deal, "high", deal.high)


@trap("last-card", "six-card-stud", "winners", "last card is one of the best five", CHANGES)
def _(deal):
    return misread(deal, "high", lambda seat: brute.high(deal.cards[seat][:-1]))


@trap("one-card-short", "five-card-stud", "winners", "one card short", CHANGES)
def _(deal):
    return misread(deal, "high", lambda seat: four_of_five(deal.cards[seat]))


@trap("four-card-hands", "soko", "winners", "four-card", CHANGES)
def _(deal):
    return four_of_five(deal.cards[deal.right("high")[0]])[0] in (1.25, 1.5) and misread(deal, "high", deal.high)


@trap("high-qualifier", "double-qualifier", "winners", "needs three of a kind or better")
def _(deal):
    return max(map(deal.high, deal.seats))[0] < 3 and misread(deal, "high", deal.high)


@trap("low-qualifier", "super-stud-eight", "winners", "a low needs five")
def _(deal):
    return not any(map(brute.eight_or_better, deal.cards.values())) and misread(deal, "low", deal.low, min)


@trap("bug-limits", "stud-with-the-bug", "winners", "cannot match any other rank", CHANGES)
def _(deal):
    return misread(deal, "high", lambda seat: with_wilds(deal.cards[seat], lambda card: card == "Jk"))


@trap("own-wilds", "low-hole-wild", "winners", "for that player alone", CHANGES)
def _(deal):
    ranks = {min(down, key=brute.value)[0] for down in deal.down.values()}
    return misread(deal, "high", lambda seat: deal.high(seat, ranks))


@trap("wild-at-face", "deuces-wild", "winners", "better than it looks", CHANGES)
def _(deal):
    return deal.by_high("2")[:1] == deal.right("high") and misread(deal, "high", deal.high)


@trap("trump-cards", "man-with-the-axe", "winners", "Two sevens, up or down, beat any hand")
def _(deal):
    sevens = deal.values(deal.right("high")[0]).count(7) >= 2
    return sevens and misread(deal, "high", lambda s: with_wilds(deal.cards[s], lambda c: c[0] in "2J" or c == "Kd"))


@trap("piles-apart", "cowpie", "winners", "set aside play for the small pile", CHANGES)
def _(deal):
    piles = {seat.index: [seen.card.code for seen in seat.pile] for seat in deal.question.view.seats}
    return misread(deal, "two", lambda seat: brute.high(deal.cards[seat] + piles[seat]))


@trap("every-card-scores", "grocery-store-dots", "winners", "not only the five", CHANGES)
def _(deal):
    dots = {14: 1, 1: 1, 5: 1, 7: 1, 9: 1, 2: 2, 8: 2, 10: 2, 3: 3}

    def best_five(seat):
        return max(combinations(deal.cards[seat], 5), key=brute.five)

    return misread(deal, "dots", lambda seat: sum(dots.get(brute.value(card), 0) for card in best_five(seat)))


@trap("two-scales", "razzdeucey", "winners", "read them afresh", CHANGES)
def _(deal):
    return deal.by_low(scale="deuce-to-seven")[:1] == deal.right("deuce") and misread(deal, "deuce", deal.low, min)


@trap("look-alike-wild", "one-eyed-jacks", "wild", "ordinary card", "Check the suit")
def _(deal):
    (cards,) = deal.cards.values()
    alike = tuple(card for card in cards if card[0] in "JK")
    return bool(set(alike) - {"Jh", "Js", "Kh"}) and {"wild": alike}


@trap("look-alike-card", "murder", "ruling", "sets nothing off", "is not the suit")
def _(deal):
    return deal.question.spotlight.code in ("Qc", "Qd", "Qh") and choice(deal, "The hand ends")


@trap("out-of-turn", "sequence", "wild", "before its turn")
def _(deal):
    order, reached = "".join(card[0] for street in zip(*deal.up.values(), strict=True) for card in street), 0
    for rank in order:
        reached += rank == brute.RANKS[reached]
    return brute.RANKS[reached] in order and choice(deal, brute.plural(brute.RANKS[reached]))


@trap("still-in", "countdown", "wild", "players are still in", "and not the seats")
def _(deal):
    dealt_in = len(deal.question.view.seats)
    return len(deal.seats) < dealt_in and choice(deal, brute.plural(str(dealt_in)))


@trap("level-is-not-ahead", "no-peek", "ruling", "They are no better")
def _(deal):
    turner = deal.question.focus
    ours, theirs = (
        brute.high(deal.up[turner]),
        max(brute.high(up) for seat, up in deal.up.items() if up and seat != turner),
    )
    return (ours[0], ours[1][0]) == (theirs[0], theirs[1][0]) and ours <= theirs and choice(deal, "Stops, and is")


@trap("price-by-place", "price-is-right", "ruling", "goes by the place", "not in the last place")
def _(deal):
    cheap, dear = (spot.seen.card.code for spot in deal.question.view.centre if spot.seen.card)
    return brute.value(cheap) > brute.value(dear) and deal.question.spotlight.code == cheap and choice(deal, "2")


@trap("no-more-pushes", "take-it-or-leave-it", "ruling", "must be kept", "none left")
def _(deal):
    return "has pushed one card" in deal.question.facts[0] and choice(deal, "Nothing")


@trap("pot-rides", "mariah", "winners", "is short of that")
def _(deal):
    spades = {brute.value(card): seat for seat, down in deal.down.items() for card in down if card[1] == "s"}
    best = deal.by_high()[0]
    return spades.get(max(spades, default=0)) != best and seats(pot=best)
