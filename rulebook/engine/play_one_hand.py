"""The documented `play`. It picks the players, so it stands outside the engine's layers."""

from .cards.deck import Stacking
from .players.quick_bot import quick_bots
from .rules.variant import Variant
from .running.hand_record import PlayedHand
from .running.player_observation import Player
from .running.runner import run
from .table.house_rule_switches import Setup


def play(
    variant: Variant,
    players: int,
    seed: int,
    *,
    folds: bool = True,
    setup: Setup | None = None,
    stacking: Stacking | None = None,
    player: Player | None = None,
) -> PlayedHand:
    """One hand, played by bots unless one `player` takes every seat. With `folds=False`, nobody folds by choice."""
    return run(variant, [player] * players if player else quick_bots(players, seed, folds), seed, setup, stacking)
