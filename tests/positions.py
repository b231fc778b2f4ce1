"""Stops a stacked hand at a choice, to see what a bot or the coach makes of it."""

from collections import Counter
from contextlib import suppress

from rulebook.engine import variants
from rulebook.engine.explain.coach import Coach
from rulebook.engine.odds.bulk.card_bitmasks import CARDS
from rulebook.engine.odds.position import copied
from rulebook.engine.odds.street_reached import position_of
from rulebook.engine.running.runner import run
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.stakes import USUAL_STAKES
from rulebook.engine.words import SEAT_NAMES
from tests.stacking import cards


class _Reached(Exception):
    pass


class _Stopper:
    """Everyone checks and calls, but for the `bettor` on the street in question."""

    def __init__(self, street, kind, bettor):
        self.street, self.kind, self.bettor, self.reached = street, kind, bettor, None

    def answer(self, choice, seen):
        if self.street in (None, seen.table.street) and choice.kind == self.kind:
            bet = self.bettor is not None and any(act.action.aggressive for act in seen.rounds[-1])
            if choice.seat == self.bettor and not bet:
                return choice.bets[-1]
            if choice.seat == 0 and (self.bettor is None or bet):
                self.reached = choice, seen
                raise _Reached
        return choice.least


def position(slug, *hands, street=None, kind="wager", bettor=None, stacks=(1000,) * 8, stakes=USUAL_STAKES):
    """The first seat's choice, and what it sees. Each of `hands` is in the order dealt."""
    stopper = _Stopper(street, kind, bettor)
    stacking = {seat: cards(hand) for seat, hand in enumerate(hands)}
    with suppress(_Reached):
        run(variants()[slug], [stopper] * len(hands), 0, Setup(stakes=stakes, stacks=stacks), stacking)
    return stopper.reached


def advise(choice, seen, names=SEAT_NAMES):
    return Coach(names).advise(choice, seen)


def facing_a_bet(slug, *hands, street="seventh", **more):
    return position(slug, *hands, street=street, bettor=1, **more)


BEATEN = ("seven-card-stud", "2c 7d 9h 9s 4c Jd 3h", "5c 6d Kh Ks 8c 2d Qh")  # nines, against kings showing
LOCK = ("seven-card-stud", "As Ks Qs Js 4c 7d Ts", "5c 6d Kh Kd 8c 2d Qh")  # a royal flush
SURE_LOW = ("high-low-split", "Ac 2d 3h 4s Kc Qd 6h", "5c 6d Kh Ks Jc Jd Qh")  # against two pair showing


def position_seen(seen):
    """As one seat sees it: its own cards, and everyone's up cards."""
    table = copied(seen.table)
    table.seats[seen.seat].cards = list(seen.cards)
    return position_of(seen.variant, table)


def holes_read(read):
    """Each set of down cards that an opponent is thought to hold, as codes, with its chance."""
    found = Counter()
    for hole, chance in zip(read.holes.T.tolist(), read.chances.tolist(), strict=True):
        found[tuple(CARDS[number].code for number in sorted(hole))] += chance
    return found
