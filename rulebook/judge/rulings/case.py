"""A case for the judge: a table as it was read, once it is sure that the variant could have dealt it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulebook.engine.cards.card import JOKER, Card
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome, Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table

from ..reading.card_and_seat_types import TypedCard, TypedSeat
from ..reading.down_and_up_cards import rounds_showing
from ..reading.query_fields import FEWEST_SEATS, Asking, TypedTable, check_one_deck, read_table
from ..reading.refusals_and_questions import FIRST_ROUND, Query, Refusal
from ..reading.stated_wilds import StatedWilds, read_wilds
from .card_counts import check_boards_match, check_shared_by_street, checked_seats, checked_shared
from .cards_that_fold_or_redeal import ForcingCard, forcing_cards_on
from .pot_all_ins_and_declaring import Payments, with_all_ins, with_declarations, with_payments


@dataclass(frozen=True, slots=True)
class Case:
    variant: Variant
    asks_first: bool
    players: tuple[TypedSeat, ...]
    shared: tuple[TypedCard, ...]  # those that the variant calls for come first
    wilds: StatedWilds
    payments: Payments | None
    forcing_cards: tuple[ForcingCard, ...]
    bring_in: bool  # these are the boards of the first round

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def cards(self) -> list[TypedCard]:
        return [*self.shared, *(held for player in self.players for held in player.reading.seen)]

    @property
    def named_lows(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.named_low]

    def table(self, unsuited: Iterator[Card]) -> Table:
        """`unsuited` has a card for each rank that was given alone, in the order of `cards`."""
        shared = [held.card or next(unsuited) for held in self.shared]
        table = Table([], shared=shared, stated_wild=self.wilds.cards, shown_down=not self.asks_first)
        table.called = dict(self.wilds.ended)
        table.on_every_board = shared[: self.variant.shape.shared + (self.variant.joker and JOKER in shared)]
        for player in self.players:
            cards = [(held.card or next(unsuited), held) for held in player.reading.seen]
            seat = Seat(stack=0 if player.all_in else 1, live=player.live, paid=player.paid, declared=player.declared)
            seat.cards = [card for card, _ in cards]
            seat.up = [card for card, held in cards if held.up is not False]
            seat.pile = tuple(card for card, held in cards if held.aside)
            table.seats.append(seat)
        if self.payments:
            table.dead_money = self.payments.pot
            table.seats += [Seat(live=False, paid=paid) for paid in self.payments.folded]
        return table


def read_case(variant: Variant, query: Query) -> Case:
    """Raises InputError, naming the cause, for anything that cannot be ruled on."""
    table = read_table(variant, query, Asking.FIRST if query.asks_first else Asking.WINNERS)
    if len(table.live) < min(len(table.seats), FEWEST_SEATS):
        place, empty = next((place, seat) for place, seat in enumerate(table.seats) if not seat.live)
        raise Refusal(f"{empty.name} has no cards. Give the cards of at least two players.", place)
    shared = checked_shared(table)
    players, payments = checked_seats(table), None
    table = replace(table, seats=players)
    check_one_deck(table)
    if query.asks_first:
        check_boards_match(variant, players)
        check_shared_by_street(table)
        players = with_all_ins(players, query)
    elif query.has("all-in"):
        raise InputError("“all-in” goes with up cards. With hands, give what each player paid.")
    else:
        players, payments = with_payments(variant, with_declarations(variant, players, query), table.query)
    forcing_cards, wilds = forcing_cards_on(table), read_wilds(table)
    folded = {each.seat for each in forcing_cards if each.forced_outcome is ForcedOutcome.FOLDS}
    players = [replace(player, live=False) if seat in folded else player for seat, player in enumerate(players)]
    if not any(player.live for player in players):
        raise InputError(f"Everyone shows a card that folds them, such as {forcing_cards[0].card}, so nobody is left.")
    bring_in = query.asks_first and _is_the_bring_in(replace(table, seats=players))
    return Case(variant, query.asks_first, tuple(players), shared, wilds, payments, forcing_cards, bring_in)


def _is_the_bring_in(table: TypedTable) -> bool:
    """Extra cards can make the first round's boards look like later ones, and then only the table knows."""
    variant, boards = table.variant, [seat.reading.up for seat in table.live]
    sizes = sorted(map(len, boards))
    if not (variant.bring_in and sizes[0]) or (
        variant.shape.shared and table.shared[variant.shape.shared_at_bets[0] :]
    ):
        return False
    if not variant.shape_known:
        return sizes[0] == 1
    # Where up cards move, a board need not show the cards that earned its extra ones.
    unexplained = 0 if variant.promises(Trait.UP_CARDS_STAY) else sum(each.extra_up_cards for each in variant.listeners)
    if any(rounds_showing(variant, board) > 1 + unexplained for board in boards):
        return False
    may_shrink = variant.shape.flips or variant.hand_sizes[0] < len(variant.faces)
    question = "Is this the first round of betting? With extra cards, the boards do not say."
    return sizes[-1 if may_shrink else 0] == 1 or table.query.says_yes(
        FIRST_ROUND, question, "the first", "a later one"
    )
