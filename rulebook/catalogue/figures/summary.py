"""Puts a variant's measured figures into words, with no more digits than the sample supports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from django.conf import settings

from rulebook.engine import play
from rulebook.engine.analysis.simulation import PAIRED, Counts
from rulebook.engine.cards.card import Rank
from rulebook.engine.explain.narration import twists_of
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.high_low import High, Low
from rulebook.engine.rules.mechanics.shares import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import an, number, upper_first

from .store import record_for


class Bar(NamedTuple):
    label: str
    percent: str
    length: int  # out of 100, against the longest


@dataclass(frozen=True, slots=True)
class Spread:
    title: str
    typical: str  # the median winning hand
    bars: list[Bar]


@dataclass(frozen=True, slots=True)
class Figures:
    players: int
    hands: int
    spreads: list[Spread]
    rates: list[tuple[str, str]]
    rounds: tuple[int, int, int]  # the fewest, the median and the most

    @property
    def headline(self) -> str:
        return f"At {number(self.players)} players, you usually need {self.spreads[0].typical}." if self.spreads else ""


def percent(count: int, hands: int) -> str:
    """2,000 hands fix a rate to within about two points, so decimals would be noise."""
    if count in (0, hands):
        return "every hand" if count else "never seen"
    share = 100 * count / hands
    return "under 1%" if share < 1 else "over 99%" if share > 99 else f"{share:.0f}%"


def _counts(measured: Counts, prefix: str) -> dict[int, int]:
    found = {int(key.rpartition(":")[2]): count for key, count in measured.items() if key.startswith(f"{prefix}:")}
    return dict(sorted(found.items()))


def _median(counts: dict[int, int]) -> int:
    return next(
        value
        for value, sofar in zip(counts, accumulate(counts.values()), strict=True)
        if 2 * sofar >= sum(counts.values())
    )


def _low_name(top: int) -> str:
    return "a paired low" if top == PAIRED else an(f"{Rank(top).word} low")


def _spread(variant: Variant, share: Share, measured: Counts) -> Spread | None:
    counts = _counts(measured, share.key)
    if not counts:
        return None
    name: Callable[[int], str] = _low_name if isinstance(share, Low) else lambda value: Category(value).phrase
    won, longest = sum(counts.values()), max(counts.values())
    bars = [
        Bar(
            upper_first(name(value).removeprefix("a ").removeprefix("an ")),
            percent(count, won),
            round(100 * count / longest),
        )
        for value, count in counts.items()
        if count >= won / 100
    ]
    title = "The winning hand" if len(variant.shares) == 1 else f"The hand that wins {share.aim}"
    goal = f" for {share.aim}" if len(variant.shares) > 1 else ""
    return Spread(title, name(_median(counts)) + goal, bars if isinstance(share, Low) else bars[::-1])


@lru_cache(maxsize=128)
def _twist_labels(variant: Variant) -> list[str]:
    return list(twists_of(play(variant, 2, 0)))


def figures_for(variant: Variant, players: int) -> Figures | None:
    """For a variant under the standard rules, if it has been measured."""
    record = record_for(variant, settings.DATA_DIR)
    if not record:
        return None
    measured = record["tables"][str(players)]
    counted = {}
    if (low := variant.low_share) and (low.qualifier or variant.declares):
        counted["A low qualifies" if low.qualifier else "Someone wins the low half"] = sum(
            _counts(measured, low.key).values()
        )
    if len(variant.shares) > 1:
        counted["One player scoops the pot"] = measured.get("scooped", 0)
    counted |= {label: measured.get(f"twist:{label}", 0) for label in _twist_labels(variant)}
    counted["The deck runs short"] = measured.get("deck ran out", 0)
    if "card shared" in measured:
        counted["A card has to be shared"] = measured["card shared"]
    spreads = (_spread(variant, share, measured) for share in variant.shares if isinstance(share, High | Low))
    rounds = _counts(measured, "rounds")
    return Figures(
        players=players,
        hands=measured["hands"],
        spreads=[spread for spread in spreads if spread],
        rates=[(label, percent(count, measured["hands"])) for label, count in counted.items()],
        rounds=(min(rounds), _median(rounds), max(rounds)),
    )
