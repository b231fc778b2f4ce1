"""How large a variant file may be, and how long and intricate its game."""

from collections.abc import Iterator

from rulebook.engine.errors import KeyFault
from rulebook.engine.rules.variant import Variant

MAX_FILE_BYTES = 64 * 1024
MAX_ENTRIES = 16  # in each group
MAX_ANCESTORS = 20
MOST_BETS = 32
MOST_STEPS = 160
MOST_TRADES = 8
MOST_WAYS_TO_PLAY = 40  # under `most_down`, each choice of down cards is ranked


def limits_passed(variant: Variant) -> Iterator[KeyFault]:
    for share in variant.shares:
        if share.most_down and sum(each.ways(variant) for each in variant.shares) > MOST_WAYS_TO_PLAY:
            fault = "the down cards that a hand can hold are too many to choose among."
            yield KeyFault(share.entry, KeyFault("most_down", fault))
    if len(variant.shape.bets) > MOST_BETS:
        yield KeyFault("street", f"a hand can have at most {MOST_BETS} betting rounds.")
    if len(variant.plan) > MOST_STEPS or sum(moves.trades for moves in variant.shape.moves) > MOST_TRADES:
        most = f"{MOST_STEPS} steps, {MOST_TRADES} of them swaps, passes or stacks"
        yield KeyFault("street", f"a hand can have at most {most}.")
