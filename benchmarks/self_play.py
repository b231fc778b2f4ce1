"""Teaches the bots' habits by self-play, and writes their weights. It takes about seven minutes.

It is policy gradient, with a bonus for mixing moves. Besides its leanings, the network guesses what staying in and
raising are worth, which takes much of the luck out of each lesson.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rulebook.engine import variants
from rulebook.engine.odds.hands_as_bits import Bools, Ints
from rulebook.engine.odds.sampler import sampler_for
from rulebook.engine.odds.unfinished_hand import Owed, Position
from rulebook.engine.odds.work_budget import FULL, Work
from rulebook.engine.players.deciding.betting_network import (
    FOLD,
    MOVES,
    RAISE,
    STAY,
    TEMPERATURE,
    WEIGHTS,
    BettingNetwork,
    Reals,
    by_turn,
    chances_of,
    in_batches,
)
from rulebook.engine.players.deciding.simulated_betting_round import Round, SimulatedBetting, Turn, picked
from rulebook.engine.players.deciding.simulated_hands import SimulatedHands
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table

CARD_ROOM = ("seven-card-stud", "razz", "eight-or-better")
HOME = ("home-stud", "dr-pepper", "chicago", "high-low-split", "five-card-stud")
SEATS = (2, 2, 2, 2, 3, 4, 5, 6, 6, 7, 8, 8)
STAKES = (*[Stakes()] * 6, Stakes(1, 4, 12, 24), Stakes(1, 2, 8, 16), Stakes(2, 2, 5, 10), Stakes(5, 2, 5, 10))
SPREAD = House().switched("betting", "spread")
UNITS = (42, 48, 32, len(MOVES) + 2)
COURSES = ((3000, 0.005), (10_000, 0.003))  # so many lessons, at a rate of learning
HANDS = 3000  # dealt in a lesson
GUESSING = 0.3  # how much its guesses count, beside its play


class Nobody(NamedTuple):
    """The players of a game that has no choices but bets."""

    stakes: Stakes

    def begin(self, game: Game) -> None:
        pass

    def answer(self, game: Game, choice: Choice[Any]) -> Any:
        return choice.least


class Lesson(NamedTuple):
    """Turns that were played. Every field is by turn, after anything else that it is by."""

    cues: Reals
    legal: Bools
    made: Ints
    frown: Reals  # by move
    won: Reals  # from that turn on, as a part of the stake


def any_table(rng: np.random.Generator) -> tuple[Variant, int, Stakes]:
    variant = variants()[rng.choice(CARD_ROOM if rng.random() < 0.75 else HOME)]
    seats = min(int(rng.choice(SEATS)), variant.players)
    if variant.slug == HOME[0] and rng.random() < 0.7:
        return variant.under(SPREAD), seats, Stakes(1, 1, 2, 10)
    return variant, seats, STAKES[rng.integers(len(STAKES))]


def play(network: BettingNetwork, variant: Variant, seats: int, stakes: Stakes, rng: np.random.Generator) -> Lesson:
    table, deals = Table([Seat(100 * stakes.big, paid=stakes.ante) for _ in range(seats)]), HANDS // seats
    position = Position(variant, table, 0, (Owed(),) * seats, players=Nobody(stakes))
    simulated = SimulatedHands(position, stakes, sampler_for(position, Work(FULL)).sample(rng, deals))
    betting, turns = SimulatedBetting.begin([seat.stack for seat in table.seats], table.pot, deals), []

    def choose(now: Round, turn: Turn) -> Ints:
        rows, actors = turn.rows, betting.actor[turn.rows]
        made = picked(chances_of(network.leanings(turn.cues), turn.legal), rng.random(len(rows), np.float32))
        turns.append((*turn, made, actors, betting.stack[actors, rows]))
        return made

    ends = simulated.play(betting, choose, first=True)
    rows, cues, legal, _, stake, frown, made, actors, stacks = map(np.hstack, zip(*turns, strict=True))
    return Lesson(cues, legal, made, frown, (ends[actors, rows] - stacks) / stake)


def gradients(network: BettingNetwork, lesson: Lesson) -> list[Reals]:
    """Of what is to be gained, by each weight."""
    *inputs, output = network.activity(lesson.cues)
    leanings, guesses = np.split(by_turn(output, len(lesson.made)), [len(MOVES)])
    chances, guesses = chances_of(leanings, lesson.legal), np.insert(guesses, FOLD, 0, axis=0)
    surprise = (np.arange(len(MOVES))[:, None] == lesson.made) * (lesson.won - guesses)
    pulls = chances * (guesses - lesson.frown - TEMPERATURE * np.log(chances + 1e-9)) + surprise
    slope, found = in_batches(np.vstack([pulls - chances * pulls.sum(axis=0), GUESSING * surprise[STAY:]])), []
    for layer, below in zip(network.layers[::-1], inputs[::-1], strict=True):
        found.append(np.column_stack([(slope @ below.swapaxes(1, 2)).sum(axis=0), slope.sum(axis=(0, 2))]))
        if layer is not network.layers[0]:
            slope = (layer[:, :-1].T @ slope) * (below > 0)
    return found[::-1]


def teach(network: BettingNetwork, lessons: int, rate: float, rng: np.random.Generator) -> Iterator[int]:
    """Changes the weights in place by Adam, at a rate that falls to nothing, and counts the lessons."""
    means, squares = ([np.zeros_like(layer) for layer in network.layers] for _ in range(2))
    for done in range(1, lessons + 1):
        slopes = gradients(network, play(network, *any_table(rng), rng))
        step = rate * min(done / 50, 1) * (1 - done / lessons) * (1 - 0.99**done) ** 0.5
        for layer, mean, square, slope in zip(network.layers, means, squares, slopes, strict=True):
            mean += 0.15 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer += step * mean / (np.sqrt(square) + 1e-6)
        yield done


def untaught(rng: np.random.Generator) -> BettingNetwork:
    layers = [rng.normal(0, below**-0.5, (above, below + 1)).astype(np.float32) for below, above in pairwise(UNITS)]
    layers[-1] *= 0.1
    layers[-1][RAISE, -1] = -1
    return BettingNetwork(layers)


def save(network: BettingNetwork) -> None:
    np.savez(Path(str(WEIGHTS)), *(layer.astype(np.float16) for layer in network.layers))


if __name__ == "__main__":
    luck = np.random.default_rng(0)
    pupil = untaught(luck)
    for length, pace in COURSES:
        for count in teach(pupil, length, pace, luck):
            print(f"{count} of {length} lessons", end="\r")
    save(pupil)
