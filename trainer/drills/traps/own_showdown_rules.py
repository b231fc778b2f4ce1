"""Traps for a game's own rule: a showdown that someone who forgot the rule would give to the wrong seat.

The hands are really played, and not stacked, so these fit a game whatever its deal. In a near miss the rule changes
what a hand is worth, but not who wins.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rulebook.engine import high_score
from rulebook.engine.cards.card import JOKERS, Card
from rulebook.engine.players.scripted_player import Script
from rulebook.engine.ranking.low import low_score
from rulebook.engine.ranking.which_high_ranking import HighRules
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.table.events import Discarded
from rulebook.engine.table.table import SeatCards, Table
from rulebook.engine.words import SEAT_NAMES, listed

from ..question import Question
from ..skills.who_wins import ask_winners, even_money, showdown_table
from ..toolkit.question_builder import Unsuitable, low_of
from .stacking_the_deck import Stacker, own_trap

MOST_PLAYERS = 4  # any more, and one hand's misreading seldom decides


class SeatAtShowdown(NamedTuple):
    """One seat's cards at a showdown, to be scored for one share."""

    hand: PlayedHand
    table: Table
    share: Share
    seat: int

    @property
    def held(self) -> SeatCards:
        return self.hand.variant.cards_of(self.table, self.table.seats[self.seat])

    def score(self, held: SeatCards) -> int | None:
        return self.share.score(self.hand.variant, held)


Misreading = Callable[[SeatAtShowdown], int | None]
Applies = Callable[[Variant, Share], object]


def forgotten(
    name: str, title: str, applies: Applies, note: str, discards: bool = False
) -> Callable[[Misreading], Misreading]:
    """Registers a wrong way to score a hand. `note` gives the right one, and names the seat misread as {0}."""

    def share_of(variant: Variant) -> Share | None:
        if variant.knocks_out or (
            variant.declares and (variant.players < 3 or any(s.not_showing for s in variant.shares))
        ):
            return None
        return next((share for share in variant.shares if share.place == 1 and applies(variant, share)), None)

    def register(misread: Misreading) -> Misreading:
        @own_trap(name, title, "winners", share_of)
        def deal(stacker: Stacker) -> Question:
            variant, share = stacker.variant, share_of(stacker.variant)
            assert share
            careless = discards and not any(stage.moves.swaps for stage in variant.shape.stages)
            for hand in stacker.hands(2 + variant.declares, MOST_PLAYERS, Script() if careless else None):
                if not hand.table.shown_down or hand.table.redeals:
                    continue
                table = _declared_for(share, variant, even_money(showdown_table(hand)))
                if (seat := _misread_seat(hand, table, share, misread, stacker.near_miss)) is not None:
                    stacker.seats = [seat]
                    question = ask_winners(variant, table, hand.events)
                    thrown = {SEAT_NAMES[each]: _thrown_away(hand, each) for each in table.live if discards}
                    facts = tuple(f"{who} threw away {listed(cards)}." for who, cards in thrown.items() if cards)
                    ending = stacker.either(
                        "Here that changes who wins.", "This time the winner is the same either way."
                    )
                    return stacker.teach(replace(question, facts=facts), f"{note} {ending}")
            raise Unsuitable

        return misread

    return register


def _declared_for(share: Share, variant: Variant, table: Table) -> Table:
    """Where players declare, all but the last contest this share."""
    if variant.declares:
        other = next(each for each in variant.shares if each is not share)
        for seat in table.live:
            table.seats[seat].declared = other.name if seat == table.live[-1] else share.name
    return table


