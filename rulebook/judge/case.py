"""A case for the judge: its query, read once into typed seats, and checked against the variant."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from rulebook.engine.cards.card import JOKER, Card
from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.mechanics.base import ForcedOutcome, Listener
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, number

from .forms import Query, QueryForm
from .players import Player, board_player, check_boards_match, hand_player
from .refusal import Refusal
from .seats import Held, refuse_impossible
from .stakes import Stakes, with_declarations, with_stakes
from .wilds import StatedWilds, read_wilds

MOST_STAND_INS = 3  # shared cards that stand for a round of the deal, where extra cards can empty the deck early


class Upsetting(NamedTuple):
    """An up card that has already folded its holder, or ended the hand."""

    seat: int | None  # None for a player who has since folded
    card: Held
    rule: Listener
    forced_outcome: ForcedOutcome


@dataclass(frozen=True, slots=True)
class Case:
    variant: Variant
    asks_first: bool
    players: tuple[Player, ...]
    shared: tuple[Held, ...]  # those that the variant calls for come first
    wilds: StatedWilds
    stakes: Stakes | None
    upsets: tuple[Upsetting, ...]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def cards(self) -> list[Held]:
        return [*self.shared, *(held for player in self.players for held in player.reading.seen)]

    @property
    def bring_in(self) -> bool:
        variant = self.variant
        first_round = not variant.shape.shared or len(self.shared) - variant.joker <= variant.shape.shared_at_bets[0]
        return (
            bool(variant.bring_in)
            and first_round
            and all(len(each.reading.up) == 1 for each in self.players if each.live)
        )

    def table(self, unsuited: Iterator[Card]) -> Table:
        """`unsuited` has a card for each rank that was given alone, in the order of `cards`."""
        shared = [held.card or next(unsuited) for held in self.shared]
        table = Table([], shared=shared, stated_wild=self.wilds.cards, shown_down=not self.asks_first)
        table.on_every_board = shared[: self.variant.shape.shared + self.variant.joker]
        for player in self.players:
            cards = [(held.card or next(unsuited), held) for held in player.reading.seen]
            seat = Seat(stack=0 if player.all_in else 1, live=player.live, paid=player.paid, declared=player.declared)
            seat.cards = [card for card, _ in cards]
            seat.up = [card for card, held in cards if held.up is not False]
            seat.pile = tuple(card for card, held in cards if held.aside)
            table.seats.append(seat)
        if self.stakes:
            table.dead_money = self.stakes.pot
            table.seats += [Seat(live=False, paid=paid) for paid in self.stakes.folded]
        return table


def read_case(variant: Variant, fields: Mapping[str, Any], usual: Money = CHIPS) -> Case:
    """Raises InputError, naming the cause, for anything that cannot be ruled on. Amounts default to `usual` money."""
    query = QueryForm(fields).query()
    shared = _shared(variant, query)
    players = _players(variant, query, shared)
    cards = [*shared, *(held for player in players for held in player.reading.cards)]
    refuse_impossible(cards)
    _check_jokers(variant, cards)
    stakes = None
    if query.asks_first:
        check_boards_match(variant, players)
        _check_street(variant, players, len(shared) - variant.joker)
        players = _with_all_ins(players, query)
    else:
        players, stakes = with_stakes(variant, with_declarations(variant, players, query), query, usual)
    upsets = _upsets(variant, players, query.dealt.cards)
    wilds = read_wilds(variant, query, players, shared)
    folded = {each.seat for each in upsets if each.forced_outcome is ForcedOutcome.FOLDS}
    players = [replace(player, live=False) if seat in folded else player for seat, player in enumerate(players)]
    if not any(player.live for player in players):
        raise InputError(f"Everyone shows a card that folds them, such as {upsets[0].card}, so nobody is left.")
    return Case(variant, query.asks_first, tuple(players), shared, wilds, stakes, upsets)


def _shared(variant: Variant, query: Query) -> tuple[Held, ...]:
    cards = [held for held in query.shared.cards if not (variant.joker and held.card is JOKER)]
    planned = variant.shape.shared
    if len(cards) < planned and not (query.asks_first and len(cards) in variant.shape.shared_at_bets):
        what = "it is" if planned == 1 else "they are"
        raise InputError(f"{variant.name} has {counted(planned, 'shared card')} in the centre. Say what {what}.")
    most = planned + (MOST_STAND_INS if variant.hand_sizes[1] > len(variant.faces) else 1)
    if len(cards) > most:
        raise InputError(f"That is {len(cards)} shared cards, and {variant.name} has at most {most}.")
    return (Held(JOKER, up=True), *cards) if variant.joker else tuple(cards)


def _check_street(variant: Variant, players: Sequence[Player], shared: int) -> None:
    """Where cards are shared part-way through, the boards say how many are out."""
    shape, showing = variant.shape, max(len(player.reading.up) for player in players)
    if variant.even_boards and len(set(shape.shared_at_bets)) > 1:
        counts = sorted({n for n, bet in zip(shape.shared_at_bets, shape.bets, strict=True) if bet.up == showing})
        if counts and min(shared, shape.shared) not in counts:
            raise InputError(
                f"With {counted(showing, 'up card')} each, {variant.name} has {listed(map(number, counts), 'or')} "
                "shared cards. Give them all."
            )


def _check_jokers(variant: Variant, cards: Sequence[Held]) -> None:
    if 0 < len(variant.deck_jokers) < sum(held.card is JOKER for held in cards):
        raise InputError(f"That is two jokers, and {variant.name} has only one.")


def _players(variant: Variant, query: Query, shared: Sequence[Held]) -> list[Player]:
    texts, players = _seat_texts(variant, query), []
    for seat, (name, text) in enumerate(zip(_names(query.names, len(texts)), texts, strict=True)):
        try:
            players.append(
                board_player(variant, name, text) if query.asks_first else hand_player(variant, name, text, shared)
            )
        except InputError as error:
            raise Refusal(f"{name}: {error}", seat, error.mishap if isinstance(error, Refusal) else "") from None
    return players


def _seat_texts(variant: Variant, query: Query) -> list[str]:
    """A form sends its empty seats too. Those at the end are dropped, and those between others have folded."""
    texts = query.texts
    filled = [place for place, text in enumerate(texts) if text]
    if len(filled) < min(len(texts), 2) and not (query.asks_first and 0 in variant.board_sizes):
        empty = texts.index("")
        name = _names(query.names, min(empty + 1, len(SEAT_NAMES)))[-1]
        raise Refusal(f"{name} has no cards. Give the cards of at least two players.", empty)
    if not texts:
        raise InputError("Give each player’s hand, to ask who wins, or their up cards, to ask who acts first.")
    texts = texts[: max(filled[-1] + 1, min(len(texts), 2))] if filled else texts
    if len(texts) > variant.players:
        raise InputError(f"That is {len(texts)} seats, and {variant.name} is for at most {variant.players} players.")
    return texts


def _names(typed: Sequence[str], seats: int) -> list[str]:
    typed = [*typed, *[""] * seats][:seats]
    return [
        f"{name} ({seat})" if name and typed.count(name) > 1 else name or seat
        for name, seat in zip(typed, SEAT_NAMES, strict=False)
    ]


def _with_all_ins(players: Sequence[Player], query: Query) -> list[Player]:
    live = {seat for seat, player in enumerate(players) if player.live}
    for seat in sorted(query.all_in - live):
        raise Refusal(f"{SEAT_NAMES[seat]} (index {seat}) is given as all-in, but has no cards.", seat)
    if live <= query.all_in:
        raise InputError("Everyone is all-in, so nobody acts. Deal the rest of the cards, with no betting.")
    return [replace(player, all_in=seat in query.all_in) for seat, player in enumerate(players)]


def _upsets(variant: Variant, players: Sequence[Player], dealt: Sequence[Held]) -> tuple[Upsetting, ...]:
    showing: list[tuple[int | None, Held]] = [
        (seat, held) for seat, player in enumerate(players) for held in player.reading.up
    ]
    showing += [(None, held) for held in dealt if not any(held.matches(other) for _, other in showing)]
    for seat, player in enumerate(players):
        # With one such card, it is taken to be the card that stayed down.
        unknown = [held for held in player.reading.cards if held.up is None and upsetting(variant, None, held)]
        if variant.no_peek and len(unknown) > 1:
            advice = "Put the cards that stayed down in round brackets, or before a slash."
            raise Refusal(f"{player.name}: It matters whether {unknown[0]} or {unknown[1]} was turned. {advice}", seat)
    found = [each for seat, held in showing for each in upsetting(variant, seat, held)]
    return tuple(next(group) for _, group in groupby(found, lambda each: (each.seat, each.forced_outcome)))


def upsetting(variant: Variant, seat: int | None, held: Held) -> list[Upsetting]:
    """What a card is sure to have done if it is face up, whatever its suit."""
    found = []
    for listener in variant.listeners:
        upsets = {listener.forced_outcome(card) for card in held.may_be if card is not JOKER}
        if len(upsets) == 1 and (forced_outcome := upsets.pop()):
            found.append(Upsetting(seat, held, listener, forced_outcome))
    return found
