"""The good bot's winnings against four kinds of player.

`python -m tests.benchmarks.bots [slug …]` measures only the games named.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rulebook.engine import variants
from rulebook.engine.players.good_bot import good_bots
from rulebook.engine.players.good_bot.judgement import trials_for
from rulebook.engine.players.good_bot.staying import aggressive
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Action
from rulebook.engine.table.house import House, Setup

SETUP = Setup(House(heads_up_cap="holds"))
FIRST_SEED = 1_000_000  # the bot's constants were chosen on seeds below this
HEADS_UP = ("seven-card-stud", "razz", "eight-or-better")
FOUR_HANDED_DEALS = 500
TEXTBOOK_EFFORT = 400


class AlwaysCalls:
    def answer(self, choice, seen):
        return choice.least


class AlwaysRaises:
    def answer(self, choice, seen):
        return aggressive(choice) or choice.least


class Textbook:
    """Bets above 55% equity against random hole cards, raises above 65%, and calls by pot odds."""

    def __init__(self, stream):
        self.stream, self.round, self.equity = stream, None, 0

    def answer(self, choice, seen):
        if self.round != len(seen.rounds):
            self.round = len(seen.rounds)
            self.equity = trials_for(seen, self.stream, TEXTBOOK_EFFORT, reads=False).estimate().share
        raised, stay = aggressive(choice), choice.least
        if raised and self.equity > (0.65 if raised.action is Action.RAISE else 0.55):
            return raised
        if stay.action is Action.CALL and self.equity < choice.to_call / (seen.table.pot + choice.to_call):
            return choice.wagers[-1]
        return stay


# Each with a way to make one for a seed and a seat, the target, and how many deals are played of each game.
# There are more deals where the winnings lie closer to the target.
RIVALS = {
    "always raising": (lambda seed, seat: AlwaysRaises(), 1.0, (500, 300, 500)),
    "always calling": (lambda seed, seat: AlwaysCalls(), 0.4, (300, 200, 600)),
    "the quick bot": (lambda seed, seat: quick_bots(2, seed)[seat], 0.1, (1500, 4000, 1500)),
    "the textbook rule": (lambda seed, seat: Textbook(Random(seed).random() + seat), 0.1, (700, 1200, 2400)),
}


def winnings(variant, players, seat, seed):
    """In big bets. Chips that are left to start the next pot count as shared evenly."""
    table = run(variant, players, seed, SETUP).table
    return (table.seats[seat].stack - fmean(each.stack for each in table.seats)) / SETUP.stakes.big


def duplicate(variant, rival, seed):
    """The mean of one deal played from each of the two seats."""
    results = []
    for seat in (0, 1):
        players = good_bots(2, seed)
        players[1 - seat] = rival(seed, 1 - seat)
        results.append(winnings(variant, players, seat, seed))
    return fmean(results)


def four_handed(variant, seed):
    """Less what a quick bot wins with the same seat and deal, which is zero on average as the seat goes round."""
    seat, players = seed % 4, quick_bots(4, seed)
    players[seat] = good_bots(4, seed)[seat]
    return winnings(variant, players, seat, seed) - winnings(variant, quick_bots(4, seed), seat, seed)


def interval(results):
    """The mean, and half the width of its 95% interval."""
    return fmean(results), 1.96 * stdev(results) / sqrt(len(results))


def row(work, results, target, met):
    mean, margin = interval(results)
    measured = f"{mean:+.2f} ± {margin:.2f} big bets a hand, {len(results):,} deals"
    return work, measured, f"{mean - margin:+.2f} to {mean + margin:+.2f}", target, met(mean - margin, mean + margin)


def rows(slugs=()):
    pooled = []
    for slug in slugs or variants():
        variant = variants()[slug]
        if slug in HEADS_UP:
            for name, (rival, target, deals) in RIVALS.items():
                count = deals[HEADS_UP.index(slug)]
                results = [duplicate(variant, rival, FIRST_SEED + deal) for deal in range(count)]
                work = f"{variant.name}, heads up against {name}"
                yield row(work, results, f"at least {target}", lambda low, high, target=target: low >= target)
        else:
            # Each game has deals of its own, so that the pooled results are independent.
            first = FIRST_SEED + 4 * Random(slug).getrandbits(32)
            results = [four_handed(variant, first + deal) for deal in range(FOUR_HANDED_DEALS)]
            pooled += results
            yield row(f"{variant.name}, four-handed", results, "not wholly below 0", lambda low, high: high >= 0)
    if pooled:
        yield row("Those four-handed games, pooled", pooled, "above 0", lambda low, high: low > 0)


if __name__ == "__main__":
    for *cells, met in rows(sys.argv[1:]):
        print(f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |", flush=True)
