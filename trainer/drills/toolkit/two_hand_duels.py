"""Two unfinished hands, face up: what the questions on favourites, outs and prices share."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from rulebook.engine.cards.card import DECK, Card, Suit, shown
from rulebook.engine.explain import Reason
from rulebook.engine.explain.house_rules_that_decide import switches_in
from rulebook.engine.odds.equity import Odds, odds
from rulebook.engine.odds.outs import kind_of_hand
from rulebook.engine.odds.typed_position import position_from
from rulebook.engine.odds.work_budget import QUICK
from rulebook.engine.ranking.low import low_score
from rulebook.engine.rules.hand_shape import Moves, Stage
from rulebook.engine.rules.mechanics.hooks_and_traits import PLAIN
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import CentreCard, Seen, TableView, view_of
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.engine.words import SEAT_NAMES, listed

from .. import work_limit
from .question_builder import SHOWDOWN, QuestionBuilder, Stock, Unsuitable, seat_with

HAND = 5  # cards
LOW_CARD = 8  # the highest that a player is glad of, for low
MOST_DUELS = 150  # looked over for one question
FOLDED = {1: 0, 2: 3, 3: 5}  # how many folded door cards lie in view, by level
_MARGIN = 0.01  # figures are given in whole points
_LEAST = 0.005  # that does not round to 0%


def decided_by_the_deck(variant: Variant) -> bool:
    """Whether everyone just gets the next cards off an ordinary deck, and the best poker hands win.

    There, the cards in view say all there is to know about a hand's chances.
    """
    only_deals = all(stage.moves._replace(down=0, up=0, bet=None) == Moves() for stage in variant.shape.stages)
    steady = not any(wild.moves or wild.private for wild in variant.wilds) and len(variant.deck) == len(DECK)
    poker = all((share.ranks_high or share.as_low()) and not share.conditions for share in variant.shares)
    always_won = not all(share.may_go_unwon(variant) for share in variant.shares)
    eventless = variant.promises(PLAIN) and not variant.triggers and not variant.supplies
    return only_deals and steady and poker and always_won and eventless


def has_duels(variant: Variant) -> bool:
    """Each hand must already be a whole one, with a last card to come. Wilds make a strict low too slow to count."""
    slow = variant.has_wilds and any(low.scale_in(variant).strict for s in variant.shares if (low := s.as_low()))
    last = stage_before(variant, 1)
    return decided_by_the_deck(variant) and not slow and last is not None and len(last.faces) >= HAND


def stage_before(variant: Variant, to_come: int) -> Stage | None:
    """The betting round that has this many cards still to come."""
    return next((stage for stage in variant.shape.bets if len(stage.faces) + to_come == len(variant.faces)), None)


def percent(part: float, exact: bool = True) -> str:
    """Only what is impossible, or certain, reads as 0% or 100%, and a sample can show neither."""
    if not _LEAST < part < 1 - _LEAST and not (exact and round(part, 9) in (0, 1)):
        return "under 1%" if part < 0.5 else "over 99%"
    return f"{'' if exact else 'about '}{abs(part):.0%}"


def percents_apart(part: float, exact: bool) -> str:
    """One hand's part of the pot against the other's."""
    if _LEAST < part < 1 - _LEAST:
        part = round(part, 2)  # so that the two add up to 100
    return f"{percent(part, exact)} to {percent(1 - part, exact).removeprefix('about ')}"


@dataclass(frozen=True)
class Duel:
    variant: Variant
    stage: Stage
    hands: Sequence[Sequence[Card]]  # of the two seats, in the order dealt
    folded: Sequence[Card]

    @cached_property
    def unseen(self) -> list[Card]:
        seen = {*self.hands[0], *self.hands[1], *self.folded}
        return [card for card in reversed(DECK) if card not in seen]

    @property
    def swapped(self) -> "Duel":
        return replace(self, hands=self.hands[::-1])

    def held(self, seat: int, *more: Card) -> SeatCards:
        return self.variant.cards_of(SHOWDOWN, Seat(cards=[*self.hands[seat], *more]))

    def leads(self, share: Share, seat: int) -> bool:
        """Whether a seat's cards so far rank above the other's, were there no qualifier and no need for five."""

        def standing(held: SeatCards) -> int:
            if low := share.as_low():
                return -low_score(held.naturals, len(held.wilds), low.scale_in(self.variant))
            return share.rank(self.variant, held) or 0

        return standing(self.held(seat)) > standing(self.held(1 - seat))

    def passing(self, share: Share, seat: int, among: Sequence[Card] | None = None, level: bool = False) -> list[Card]:
        """The unseen cards with which a seat would beat the other's hand as it stands, or with `level`, tie it."""
        rival, found = share.rank(self.variant, self.held(1 - seat)), []
        for card in self.unseen if among is None else among:
            score = share.rank(self.variant, self.held(seat, card))
            if score is not None and (score == rival if level else rival is None or score > rival):
                found.append(card)
        return found

    def behind(self, share: Share, seat: int) -> bool:
        """Whether a seat would get none of a share as the cards lie."""
        own, rival = (share.rank(self.variant, self.held(each)) for each in (seat, 1 - seat))
        return own is None or (rival is not None and own < rival)

    def by_kind(self, share: Share, seat: int, outs: Sequence[Card]) -> dict[str, list[Card]]:
        """Outs under the hand that they make, from the best down."""
        kinds: dict[str, list[Card]] = {}
        for card in sorted(outs, key=lambda card: -(share.rank(self.variant, self.held(seat, card)) or 0)):
            kinds.setdefault(kind_of_hand(self.variant, share, self.held(seat, card)), []).append(card)
        return {kind: sorted(cards, reverse=True) for kind, cards in kinds.items()}

    def outs_told(self, share: Share, seat: int, outs: Sequence[Card]) -> str:
        return "; ".join(f"{shown(cards)} for {kind}" for kind, cards in self.by_kind(share, seat, outs).items())

    def phrase(self, share: Share, seat: int) -> str:
        if share.may_go_unwon(self.variant) and share.rank(self.variant, self.held(seat)) is None:
            return "no low"
        return share.name_hand(self.variant, self.held(seat)).phrase

    def way(self, share: Share) -> str:
        """Words to add, where there is more than one share."""
        return f" for {share.name}" if len(self.variant.shares) > 1 else ""

    def so_far(self, shares: Sequence[Share]) -> list[Reason]:
        reasons = []
        for share in shares:
            hands = listed(f"{SEAT_NAMES[seat]} has {self.phrase(share, seat)}" for seat in (0, 1))
            reasons.append(Reason(f"So far{self.way(share)}, {hands}.", share.common_rule))
        return reasons

    def odds(self) -> Odds:
        work_limit.spend(work_limit.THE_ODDS)
        return odds(position_from(self.variant, self.hands, self.folded), QUICK, _MARGIN)

    @property
    def switches(self) -> tuple[str, ...]:
        low = ["home-low"] if self.variant.low_share else []
        return tuple(switches_in(self.variant, [*low, "double-ace-flush"]))

    def table(self) -> Table:
        return Table([seat_with(hand, self.stage.faces) for hand in self.hands], street=self.stage.street)

    def view(self, table: Table | None = None) -> TableView:
        view = view_of(self.variant, table or self.table(), holes=(0, 1))
        folded = tuple(CentreCard("Folded", Seen(card, True, card in self.variant.fixed_wilds)) for card in self.folded)
        seats = tuple(replace(seat, dealer=False) for seat in view.seats)
        return replace(view, seats=seats, centre=folded, faces_matter=False)


