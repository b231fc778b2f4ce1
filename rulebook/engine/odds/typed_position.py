"""A position from the cards that someone saw. What they could not see is worked out, and what cannot be is refused."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from random import Random

from rulebook.engine.cards.card import DECK, HIDDEN, JOKER, Card, shown
from rulebook.engine.errors import InputError
from rulebook.engine.rules.hand_in_progress import HandWon, Misdeal
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Discarded, MarkerLaid
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, Names

from .playing_out_by_steps import resumed
from .position import Position, copied
from .range_checks import with_up_cards
from .ranges import HandPattern, Range, RangeError, narrows, seat_of
from .street_reached import deals_cards_back, extras_earned, position_of, step_reached
from .which_hands_have_odds import why_never


def position_from(variant: Variant, hands: Iterable[Sequence[Card] | Range], dead: Iterable[Card] = ()) -> Position:
    """Each hand is a range, or its cards in the order dealt with HIDDEN for an unseen one, and holds no extra cards."""
    seats, ranges = [], {}
    for seat, hand in enumerate(hands):
        cards = [card for card in hand if isinstance(card, Card)]
        seats.append(Seat(cards=cards, up=[card for card, up in zip(cards, variant.faces, strict=False) if up]))
        if patterns := tuple(pattern for pattern in hand if isinstance(pattern, HandPattern)):
            ranges[seat] = patterns
    return typed_position(variant, Table(seats, dead=list(dead)), ranges=ranges)


def typed_position(
    variant: Variant,
    table: Table,
    names: Names = SEAT_NAMES,
    ranges: Mapping[int, Range] | None = None,
    dead_patterns: Sequence[frozenset[Card]] = (),
) -> Position:
    """The table holds the hands, the dead and shared cards, any markers that lie face up, and what is wild.

    A seat with a range takes its cards from that. Each of the `dead_patterns` is one more dead card, as the cards that
    it may be.
    """
    if reason := why_never(variant):
        raise InputError(reason)
    table = copied(table)
    discarding = table.turned.intersection(listener.discards_marker for listener in variant.listeners)
    table.banished = {table.markers[name].rank for name in discarding}
    for seat, patterns in (ranges or {}).items():
        if len({tuple(card.up for card in pattern.cards) for pattern in patterns}) > 1:
            fault = "each side of “or” needs the same number of down cards and up cards."
            raise RangeError(f"{names[seat]}: {fault}", seat)
        table.seats[seat] = seat_of(patterns)
    ranges = {seat: patterns for seat, patterns in (ranges or {}).items() if narrows(patterns)}
    dead_patterns = _add_dead(variant, table, dead_patterns)
    table.called |= {wild.key: () for wild in variant.wilds if not wild.ended_by.isdisjoint(table.dead)}
    # How far the deal has got, and what the up cards have set off, are read from one way to fill the ranges.
    example = with_up_cards(Position(variant, table, 0, (), ranges, dead_patterns), names)
    position = _position(variant, example, names)
    for seat, patterns in ranges.items():
        position.table.seats[seat] = seat_of(patterns)
    return replace(position, ranges=ranges, dead_patterns=dead_patterns)


def _add_dead(variant: Variant, table: Table, patterns: Sequence[frozenset[Card]]) -> list[frozenset[Card]]:
    """Adds a dead card for each pattern, and returns the patterns of those that stay unknown."""
    unknown = []
    for cards, count in Counter(patterns).items():
        left = sorted(cards.intersection(Position(variant, table, 0, ()).unseen))
        if len(left) == count:
            table.dead += left
        else:
            table.dead += [HIDDEN] * count
            unknown += [] if cards.issuperset(DECK) else [cards] * count
    return unknown


def _position(variant: Variant, table: Table, names: Names) -> Position:
    table.on_every_board = [card for card in table.shared if card in variant.deck][: variant.shape.shared]
    done = [stage.moves for stage in variant.shape.stages[: step_reached(variant, table) + 1]]
    # A marker that is turned straight after a round of cards is up before anyone acts on them.
    due = takewhile(lambda moves: not (moves.bet or moves.dealt), (s.moves for s in variant.shape.stages[len(done) :]))
    for moves in (*done, *due):
        if moves.marker and moves.marker not in table.turned:
            raise InputError(f"The {moves.marker} has been turned by now, so say which card it is.")
    missing = [HIDDEN] * (sum(moves.shared for moves in done) - len(table.on_every_board))
    missing += [JOKER] if any(moves.joker for moves in done) and JOKER not in table.shared else []
    table.shared += missing
    table.on_every_board += missing
    table.markers = dict.fromkeys(variant.markers, HIDDEN) | table.markers

    spare = _spare(position_of(variant, table))
    discards = min(sum(moves.discard for moves in done) * len(table.live), spare)
    burns = sum(bool(moves.dealt or moves.shared) for moves in done) - 1 if variant.burns else 0
    table.dead += [HIDDEN] * discards
    table.burns = [HIDDEN] * min(burns, spare - discards)  # a short deck has had them shuffled back in
    position = position_of(variant, table)
    if not deals_cards_back(variant):
        _refuse_upsets(position, names)
    _refuse_markers_ignored(position, names)
    _refuse_marker_missing(position)
    return position


def _spare(position: Position) -> int:
    """The cards left once every hand is level. An extra card is skipped if there is none for it."""
    variant, table = position.variant, position.table
    owed = sum(map(sum, position.owed))
    needed = owed - sum(extras_earned(variant, seat.up) for seat in table.seats)
    if position.undealt < 0 or needed > position.undealt + (0 if variant.burns else len(table.dead)):
        raise InputError("One deck does not have enough cards to bring every hand that far.")
    return max(position.undealt - owed, 0)


def _refuse_upsets(position: Position, names: Names) -> None:
    for seat in position.live:
        for card in position.table.seats[seat].up:
            upsets = {listener.forced_outcome(card) for listener in position.variant.listeners}
            if ForcedOutcome.REDEALS in upsets:
                raise InputError(f"{names[seat]} shows {card}, which ends the hand: it is dealt again.")
            if ForcedOutcome.FOLDS in upsets:
                raise InputError(f"{names[seat]} shows {card}, and so is out. Move those cards to the dead cards.")


def _refuse_markers_ignored(position: Position, names: Names) -> None:
    """Turning a marker again must change nothing, unless more up cards have come since."""
    variant, table = position.variant, position.table
    for stage in variant.shape.stages[: position.start]:
        if not (name := stage.moves.marker):
            continue
        game, card = resumed(position, Random(0)), table.markers[name]
        for player in game.table.seats:
            player.up = player.up[: stage.up]
        try:
            for listener in variant.listeners:
                listener.on_marker(game, name, card)
        except HandWon:
            pass
        except Misdeal:
            raise InputError(f"The {name} is {card}, which ends the hand: it is dealt again.") from None
        for event in game.events:
            if isinstance(event, Discarded):
                raise InputError(f"The {name} is {card}, so {names[event.seat]} no longer holds {shown(event.cards)}.")
        for seat in sorted(set(position.live) - set(game.table.live)):
            raise InputError(f"The {name} is {card}, so {names[seat]} is out. Move those cards to the dead cards.")


def _refuse_marker_missing(position: Position) -> None:
    """Where the cards showing would have laid a marker, it must be given."""
    for listener in position.variant.listeners:
        if not listener.lays_marker or listener.lays_marker in position.table.turned:
            continue
        game = resumed(position, Random(0))
        with suppress(HandWon, Misdeal):
            for seat in position.live:
                for card in position.table.seats[seat].up:
                    listener.on_landing(game, seat, card, up=True)
        if any(isinstance(event, MarkerLaid) for event in game.events):
            raise InputError(f"These up cards have brought a {listener.lays_marker}, so say which card it is now.")
