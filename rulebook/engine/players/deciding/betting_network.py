"""How a player bets: the chances that they fold, stay in or put the bet up, given their style and what they can see.

It is a small neural network, the same for every game. `python -m benchmarks.self_play` teaches it, and writes its
weights to betting_network.npz. `SimulatedBetting.turn` lists what it is told.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float32]

FOLD, STAY, RAISE = MOVES = range(3)
WEIGHTS = files(__package__) / "betting_network.npz"
# It learns to mix moves whose values are close: one that is worse by this part of the stake is made 1/e as often.
TEMPERATURE = 0.01
_BATCH = 64  # a product of larger matrices would be shared among threads, at more cost than it saves


def in_batches(figures: Reals) -> Reals:
    padded = np.zeros((len(figures), -(-figures.shape[1] // _BATCH) * _BATCH), np.float32)
    padded[:, : figures.shape[1]] = figures
    return padded.reshape(len(figures), -1, _BATCH).swapaxes(0, 1)


def by_turn(batches: Reals, turns: int) -> Reals:
    return batches.swapaxes(0, 1).reshape(batches.shape[1], -1)[:, :turns]


class BettingNetwork(NamedTuple):
    layers: list[Reals]  # the last column of each is its bias

    def activity(self, cues: Reals) -> list[Reals]:
        """The output of each layer, by batch, unit and turn. `cues` is by cue and turn."""
        found = [in_batches(cues)]
        for layer in self.layers:
            sums = layer[:, :-1] @ found[-1]
            sums += layer[:, -1:]
            found.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return found

    def leanings(self, cues: Reals) -> Reals:
        """By move and turn."""
        return by_turn(self.activity(cues)[-1][:, : len(MOVES)], cues.shape[1])


def chances_of(leanings: Reals, legal: NDArray[np.bool_]) -> Reals:
    """By move and turn."""
    odds: Reals = np.exp(np.clip(leanings - leanings[STAY], -30, 30)) * legal
    odds /= odds.sum(axis=0)
    return odds


@cache
def trained_network() -> BettingNetwork:
    with WEIGHTS.open("rb") as file, np.load(file) as stored:
        return BettingNetwork([stored[name].astype(np.float32) for name in stored.files])