def duels(
    builder: QuestionBuilder, stage: Stage | None, aims: Sequence[Share] = (), folded: int = 0, junk: bool = False
) -> Iterator[Duel]:
    """Pairs of hands such as people play, each going for one of `aims`, or by default for any share.

    With `junk`, one of the two is going nowhere.
    """
    variant = builder.variant
    for _ in range(MOST_DUELS if stage else 0):
        assert stage
        work_limit.spend(work_limit.A_DUEL)
        stock = Stock(builder)
        with suppress(Unsuitable):
            hands = [builder.shuffled(_junk(stock, len(stage.faces)))] if junk else []
            while len(hands) < 2:
                hands.append(_hand(builder, stock, len(stage.faces), builder.pick(aims or variant.shares)))
            yield Duel(variant, stage, builder.shuffled(hands), stock.several(min(folded, variant.players - 2)))


def _hand(builder: QuestionBuilder, stock: Stock, size: int, aim: Share) -> list[Card]:
    if low := aim.as_low():
        weigh = low.scale_in(builder.variant).weigh
        good = min(size, HAND) - builder.pick((0, 1, 1, 2))
        core = stock.unpaired(good, lambda card: weigh(card.rank) <= LOW_CARD)
    else:
        core = _start_for_high(builder, stock, min(size, HAND - 1))
    return builder.shuffled(core + stock.several(size - len(core)))


def _junk(stock: Stock, size: int) -> list[Card]:
    """No pair, no ace, no flush draw and only one low card."""
    low = stock.take(lambda card: card.rank < LOW_CARD)
    return [*stock.unpaired(size - 1, lambda card: card.low > LOW_CARD and card.suit is not low.suit), low]


def _start_for_high(builder: QuestionBuilder, stock: Stock, size: int) -> list[Card]:
    """A flush draw, a straight draw, a pair, or whatever comes."""
    suit, bottom, roll = builder.pick(list(Suit)), builder.pick(range(2, 12)), builder.rng.random()
    if roll < 0.25:
        return stock.several(size, lambda card: card.suit is suit)
    if roll < 0.45:
        return stock.unpaired(size, lambda card: bottom <= card.rank < bottom + 4)
    if roll < 0.85 and size > 1:
        first = stock.take()
        return [first, stock.take(lambda card: card.rank is first.rank)]
    return []
