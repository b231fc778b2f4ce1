"""Puts a variant's measured figures into words, with no more digits than the sample supports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median_low

from django.conf import settings

from rulebook.engine.analysis.measured_steps_and_chips import Pace
from rulebook.engine.analysis.play_measured_hands import (
    PLAYED,
    ROUNDS,
    SCOOPED,
    SHARED_CARD,
    SHORT_DECK,
    Counts,
    numbered,
)
from rulebook.engine.explain.outline.refusals_for_reworded_rules import FIGURES, declined
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import number, upper_first

from .. import saved_games
from .stored_figures import record_for


@dataclass(frozen=True, slots=True)
class Spread:
    title: str
    typical: str  # the median winning hand
    bars: list[tuple[str, str, int]]  # each a hand, its percentage, and its length out of 100 against the longest


@dataclass(frozen=True, slots=True)
class Figures:
    players: int
    hands: int
    spreads: list[Spread]
    rates: list[tuple[str, str]]  # only of things that happen in some hands and not in others
    rounds: tuple[int, int, int]  # the fewest, the median and the most

    @property
    def points(self) -> str:
        """How far out a percentage may be, nineteen times in twenty."""
        return number(round(98 / self.hands**0.5))

    @property
    def typical(self) -> str:
        """The hand that usually wins the first share."""
        return self.spreads[0].typical if self.spreads else ""


def percent(count: int, hands: int) -> str:
    """2,000 hands fix a rate to within about two points, so decimals would be noise."""
    if count == hands:
        return "100%"
    share = 100 * count / hands
    return "under 1%" if share < 1 else "over 99%" if share > 99 else f"{share:.0f}%"


def _median(counts: dict[int, int]) -> int:
    return median_low(Counter(counts).elements())


def _spread(variant: Variant, share: Share, measured: Counts) -> Spread | None:
    counts = numbered(measured, share.key)
    if not counts:
        return None
    name = share.grade_name
    won, longest = sum(counts.values()), max(counts.values())
    labels = {value: upper_first(name(value).removeprefix("a ").removeprefix("an ")) for value in counts}
    bars = [
        (labels[value], percent(count, won), round(100 * count / longest))
        for value, count in counts.items()
        if count >= won / 100
    ]
    title = "The winning hand" if len(variant.shares) == 1 else f"{upper_first(share.aim)}: the winning hand"
    typical = name(_median(counts))
    if len(variant.shares) > 1 and not share.as_low():  # the name of a low says which half it is for
        typical += f" for {share.aim}"
    return Spread(title, typical, bars if share.as_low() else bars[::-1])


def _tables(variant: Variant) -> Mapping[str, Counts]:
    if declined(variant, FIGURES):
        return {}
    if isinstance(variant, saved_games.SavedVariant):
        return saved_games.figures(variant.slug)
    record = record_for(variant, settings.DATA_DIR)
    return record["tables"] if record else {}


def figures_for(variant: Variant, players: int) -> Figures | None:
    """For a variant under the standard rules, if it has been measured."""
    if not (measured := _tables(variant).get(str(players))):
        return None
    counted = []
    if (low := variant.low_share) and (low.qualifier or variant.declares):
        lows = sum(numbered(measured, low.key).values())
        counted.append(("A low qualifies" if low.qualifier else "Someone wins the low half", lows))
    if len(variant.shares) > 1:
        counted.append(("One player scoops the pot", measured.get(SCOOPED, 0)))
    counted += [(notable.label, measured.get(notable.key, 0)) for notable in variant.notable_events]
    counted.append(("The deck runs short", measured.get(SHORT_DECK, 0)))
    counted.append(("A card has to be shared", measured.get(SHARED_CARD, 0)))
    spreads = (_spread(variant, share, measured) for share in variant.shares)
    rounds = numbered(measured, ROUNDS)
    return Figures(
        players=players,
        hands=measured[PLAYED],
        spreads=[spread for spread in spreads if spread],
        rates=[(label, percent(count, measured[PLAYED])) for label, count in counted if 0 < count < measured[PLAYED]],
        rounds=(min(rounds), _median(rounds), max(rounds)),
    )


def pace_for(variant: Variant, players: int) -> Pace | None:
    """For a variant under the standard rules, if its steps and swings have been measured."""
    pace = Pace(_tables(variant).get(str(players), {}))
    return pace if pace.hands else None
