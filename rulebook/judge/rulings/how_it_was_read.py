"""Says how anything unusual in a query was read."""

from collections.abc import Iterator

from rulebook.engine.cards.card import JOKER, grouped
from rulebook.engine.money import CHIPS
from rulebook.engine.words import listed, seats_named

from ..reading.card_and_seat_types import TypedCard
from .cards_that_fold_or_redeal import forcing
from .case import Case


def notes_on(case: Case) -> Iterator[str]:
    variant = case.variant
    if any(held.unsuited for held in case.cards):
        yield "Cards given without suits never make a flush. Short of that, their suits do not change this ruling."
    if partial := [seat for seat, player in enumerate(case.players) if player.partial and player.live]:
        halves = ", for each share" if len(variant.shares) > 1 else ""
        whose = "" if len(partial) == len(case.players) else f" for {seats_named(partial, case.names)}"
        yield f"The cards given{whose} are taken to hold the five cards that play{halves}."

    plain = [seat for seat, each in enumerate(case.players) if each.live and not (each.reading.marked or each.partial)]
    if plain and variant.faces_matter and not case.asks_first:
        whose = listed(f"{case.names[seat]}’s" for seat in plain) if len(plain) < len(case.players) else "The"
        yield f"{whose} cards were taken to be in the order dealt, to tell which are down."
    for player in case.players:
        if player.exposed is not None:
            effect = "does not change who opens" if case.asks_first else "plays like any other river"
            river = player.reading.cards[player.exposed]
            yield f"{player.name}’s {river} is a river that was dealt up by mistake. It {effect}."
        for held in player.reading.seen:
            if held.up and forcing(variant, None, held) and all(each.seat is None for each in case.forcing_cards):
                yield f"{player.name}’s {held} was dealt back, so it sets nothing off."
            if held.up is None and forcing(variant, None, held):
                yield f"{player.name}’s {held} is taken to be face down, where it does no harm."
            elif held.up and held.unsuited and not forcing(variant, None, held):
                for card in held.may_be:
                    if forcing(variant, None, TypedCard(card, card.rank)):
                        yield f"{player.name}’s up {held.rank and held.rank.word} is taken not to be {card}."

    if stated := grouped(case.wilds.stated.cards - variant.fixed_wilds - {JOKER}):
        yield f"Given as wild: {listed(stated)}."
    yield from case.wilds.notes
    if any(held.up for held in case.wilds.markers.values()):
        yield "The cards in the centre say only what is wild. Anything that they threw out must be left out."
    yield from filter(None, (listener.assumed(variant) for listener in variant.listeners))
    if not (variant.joker or variant.deck_jokers) and any(held.card is JOKER for held in case.cards):
        yield "The joker is wild."

    if not variant.declares and any(player.declared for player in case.players):
        yield f"{variant.name} has no declare, but this table played it with one."
    if case.payments and case.payments.money != CHIPS:
        yield f"The smallest chip is {case.payments.money.spoken(1)}."
