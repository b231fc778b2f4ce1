"""A budget of work. It is counted and never timed, so the same question always gets the same answer."""

from dataclasses import dataclass

# A unit is roughly a microsecond. Only the proportions matter.
FULL = 1_000_000
QUICK = 20_000

CARD = 0.02  # dealt from the deck, in one deal
PATTERN = 0.15  # a card drawn for a range
FIT = 0.01  # checking that card against one order of the range's patterns
LOOK_UP = 0.08  # scoring a hand for one share, and splitting that
BADUGI_LOOK_UP = 0.4
ONE_BY_ONE = 40  # ranking a hand that no table holds
SUBSET = 0.25  # of a draw, in one sweep of a heads-up count
EVENT = 4  # of a hand that is played out by its steps
GAME = 44  # setting one up
WAY = 40  # of answering a choice in it, weighed by a player
OPENING = 20  # noting one seat's cards at a betting round
SEAT = 6  # reading one seat's cards from it


@dataclass(slots=True)
class Work:
    left: float