def _misread_seat(hand: PlayedHand, table: Table, share: Share, misread: Misreading, near_miss: bool) -> int | None:
    """The seat whose misreading moves the share or, for a near miss, does not."""
    seats = [seat for seat in table.live if table.seats[seat].declared in (None, share.name)]
    readings = [SeatAtShowdown(hand, table, share, seat) for seat in seats]
    true, wrong = [each.score(each.held) for each in readings], list(map(misread, readings))
    winners = settle(hand.variant, table).winners[share.name]
    tempting = share.winners({seat: score for seat, score in zip(seats, wrong, strict=True) if score is not None})
    if len(seats) < 2 or len(winners) > 1 or len(tempting) != 1 or (tempting == winners) != near_miss:
        return None
    changed = [seat for seat, one, other in zip(seats, true, wrong, strict=True) if one != other]
    return next((seat for seat in changed if near_miss or seat in (*tempting, *winners)), None)


def _thrown_away(hand: PlayedHand, seat: int) -> list[Card]:
    return [card for each in hand.events if isinstance(each, Discarded) and each.seat == seat for card in each.cards]


def _plain(variant: Variant, share: Share) -> bool:
    """A poker hand, of cards that are what they seem."""
    return bool(share.common_rule) and not (share.conditions or share.bar or variant.has_wilds or variant.has_events)


def _discards(variant: Variant, share: Share) -> bool:
    return _plain(variant, share) and any(stage.moves.discard or stage.moves.swaps for stage in variant.shape.stages)


@forgotten("thrown-away", "A card thrown away is gone", _discards, "What {0} threw away is out of the hand.", True)
def thrown_away(reading: SeatAtShowdown) -> int | None:
    held = reading.held
    return reading.score(held._replace(naturals=held.naturals + _thrown_away(reading.hand, reading.seat)))


@forgotten(
    "shared-cards",
    "Shared cards are in every hand",
    lambda variant, share: variant.shape.shared and share.ranks_high and not share.conditions,
    "What lies in the centre is part of {0}’s hand, as it is of everyone’s.",
)
def shared_cards(reading: SeatAtShowdown) -> int | None:
    return reading.score(reading.held.only(reading.held.seat.cards))


def _ends_down_at_an_odd_size(variant: Variant, share: Share) -> bool:
    dealt = not (variant.has_card_choice or variant.supplies or variant.no_peek)
    return _plain(variant, share) and dealt and len(variant.faces) in (6, 8) and not variant.faces[-1]


@forgotten(
    "last-card", "The last card plays too", _ends_down_at_an_odd_size, "{0}’s last card is one of the best five."
)
def last_card(reading: SeatAtShowdown) -> int | None:
    held = reading.held
    return reading.score(held.only(set(held.cards) - {held.seat.cards[-1]}))


def _five_or_six_dealt(variant: Variant, share: Share) -> bool:
    kept = not any(stage.moves.discard or stage.moves.swaps for stage in variant.shape.stages)
    few = len(variant.faces) + variant.shape.shared in (5, 6)
    return _plain(variant, share) and share.ranks_high and not share.counts_four_cards and kept and few


@forgotten(
    "one-card-short",
    "Four cards make no straight or flush",
    _five_or_six_dealt,
    "{0} is one card short of a straight or a flush, and that is worth nothing.",
)
def one_card_short(reading: SeatAtShowdown) -> int | None:
    return HighRules(False, False, True).score(reading.held.naturals, [])


@forgotten(
    "four-card-hands",
    "Four-card straights and flushes",
    lambda variant, share: share.counts_four_cards and not (share.conditions or share.bar or variant.has_wilds),
    "{0} has four in a row or four of a suit, which in this game beats any one pair.",
)
def four_card_hands(reading: SeatAtShowdown) -> int | None:
    return high_score(reading.held.naturals)


@forgotten(
    "high-qualifier",
    "The best high may not be enough",
    lambda variant, share: share.bar and not (share.conditions or variant.has_wilds or variant.shares_needed),
    "{0}’s hand falls short of what high needs in this game, so it cannot win high.",
)
def high_qualifier(reading: SeatAtShowdown) -> int | None:
    return reading.hand.variant.high.score(reading.held.naturals, [])


