"""Measures how a variant plays, by playing it many times with nobody folding by choice."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from rulebook.engine.explain.narration import twists_of
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.high_low import High, Low
from rulebook.engine.rules.mechanics.rolling import SMALL_ROUNDS
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PlayedHand, play
from rulebook.engine.table.events import Burned, Opened, Redealt, Shared
from rulebook.engine.table.house import Setup, Stakes

HANDS = 2000
SAMPLE = 4  # hands replayed to tell whether stored figures are stale
PAIRED = 15  # how a measured marks a low that is worse than any high card

_DEEP_STACKS = Setup(stacks=(10**9,) * 8)

Counts = dict[str, int]


def observed(hand: PlayedHand) -> list[str]:
    """The things to count about one hand. Where it was redealt, rounds and running out are those of the last deal."""
    showdown, events = hand.showdown, hand.events[max(hand.cuts(Redealt), default=0) :]
    seen = ["hands", f"rounds:{sum(isinstance(event, Opened) for event in events)}"]
    for share in hand.variant.shares:
        winners = showdown.winners[share.name]
        made = showdown.made_hand(share, winners[0]) if winners else None
        if made and isinstance(share, High):
            seen.append(f"{share.key}:{made.category:d}")
        elif made and isinstance(share, Low):
            seen.append(f"{share.key}:{made.ranks[0] if made.category is Category.HIGH_CARD else PAIRED}")
    if len({seat for seats in showdown.winners.values() for seat in seats}) == 1:
        seen.append("scooped")
    if any(event.rule == "running-out" and not isinstance(event, Burned) for event in events):
        seen.append("deck ran out")
    if any(isinstance(event, Shared) and not event.planned for event in events):
        seen.append("card shared")
    return seen + [f"twist:{label}" for label, happened in twists_of(hand).items() if happened]


def _hands(variant: Variant, players: int, count: int) -> Iterable[PlayedHand]:
    return (play(variant, players, seed, folds=False, setup=_DEEP_STACKS) for seed in range(count))


def measure(variant: Variant, players: int, count: int = HANDS) -> Counts:
    return dict(sorted(Counter(thing for hand in _hands(variant, players, count) for thing in observed(hand)).items()))


def rules_digest(variant: Variant) -> str:
    """Changes when anything about the rules does."""
    settings = (variant.players, variant.bring_in, variant.opener, variant.order, variant.burns, variant.open_pair)
    entries = [
        (type(entry).__name__, [(field, getattr(entry, field)) for field in sorted(entry.model_fields_set)])
        for entry in variant.mechanics
    ]
    return _digest((settings, entries))


def sample_digest(variant: Variant) -> str:
    """Changes when the engine plays the first few measured hands differently, at any table size."""
    hands = (hand for players in range(2, variant.players + 1) for hand in _hands(variant, players, SAMPLE))
    return _digest([([seat.cards for seat in hand.table.seats], hand.showdown.chips, observed(hand)) for hand in hands])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def most_a_hand_costs(variant: Variant, stakes: Stakes, rounds: int) -> int:
    """One player's ante, every bet and raise, and every fee, in one deal. It leaves out bids and matching the pot.

    A no-peek game has no fixed number of betting rounds, so `rounds` says how many to count.
    """
    if variant.no_peek:
        sizes = [stakes.small if place < SMALL_ROUNDS else stakes.big for place in range(rounds)]
    else:
        open_pair = "fourth" if variant.open_pair and variant.house.open_pair == "on" else None
        bets = (street for street in variant.streets if street.bet)
        sizes = [stakes.big if street.bet == "big" or street.name == open_pair else stakes.small for street in bets]
    fees = sum(mechanic.most_in_fees(variant) for mechanic in variant.mechanics)
    return stakes.ante + sum(sizes) * (1 + int(variant.house.raises)) + fees
