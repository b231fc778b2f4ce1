"""Measures how a variant plays, by playing it many times with nobody folding by choice, and a few times with folds."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Burned, Opened, Redealt, Shared
from rulebook.engine.table.house_rule_switches import Setup

from .measured_steps_and_chips import pace_counts

HANDS = 2000
_PACED_ONE_IN = 8  # for every eight hands played out, one more is played with folds
SAMPLE = 4  # hands replayed to tell whether stored figures are stale
DEEP_STACKS = Setup(stacks=(10**9,) * 8)
_CARDS_ONLY = replace(DEEP_STACKS, betting=False)

# How many hands had each thing: one of these, a notable event's key, "rounds:<how many>" or "<share's key>:<grade>".
# The totals that `pace.Pace` reads are kept among them.
Counts = dict[str, int]
PLAYED, SCOOPED, SHORT_DECK, SHARED_CARD, ROUNDS = "hands", "scooped", "short-deck", "shared-card", "rounds"


def observed(hand: PlayedHand) -> list[str]:
    """The things to count about one hand. Where it was redealt, rounds and running out are those of the last deal."""
    showdown, events = hand.showdown, hand.events[max(hand.cuts(Redealt), default=0) :]
    seen = [PLAYED, f"{ROUNDS}:{sum(isinstance(event, Opened) for event in events)}"]
    for share in hand.variant.shares:
        winners = showdown.winners[share.name]
        made = showdown.made_hand(share, winners[0]) if winners else None
        if made and (grade := share.grade(made)) is not None:
            seen.append(f"{share.key}:{grade}")
    if len({seat for seats in showdown.winners.values() for seat in seats}) == 1:
        seen.append(SCOOPED)
    if any(event.rule == "running-out" and not isinstance(event, Burned) for event in events):
        seen.append(SHORT_DECK)
    if any(isinstance(event, Shared) and not event.planned for event in events):
        seen.append(SHARED_CARD)
    return seen + [key for key, happened in hand.notable_events.items() if happened]


def numbered(counts: Counts, prefix: str) -> dict[int, int]:
    """The counts under ROUNDS or a share's key, by their number, from the smallest up."""
    parts = ((*key.rpartition(":")[::2], count) for key, count in counts.items())
    return dict(sorted((int(end), count) for start, end, count in parts if start == prefix and end.isdigit()))


def measured_hand(variant: Variant, players: int, seed: int, folds: bool = False) -> PlayedHand:
    """Where nobody folds, the bets change nothing that is counted, unless they can leave a debt."""
    bets_matter = folds or any(listener.debt_street for listener in variant.listeners)
    return run(variant, quick_bots(players, seed, folds), seed, DEEP_STACKS if bets_matter else _CARDS_ONLY)


def _hands(variant: Variant, players: int, count: int, folds: bool = False) -> Iterable[PlayedHand]:
    return (measured_hand(variant, players, seed, folds) for seed in range(count))


def measure(variant: Variant, players: int, count: int = HANDS) -> Counts:
    counts = Counter(thing for hand in _hands(variant, players, count) for thing in observed(hand))
    paced = pace_counts(list(_hands(variant, players, count // _PACED_ONE_IN, folds=True)))
    return dict(sorted({**counts, **paced}.items()))


def affordable_hands(variant: Variant, players: int, events: int) -> int:
    """How many hands `measure` can play within about so many events, going by its first few."""
    trial = [*_hands(variant, players, SAMPLE), *_hands(variant, players, 1, folds=True)]
    each = sum(len(hand.events) for hand in trial) / len(trial)
    return max(_PACED_ONE_IN, min(int(events / each), HANDS))


def rules_digest(variant: Variant) -> str:
    """Changes when anything that bears on play does."""
    return _digest(json.dumps({key: value for key, value in variant.spec.written().items() if key != "ruling"}))


def sample_digest(variant: Variant) -> str:
    """Changes when the engine plays the first few measured hands differently, at any table size."""
    hands = (hand for players in range(2, variant.players + 1) for hand in _hands(variant, players, SAMPLE))
    played = [([seat.cards for seat in hand.table.seats], hand.showdown.chips, observed(hand)) for hand in hands]
    return _digest([played, pace_counts(list(_hands(variant, variant.players, SAMPLE, folds=True)))])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
