"""What one seat may see. A player is given this, and never the game or the deck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.mechanics.hooks_and_traits import group_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Acted, Dealt, Discarded, Event, Opened, Redealt, Reshuffled, Shared
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table

_FIELDS_OF = attrgetter(*(each.name for each in fields(Table)))


class Observation(NamedTuple):
    """It stands until its choice is answered. Copy whatever is wanted for longer."""

    variant: Variant
    stakes: Stakes
    seat: int
    table: Table  # as everyone sees it, with HIDDEN for each card that they cannot
    cards: tuple[Card, ...]  # the seat's own, in the order received, with HIDDEN for any that it may not look at
    pile: tuple[Card, ...]
    betting: Sequence[Opened | Acted]  # since the hand began
    turn: int  # how many choices have been made
    place: int  # of the step being played, in the variant's plan
    rounds: Sequence[Sequence[Acted]]  # what was done in each betting round of this deal
    dealt: Counter[int]  # how many of the streets' cards each seat has had in this deal, leaving out bonuses
    thrown: Sequence[Card]  # the seat's own discards, until they are shuffled back in
    openings: Sequence[Table] = ()  # the cards in view as each of the `rounds` began, without the chips

    @property
    def own(self) -> Seat:
        """The seat, with just the cards that it knows."""
        known = [card for card in self.cards if card is not HIDDEN] if HIDDEN in self.cards else list(self.cards)
        return Seat(0, known, self.table.seats[self.seat].up, pile=self.pile)


class Player(Protocol):
    def answer(self, choice: Choice[Any], seen: Observation) -> Any: ...


def may_look(variant: Variant, table: Table) -> bool:
    """Whether players may see their own down cards."""
    return table.peeked or not variant.no_peek


def public_table(table: Table) -> Table:
    """A copy that holds nothing but what everyone has seen."""
    public = Table(*_FIELDS_OF(table))  # several times as quick as `replace`
    public.seats = [_public_seat(seat) for seat in table.seats]
    public.shared = table.shared.copy()
    public.on_every_board = table.on_every_board.copy()
    public.centre = table.centre.copy()
    public.markers = {name: card if name in table.turned else HIDDEN for name, card in table.markers.items()}
    public.turned = table.turned.copy()
    public.called = table.called.copy()
    public.waiting = table.waiting.copy()
    public.banished = table.banished.copy()
    public.burns = [HIDDEN] * len(table.burns)
    public.dead = [card if card in table.seen_dead else HIDDEN for card in table.dead]
    public.seen_dead = table.seen_dead.copy()
    return public


def _public_seat(seat: Seat) -> Seat:
    up = seat.up.copy()
    pile = tuple(card if card in up else HIDDEN for card in seat.pile) if seat.pile else ()
    cards = [card if card in up else HIDDEN for card in seat.cards]
    return Seat(seat.stack, cards, up, seat.live, seat.paid, seat.bet, seat.declared, pile)


@dataclass(slots=True)
class _Deal:
    """What the players remember of the deal in hand."""

    table: Table  # followed for its cards alone
    openings: list[Table] = field(default_factory=list)
    rounds: list[list[Acted]] = field(default_factory=list)
    dealt: Counter[int] = field(default_factory=Counter)
    thrown: dict[int, list[Card]] = field(default_factory=lambda: defaultdict(list))

    @classmethod
    def begin(cls, game: Game) -> Self:
        return cls(Table([Seat() for _ in game.table.seats]))

    def follow_cards(self, event: Event) -> None:
        if isinstance(event, Dealt):
            if group_of(event.rule) in ("street", "supply"):
                self.dealt[event.seat] += 1
        elif isinstance(event, Shared) and not event.planned:
            self.dealt.update(range(len(self.table.seats)))
        elif isinstance(event, Discarded):
            self.thrown[event.seat] += event.cards
        elif isinstance(event, Reshuffled) and not event.burns:
            self.thrown.clear()


class Observer:
    """Follows one game. Most events only move chips, so it copies the table again only when cards have moved."""

    def __init__(self) -> None:
        self._public: Table | None = None
        self._followed = 0
        self._betting: list[Opened | Acted] = []
        self._deal: _Deal | None = None

    def observe(self, game: Game, seat: int) -> Observation:
        public, deal = self._public, self._deal or _Deal.begin(game)
        for event in game.events[self._followed :]:
            if type(event) is Acted:
                self._betting.append(event)
                deal.rounds[-1].append(event)
            elif type(event) is Opened:
                self._betting.append(event)
                deal.rounds.append([])
                deal.openings.append(public_table(deal.table))
            elif type(event) is Redealt:
                deal = _Deal.begin(game)
            else:
                deal.follow_cards(event)
            if not event.only_moves_chips:
                event.apply(deal.table)
                public = None
            elif public:
                event.apply(public)
        self._followed, self._deal = len(game.events), deal
        self._public = public = public or public_table(game.table)
        no_peek = game.variant.no_peek
        own = (public if no_peek and not may_look(game.variant, public) else game.table).seats[seat]
        return Observation(
            game.variant,
            game.stakes,
            seat,
            public,
            tuple(own.cards),
            own.pile,
            self._betting,
            len(game.answers),
            game.place,
            deal.rounds,
            deal.dealt,
            () if no_peek else deal.thrown[seat],
            deal.openings,
        )
