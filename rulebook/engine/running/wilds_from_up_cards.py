"""Works out what is wild from the up cards of a hand dealt elsewhere, by showing them to the variant's own wilds."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.cards.deck import Deck
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Dealt, Event, Triggered
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table


class FollowedCue(NamedTuple):
    """A cue card, and the up card that set a wild rank by following it."""

    cue: Card
    follower: Card | None
    stands: bool  # the follower's rank is still wild


class Followed(NamedTuple):
    table: Table  # its `called` and `waiting` say where things stand
    events: list[Event]
    chain: list[FollowedCue]


def follow_up_cards(variant: Variant, landed: Sequence[tuple[int, Card]], finished: bool) -> Followed:
    """`landed` is each up card with its seat, in dealing order. `finished` says that no more will come."""
    table = Table([Seat() for _ in range(1 + max((seat for seat, _ in landed), default=0))])
    game = Game(variant, table, Deck(Random(0), cards=()), Stakes())
    game.place, game.owed = 0, 1
    for seat, card in landed:
        game.emit(Dealt(game.rule, seat, card, up=True))
        for wild in (wild for wild in variant.wilds if wild.moves):
            wild.on_landing(game, seat, card, up=True)
    if finished:
        game.place = len(variant.plan) - 1
        for wild in variant.wilds:
            wild.after_cards(game)
    return Followed(table, game.events, _chain(variant, table, game.events))


def _chain(variant: Variant, table: Table, events: Sequence[Event]) -> list[FollowedCue]:
    chain: list[FollowedCue] = []
    for wild in (wild for wild in variant.wilds if wild.follows):
        waiting: dict[int | None, int] = {}
        latest = None
        for event in events:
            if isinstance(event, Triggered) and event.rule == wild.key:
                whose = event.seat if wild.follows == "hand" else None
                if event.card in wild.trigger_cards:
                    waiting[whose] = len(chain)
                    chain.append(FollowedCue(event.card, None, stands=False))
                else:
                    latest = waiting.pop(whose)
                    chain[latest] = chain[latest]._replace(follower=event.card)
        if latest is not None and wild.cards(table, None):
            chain[latest] = chain[latest]._replace(stands=True)
    return chain
