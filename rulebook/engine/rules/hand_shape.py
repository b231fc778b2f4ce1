"""The shape of a hand: how many cards a player has, and which way up, as a variant's steps go by."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

Limit = Literal["small", "big"]


class Moves(NamedTuple):
    """What one step does to each player's cards, and to the centre."""

    down: int = 0
    up: int = 0
    flip_fee: int | None = None  # the price of having its one card the other way up
    discard: int = 0
    expose: int = 0
    shared: int = 0  # from the deck
    joker: bool = False
    marker: str = ""  # laid face down at the start, and turned now
    rolls: bool = False  # players turn cards that they have not seen, with betting of its own
    knocks_out: bool = False  # and one who cannot take the lead is out
    pile: int = 0
    declares: bool = False
    bet: Limit | None = None
    swaps: int = 0  # cards that a player may throw away for others, the same way up
    passes: int = 0  # down cards handed to another player
    passes_left: bool = True
    stacks: bool = False  # down cards are put in the order in which they will be turned
    either_way: bool = False  # its up cards are bought, and one may stay down

    @property
    def dealt(self) -> int:
        return self.down + self.up

    @property
    def trades(self) -> bool:
        return bool(self.swaps or self.passes or self.stacks)

    @property
    def shows_cards(self) -> bool:
        return bool(self.up or self.expose or self.rolls or self.flip_fee is not None)


class Stage(NamedTuple):
    """A plain hand just after a step."""

    street: str
    moves: Moves
    faces: tuple[bool, ...]  # whether each card is up; those turned or discarded are taken to be the latest
    may_be_up: int  # how many of its down cards a player could have taken up instead
    may_be_down: int

    @property
    def up(self) -> int:
        return sum(self.faces)

    @property
    def down(self) -> int:
        return len(self.faces) - self.up

    @property
    def shows_cards(self) -> bool:
        """A swap can show one only in the place of another."""
        return self.moves.shows_cards or bool(self.moves.swaps and (self.up or self.may_be_up))

    def after(self, street: str, moves: Moves) -> "Stage":
        """The same hand, one step later."""
        cards = [*self.faces, *[False] * moves.down, *[True] * moves.up]
        latest_down = [place for place, up in enumerate(cards) if not up][::-1]
        for place in latest_down[moves.discard : moves.discard + moves.expose]:
            cards[place] = True
        faces = tuple(up for place, up in enumerate(cards) if place not in latest_down[: moves.discard])
        may_be_up = moves.down if moves.flip_fee is not None and not moves.either_way else 0
        may_be_down = moves.up if moves.flip_fee is not None or moves.either_way else 0
        return Stage(street, moves, faces, self.may_be_up + may_be_up, self.may_be_down + may_be_down)


class Shape:
    """From each step's moves, with the name of its street."""

    def __init__(self, steps: Sequence[tuple[str, Moves]]) -> None:
        stages = [Stage("", Moves(), (), 0, 0)]
        for street, moves in steps:
            stages.append(stages[-1].after(street, moves))
        self.stages = tuple(stages[1:])  # one for each step of the variant's plan
        self.moves = tuple(moves for _, moves in steps)  # and of each of those, just what it does
        self.end = stages[-1]
        self.bets = tuple(stage for stage in stages if stage.moves.bet)
        # The places of the last step that deals cards, and of the last that can show one, or -1
        self.last_deal = max((place for place, moves in enumerate(self.moves) if moves.dealt), default=-1)
        self.last_showing = max((place for place, stage in enumerate(self.stages) if stage.shows_cards), default=-1)
        self.shared = sum(moves.shared for moves in self.moves)
        self.flips = any(moves.flip_fee is not None or moves.either_way for moves in self.moves)

    @property
    def shared_at_bets(self) -> list[int]:
        """How many cards from the deck are shared as each betting round begins."""
        so_far = accumulate(moves.shared for moves in self.moves)
        return [count for count, moves in zip(so_far, self.moves, strict=True) if moves.bet or moves.rolls]

    def of_street(self, name: str) -> list[Moves]:
        return [stage.moves for stage in self.stages if stage.street == name]
