"""What a hand takes, in steps and in chips: as measured when players fold as at a real table, and at the most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from rulebook.engine.rules.betting_round import SMALL_ROUNDS
from rulebook.engine.rules.choices import Wager
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.table.events import Acted, Anted, Dealt, Exposed, Opened, PaidFee, Redealt, Shared
from rulebook.engine.table.stakes import Stakes

_HANDS, _WORST_ONE_IN = "pace:hands", 50
_SCALE = 100  # counts are whole numbers, so chips are stored in hundredths


class HandLength(NamedTuple):
    """What has to be done in a hand."""

    deals: float
    cards: float  # dealt or turned
    bets: float  # turns in a betting round, checks and folds among them
    choices: float  # every other decision
    shown: float  # hands read at the showdown


class Chips(NamedTuple):
    """An amount, split by what it was paid as, so that each part can be scaled to other stakes."""

    antes: float
    small_bets: float
    big_bets: float
    fees: float


_PAIRS = tuple(combinations_with_replacement(range(len(Chips._fields)), 2))


def steps_of(hand: PlayedHand) -> HandLength:
    shown = len(hand.table.live)
    return HandLength(
        deals=1 + len(hand.cuts(Redealt)),
        cards=len(hand.cuts((Dealt, Exposed, Shared))),
        bets=len(hand.cuts(Acted)),
        choices=sum(not isinstance(answer, Wager) for answer in hand.answers),
        shown=shown if shown > 1 else 0,
    )


def results_of(hand: PlayedHand) -> list[Chips]:
    """What each seat won or lost. A pot, whether won or matched, is made of the same parts as went into it."""
    start = hand.setup.stacks[: len(hand.table.seats)]
    paid, stacks, big = [Counter[str]() for _ in start], list(start), False
    for event, table in hand.replay():
        if isinstance(event, Opened):
            big = event.big
        part = _paid_as(event, big)
        for index, seat in enumerate(table.seats):
            if part:
                paid[index][part] += stacks[index] - seat.stack
            stacks[index] = seat.stack
    pot = sum(paid, Counter[str]())
    results = []
    for own, before, after in zip(paid, start, stacks, strict=True):
        pots = (after - before + own.total()) / max(pot.total(), 1)
        results.append(Chips(*(pots * pot[part] - own[part] for part in Chips._fields)))
    return results


def _paid_as(event: object, big: bool) -> str | None:
    if isinstance(event, Anted):
        return "antes"
    if isinstance(event, Acted):
        return "big_bets" if big else "small_bets"
    return "fees" if isinstance(event, PaidFee) else None


def pace_counts(hands: Sequence[PlayedHand]) -> dict[str, int]:
    """Totals over the hands, which `Pace` reads back."""
    if not hands:
        return {}
    counts = {_HANDS: len(hands)}
    for name, column in zip(HandLength._fields, zip(*map(steps_of, hands), strict=True), strict=True):
        counts[f"pace:{name}"] = sum(column)
    results = sorted((result for hand in hands for result in results_of(hand)), key=sum)
    worst = results[: max(len(results) // _WORST_ONE_IN, 1)]
    for part in range(len(Chips._fields)):
        counts[f"loss:{part}"] = round(-_SCALE * sum(result[part] for result in worst) / len(worst))
    for one, other in _PAIRS:
        products = sum(result[one] * result[other] for result in results)
        counts[f"swing:{one}{other}"] = round(_SCALE * products / len(results))
    return {key: count for key, count in counts.items() if count}


class Pace(NamedTuple):
    """One table size's measurements. `worth` is what one measured chip of each part comes to at a table's stakes."""

    counts: Mapping[str, int]

    @property
    def hands(self) -> int:
        return self.counts.get(_HANDS, 0)

    @property
    def steps(self) -> HandLength:
        """In an average hand."""
        return HandLength(*(self.counts.get(f"pace:{name}", 0) / self.hands for name in HandLength._fields))

    def variance(self, worth: Chips) -> float:
        """Of one seat's result in one hand."""
        terms = (
            self.counts.get(f"swing:{one}{other}", 0) * worth[one] * worth[other] * (1 if one == other else 2)
            for one, other in _PAIRS
        )
        return max(sum(terms) / _SCALE, 0)

    def bad_hand(self, worth: Chips) -> float:
        """The average loss in a seat's worst hand in fifty."""
        return sum(self.counts.get(f"loss:{part}", 0) * each for part, each in enumerate(worth)) / _SCALE


def most_a_hand_costs(variant: Variant, stakes: Stakes, rounds: int) -> int:
    """One player's ante, every bet and raise, and every fee, in one deal.

    It leaves out bids, matching the pot, and raises past the cap where that is lifted heads up. A no-peek game has no
    fixed number of betting rounds, so `rounds` says how many to count.
    """
    if variant.house.spread:
        sizes = [stakes.big] * (rounds if variant.no_peek else len(variant.shape.bets))
    elif variant.no_peek:
        sizes = [stakes.small if place < SMALL_ROUNDS else stakes.big for place in range(rounds)]
    else:
        big = (stage.moves.bet == "big" or variant.open_pair_on(stage.street) for stage in variant.shape.bets)
        sizes = [stakes.big if is_big else stakes.small for is_big in big]
    fees = sum(mechanic.most_in_fees(variant) for mechanic in variant.mechanics)
    return stakes.ante + sum(sizes) * (1 + int(variant.house.raises)) + fees
