"""The shape of a hand: how many cards a player has, and which way up, as a variant's steps go by."""

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Shape:
    stages: tuple[Stage, ...]  # one for each step of the variant's plan
    moves: tuple[Moves, ...]  # and of each of those, just what it does
    bets: tuple[Stage, ...]  # those that are a betting round
    last_deal: int  # the place of the last step that deals cards
    last_showing: int  # and of the last that can show one, or -1
    shared: int
    flips: bool

    @property
    def end(self) -> Stage:
        return self.stages[-1] if self.stages else Stage("", Moves(), (), 0, 0)

    @property
    def shared_at_bets(self) -> list[int]:
        """How many cards from the deck are shared as each betting round begins."""
        so_far = accumulate(moves.shared for moves in self.moves)
        return [count for count, moves in zip(so_far, self.moves, strict=True) if moves.bet or moves.rolls]

    def of_street(self, name: str) -> list[Moves]:
        return [stage.moves for stage in self.stages if stage.street == name]


def _after(faces: Sequence[bool], moves: Moves) -> tuple[bool, ...]:
    cards = [*faces, *[False] * moves.down, *[True] * moves.up]
    latest_down = [place for place, up in enumerate(cards) if not up][::-1]
    for place in latest_down[moves.discard : moves.discard + moves.expose]:
        cards[place] = True
    return tuple(up for place, up in enumerate(cards) if place not in latest_down[: moves.discard])


def shape_of(steps: Sequence[tuple[str, Moves]]) -> Shape:
    """From each step's moves, with the name of its street."""
    stages, stage = [], Stage("", Moves(), (), 0, 0)
    for street, moves in steps:
        up, down = (0, 0) if moves.flip_fee is None and not moves.either_way else (moves.down, moves.up)
        up = 0 if moves.either_way else up
        stage = Stage(street, moves, _after(stage.faces, moves), stage.may_be_up + up, stage.may_be_down + down)
        stages.append(stage)
    every = tuple(moves for _, moves in steps)
    return Shape(
        stages=tuple(stages),
        moves=every,
        bets=tuple(stage for stage in stages if stage.moves.bet),
        last_deal=max((place for place, moves in enumerate(every) if moves.dealt), default=-1),
        last_showing=max((place for place, stage in enumerate(stages) if stage.shows_cards), default=-1),
        shared=sum(moves.shared for moves in every),
        flips=any(moves.flip_fee is not None or moves.either_way for moves in every),
    )