@forgotten(
    "bug-limits",
    "The bug is not fully wild",
    lambda variant, share: variant.high.bug and share.ranks_high and not (share.conditions or share.bar),
    "{0}’s joker is only an ace, or a card for a straight or a flush. It cannot match any other rank.",
)
def bug_limits(reading: SeatAtShowdown) -> int | None:
    held = reading.held
    return high_score(held.naturals, len(held.wilds)) if JOKERS.intersection(held.wilds) else reading.score(held)


def _ranks_of_ones_own(variant: Variant, share: Share) -> bool:
    by_rank = any(wild.personal for wild in variant.wilds) and not variant.suits_matter
    return by_rank and share.ranks_high and not share.conditions


@forgotten(
    "own-wilds",
    "Another player’s wild is not yours",
    _ranks_of_ones_own,
    "{0} holds a rank that is wild for another player. It is wild for that player alone.",
)
def own_wilds(reading: SeatAtShowdown) -> int | None:
    variant, table, held = reading.hand.variant, reading.table, reading.held
    wild = {card for seat in table.live for card in variant.wild_cards(table, table.seats[seat])}
    naturals, wilds = ([card for card in held.cards if (card in wild) is side] for side in (False, True))
    return reading.score(SeatCards(naturals, wilds, held.seat))


@forgotten(
    "piles-apart",
    "Each pile stands alone",
    lambda variant, share: share.pile == "small" and share.ranks_high and share.conditions == 1,
    "Only the cards that {0} set aside play for the small pile, however good the rest are.",
)
@forgotten(
    "trump-cards",
    "Cards that beat any hand",
    lambda variant, share: share.trumped_by and share.trumped_by.count == 2 and share.conditions == 1,
    "Before ranking anything, look for the cards that beat any hand. {0} has them.",
)
def without_its_condition(reading: SeatAtShowdown) -> int | None:
    return reading.share.rank(reading.hand.variant, reading.held)


@forgotten(
    "every-card-scores",
    "Every card scores",
    lambda variant, share: share.adds_up and not (share.conditions or variant.has_wilds) and len(variant.faces) > 5,
    "All of {0}’s cards score, and not only the five that make the best poker hand.",
)
def every_card_scores(reading: SeatAtShowdown) -> int | None:
    held = reading.held
    return reading.score(held.only(reading.hand.variant.high.read(held.naturals, []).cards))


def _second_scale(variant: Variant, share: Share) -> bool:
    first = variant.low_share
    return bool(
        first and share.as_low() and _plain(variant, share) and share.ace_low(variant) != first.ace_low(variant)
    )


@forgotten(
    "two-scales",
    "Each low on its own scale",
    _second_scale,
    "{0}’s cards make a different low on each scale, so read them afresh for each half.",
)
def two_scales(reading: SeatAtShowdown) -> int | None:
    return low_of(reading.hand.variant).score(reading.hand.variant, reading.held)


@forgotten(
    "low-qualifier",
    "The lowest hand may be no low",
    lambda variant, share: (low := share.as_low()) and low.qualifier and _plain(variant, share),
    "{0}’s cards do not qualify for low, so they cannot win it, whatever the others hold.",
)
def low_qualifier(reading: SeatAtShowdown) -> int | None:
    low = reading.share.as_low()
    assert low
    return -low_score(reading.held.naturals, 0, low.scale_in(reading.hand.variant))


@forgotten(
    "wild-at-face",
    "A wild is more than its face",
    lambda variant, share: variant.fixed_wilds - JOKERS and share.ranks_high and not (share.conditions or share.bar),
    "{0}’s hand is better than it looks, once each wild is the card that helps most.",
)
def wild_at_face(reading: SeatAtShowdown) -> int | None:
    held = reading.held
    jokers = [card for card in held.wilds if card in JOKERS]
    return reading.score(SeatCards([card for card in held.cards if card not in JOKERS], jokers, held.seat))
