"""Finds the up cards that would have folded their holder, or ended the hand, before any showdown."""

from itertools import groupby
from typing import NamedTuple

from rulebook.engine.cards.card import JOKER
from rulebook.engine.odds.street_reached import deals_cards_back
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome, Listener
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed

from ..reading.card_and_seat_types import TypedCard
from ..reading.query_fields import TypedTable
from ..reading.refusals_and_questions import DEALT_BACK, Refusal


class ForcingCard(NamedTuple):
    """An up card that has already folded its holder, or ended the hand."""

    seat: int | None  # None for a player who has since folded
    card: TypedCard
    rule: Listener
    forced_outcome: ForcedOutcome


def forcing_cards_on(table: TypedTable) -> tuple[ForcingCard, ...]:
    variant, players = table.variant, table.seats
    showing = [(seat, held) for seat, player in enumerate(players) for held in player.reading.up]
    folded = [(None, held) for held in table.dealt if not any(held.matches(other) for _, other in showing)]
    for seat, player in enumerate(players):
        # With one such card, it is taken to be the card that stayed down.
        unknown = [held for held in player.reading.cards if held.up is None and forcing(variant, None, held)]
        if variant.no_peek and len(unknown) > 1:
            advice = "Put the cards that stayed down in round brackets, or before a slash."
            raise Refusal(f"{player.name}: It matters whether {unknown[0]} or {unknown[1]} was turned. {advice}", seat)
    found = [each for seat, held in (*showing, *folded) for each in forcing(variant, seat, held)]
    if (doubtful := [each.card for each in found if each.seat is not None]) and _dealt_back(table, doubtful):
        found = [each for each in found if each.seat is None]
    return tuple(next(group) for _, group in groupby(found, lambda each: (each.seat, each.forced_outcome)))


def _dealt_back(table: TypedTable, cards: list[TypedCard]) -> bool:
    question = f"Did {listed(cards)} come up in the deal? A card that is dealt back sets nothing off."
    if len(cards) > 1:
        question += " If some came each way, leave out any player who is out."
    return deals_cards_back(table.variant) and table.query.says_yes(DEALT_BACK, question, "dealt back", "in the deal")


def forcing(variant: Variant, seat: int | None, held: TypedCard) -> list[ForcingCard]:
    """What a card is sure to have done if it is face up, whatever its suit."""
    found = []
    for listener in variant.listeners:
        outcomes = {listener.forced_outcome(card) for card in held.may_be if card is not JOKER}
        if len(outcomes) == 1 and (forced_outcome := outcomes.pop()):
            found.append(ForcingCard(seat, held, listener, forced_outcome))
    return found
