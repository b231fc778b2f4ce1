"""Chooses a hand worth watching."""

from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import run

EXAMPLE_PLAYERS = 4
EXAMPLE_TRIES = 150
MOST_EVENTS = 30_000  # in all the hands tried, so that no variant can make the search slow


def heaviness(hand: PlayedHand) -> float:
    """How many ordinary events each of its own is worth, where hands are very long or are ranked in many ways."""
    variant = hand.variant
    cards = max(len(variant.faces), *(len(seat.cards) for seat in hand.table.seats)) + variant.shape.shared
    return max(cards / 10, 1) ** 3 * max(sum(share.ways(variant) for share in variant.shares) / 3, 1)


def example_deal(variant: Variant, seed: int) -> PlayedHand:
    """Players fold only in the first third of each run of seeds."""
    folds = seed % EXAMPLE_TRIES < EXAMPLE_TRIES // 3
    return run(variant, quick_bots(min(EXAMPLE_PLAYERS, variant.players), seed, folds=folds), seed)


def example_seed(variant: Variant, number: int) -> int:
    """Of the first in a numbered run of hands in which the variant's twists all happen, or else of the best."""
    merits, events = {}, 0.0
    for seed in range(number * EXAMPLE_TRIES, (number + 1) * EXAMPLE_TRIES):
        hand = example_deal(variant, seed)
        table, notable_events = hand.table, hand.notable_events.values()
        winners = [hand.showdown.winners[share.name] for share in variant.shares if not share.bar]
        to_the_end = variant.knocks_out or (table.shown_down and table.seats[0].live)
        tidy = (to_the_end, all(winners), table.redeals <= 1, sum(hand.showdown.chips) >= 3 * hand.setup.stakes.big)
        merits[seed] = sum(notable_events), sum(tidy)
        events += len(hand.events) * heaviness(hand)
        if (all(notable_events) and all(tidy)) or events > MOST_EVENTS:
            break
    return max(merits, key=merits.__getitem__)
