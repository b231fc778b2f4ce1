"""Teaches the betting network by self-play, and writes its weights. It takes about half an hour.

It is policy gradient, with a bonus for mixing moves. Each player is dealt a style, and is paid in what that style likes
as well as in chips. Besides its leanings, the network guesses what staying in and raising are worth to a hand that
would lose the showdown, and how much more to one that would win it. That takes much of the luck out of each lesson.
"""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rulebook.engine import variants
from rulebook.engine.odds.bulk.card_bitmasks import Bools, Floats, Ints
from rulebook.engine.odds.bulk.pot_splitting import split
from rulebook.engine.odds.bulk.samplers import sampler_for
from rulebook.engine.odds.position import CardsOwed, Position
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
from rulebook.engine.players.deciding.playing_styles import any_styles
from rulebook.engine.players.deciding.simulated_betting_round import (
    IN_SET,
    SimulatedBetting,
    SimulatedRound,
    Turn,
    picked,
)
from rulebook.engine.players.deciding.simulated_hands import SimulatedHands
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table

CARD_ROOM = ("seven-card-stud", "razz", "eight-or-better")
HOME = ("home-stud", "dr-pepper", "chicago", "high-low-split", "five-card-stud", "high-low-regular", "deuces-wild")
SEATS = (2, 2, 2, 2, 3, 4, 5, 6, 6, 7, 8, 8)
STAKES = (*[Stakes()] * 6, Stakes(1, 4, 12, 24), Stakes(1, 2, 8, 16), Stakes(2, 2, 5, 10), Stakes(5, 2, 5, 10))
SPREAD = House().switched("betting", "spread")
UNITS = (54, 64, 48, len(MOVES) + 4)
# So many lessons, at a rate of learning and with warmth that is added to the temperature. Both fall to nothing.
COURSES = ((300, 0.003, 0.05), (1200, 0.002, 0.01), (2000, 0.0015, 0.003), (2000, 0.0012, 0), (900, 0.0006, 0))
TABLES, HANDS = 6, 3000  # in a lesson, and dealt at each
STEPS = 12  # that are taken after a lesson, each on a part of its turns
LOOSE_TABLES = 0.08
EXPLORING = 0.005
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
    liking: Reals  # by move: what it seems worth to the player besides its chips, as a part of the stake
    share: Reals  # of the pot, had everyone who was in stayed to the end
    won: Reals  # from that turn on, as a part of the stake


def any_table(rng: np.random.Generator) -> tuple[Variant, int, Stakes]:
    variant = variants()[rng.choice(CARD_ROOM if rng.random() < 0.6 else HOME)]
    seats = min(int(rng.choice(SEATS)), variant.players)
    if variant.slug == HOME[0] and rng.random() < 0.7:
        return variant.under(SPREAD), seats, Stakes(1, 1, 2, 10)
    return variant, seats, STAKES[rng.integers(len(STAKES))]


def exploring(chances: Reals, legal: Bools) -> Reals:
    """Every move is made now and then, so that one which was given up too soon can be learned again."""
    tried = (chances + np.float32(EXPLORING) * legal).astype(np.float32)
    tried /= tried.sum(axis=0)
    return tried


def play(network: BettingNetwork, variant: Variant, seats: int, stakes: Stakes, rng: np.random.Generator) -> Lesson:
    table, deals = Table([Seat(100 * stakes.big, paid=stakes.ante) for _ in range(seats)]), HANDS // seats
    position = Position(variant, table, 0, (CardsOwed(),) * seats, players=Nobody(stakes))
    simulated = SimulatedHands(position, stakes, sampler_for(position, Work(FULL)).sample(rng, deals))
    betting, turns = SimulatedBetting.begin([seat.stack for seat in table.seats], table.pot, deals), []
    betting.styles = any_styles(rng, seats, deals, loose=rng.random() < LOOSE_TABLES)

    def choose(now: SimulatedRound, turn: Turn) -> Ints:
        rows, actors = turn.rows, betting.actor[turn.rows]
        chances = exploring(chances_of(network.leanings(turn.cues), turn.legal), turn.legal)
        made = picked(chances, rng.random(len(rows), np.float32))
        turns.append((*turn, made, actors, betting.stack[actors, rows], betting.live[rows]))
        return made

    ends = simulated.play(betting, choose, first=True)
    *fields, made, actors, stacks, sets = map(np.hstack, zip(*turns, strict=True))
    every, live = Turn(*fields), IN_SET[:seats].take(sets, axis=1) > 0
    declared = None if simulated.declared is None else simulated.declared.take(every.rows, axis=2)
    parts = split(variant, simulated.deals.scores.take(every.rows, axis=2), live, declared).parts
    share, won = parts[actors, np.arange(len(made))], (ends[actors, every.rows] - stacks) / every.stake
    figures = liking_of(every, share - 1 / live.sum(axis=0)), share, won
    return Lesson(every.cues, every.legal, made, *(each.astype(np.float32) for each in figures))


def liking_of(turn: Turn, lead: Floats) -> Floats:
    """By move and row. `lead` is how much more than an even share of the pot the actor's cards would win."""
    staying, betting, candour = turn.tastes
    call, bet = np.diff(turn.totals, axis=0)
    chips = np.array([-staying * call, np.zeros_like(call), (betting + candour * lead) * bet])
    liking: Floats = chips / turn.stake - turn.frown
    return liking


def gradients(network: BettingNetwork, lesson: Lesson, temperature: float) -> list[Reals]:
    """Of what is to be gained, by each weight."""
    *inputs, output = network.activity(lesson.cues)
    leanings, losing, winning = np.split(by_turn(output, len(lesson.made)), [len(MOVES), len(MOVES) + 2])
    chances, guesses = chances_of(leanings, lesson.legal), np.insert(losing + lesson.share * winning, FOLD, 0, axis=0)
    surprise = (np.arange(len(MOVES))[:, None] == lesson.made) * (lesson.won - guesses)
    values = guesses + lesson.liking - temperature * np.log(chances + 1e-9)
    gains = values - (chances * values).sum(axis=0)
    pulls = np.where(gains > 0, exploring(chances, lesson.legal), chances) * gains + surprise
    missed = GUESSING * surprise[STAY:]
    slope, found = in_batches(np.vstack([pulls - chances * pulls.sum(axis=0), missed, missed * lesson.share])), []
    for layer, below in zip(network.layers[::-1], inputs[::-1], strict=True):
        found.append(np.column_stack([(slope @ below.swapaxes(1, 2)).sum(axis=0), slope.sum(axis=(0, 2))]))
        if layer is not network.layers[0]:
            slope = (layer[:, :-1].T @ slope) * (below > 0)
    return found[::-1]


def teach(network: BettingNetwork, lessons: int, rate: float, warmth: float, rng: np.random.Generator) -> Iterator[int]:
    """Changes the weights in place by Adam, and counts the lessons."""
    means, squares = ([np.zeros_like(layer) for layer in network.layers] for _ in range(2))
    for done in range(1, lessons + 1):
        played = [play(network, *any_table(rng), rng) for _ in range(TABLES)]
        mixed = [np.hstack(field) for field in zip(*played, strict=True)]
        temperature = TEMPERATURE + warmth * (1 - done / lessons) ** 2
        step = rate * min(done / 30, 1) * (1 - done / lessons)
        for part in range(STEPS):
            slopes = gradients(network, Lesson(*(field[..., part::STEPS] for field in mixed)), temperature)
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
    for length, pace, heat in COURSES:
        for count in teach(pupil, length, pace, heat, luck):
            print(f"{count} of {length} lessons", end="\r")
    save(pupil)
