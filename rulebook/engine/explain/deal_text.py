"""A variant's streets in words, with those that are alike said once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import counted, listed, lower_first, sentences, upper_first


class Leg(NamedTuple):
    """A run of streets on which the same things happen."""

    streets: tuple[Street, ...]
    text: str

    @property
    def heading(self) -> str:
        if all(street.numbered for street in self.streets):
            return upper_first(f"{listed(street.name for street in self.streets)} street")
        first, *others = headings = [street.heading() for street in self.streets]
        starts, ends = zip(*(heading.rpartition(" ")[::2] for heading in headings), strict=True)
        if others and all(starts) and len(set(ends)) == 1:
            return f"{listed([starts[0], *map(lower_first, starts[1:])])} {ends[0]}"
        return listed([first, *others])


def legs(variant: Variant, with_bets: bool = True) -> list[Leg]:
    def text(street: Street) -> str:
        steps = (step for step in street.plan if with_bets or not step.moves.bet)
        return sentences(*(step.describe(variant, street.name) for step in steps))

    return [Leg(tuple(run), said) for said, run in groupby(variant.streets, text)]


def markers_laid(variant: Variant) -> str:
    if not variant.markers:
        return ""
    if len(variant.markers) == 1:
        return f"Lay one card face down in the centre: the {variant.markers[0]}, which belongs to no hand."
    markers = listed(f"the {marker}" for marker in variant.markers)
    return f"Lay {counted(len(variant.markers), 'card')} face down in the centre, belonging to no hand: {markers}."


def bets_in_one_sentence(variant: Variant) -> str:
    """Where every street is something and then one bet, and the limit rises at most once. Otherwise nothing."""
    streets = variant.streets
    regular = all([bool(step.moves.bet) for step in street.plan][::-1] == _one_bet_last(street) for street in streets)
    limits = [stage.moves.bet for stage in variant.shape.bets]
    small = limits.count("small")
    if regular and variant.house.spread and not variant.no_peek:
        return "Bet after every street."
    if not regular or variant.no_peek or "big" in limits[:small] or not 0 < small < len(streets):
        return ""
    return f"Bet after every street: small bets {_on(streets[:small])}, and big bets after that."


def _one_bet_last(street: Street) -> list[bool]:
    return [True] + [False] * max(len(street.plan) - 1, 1)


def _on(streets: Sequence[Street]) -> str:
    if all(street.numbered for street in streets):
        return f"on {listed(street.name for street in streets)} street"
    return "in the first round" if len(streets) == 1 else f"in the first {counted(len(streets), 'round')}"
