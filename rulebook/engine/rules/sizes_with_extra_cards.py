"""How many cards a hand or a board can have, once bonuses and losses are allowed for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulebook.engine.cards.card import Card

from .mechanics.hooks_and_traits import Trait

if TYPE_CHECKING:
    from .variant import Variant


def of_hands(variant: Variant, up: list[Card] | None) -> tuple[int, int]:
    if not variant.shape_known:
        return 1, 2 * len(variant.faces)
    known = up if variant.promises(Trait.UP_CARDS_STAY) else None
    changes = [listener.size_change(known) for listener in variant.listeners]
    least, most = (len(variant.faces) + sum(change[end] for change in changes) for end in (0, 1))
    return max(least, 0), most


def of_boards(variant: Variant) -> tuple[int, ...]:
    least, most = variant.hand_sizes
    if variant.no_peek or not variant.shape_known:
        return tuple(range(most + 1))
    lost, gained = len(variant.faces) - least, sum(listener.extra_up_cards for listener in variant.listeners)
    spans = (range(max(s.up - s.may_be_down - lost, 0), s.up + s.may_be_up + gained + 1) for s in variant.shape.bets)
    return tuple(sorted({size for span in spans for size in span}))


def are_even(variant: Variant) -> bool:
    uneven = variant.no_peek or variant.shape.flips or variant.hand_sizes[0] < len(variant.faces)
    return not uneven and not any(listener.extra_up_cards for listener in variant.listeners)
