"""What one seat may see. A player is given this, and never the game or the deck."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.mechanics.hooks_and_traits import group_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Acted, Action, Dealt, Discarded, Event, Opened, Redealt, Reshuffled, Shared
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


class Observer:
    """Follows one game. Most events only move chips, so it copies the table again only when cards have moved."""

    def __init__(self, players: int) -> None:
        self._public: Table | None = None
        self._followed = 0
        self._betting: list[Opened | Acted] = []
        self._begin_deal(players)

    def _begin_deal(self, players: int) -> None:
        self._cards = Table([Seat() for _ in range(players)])  # followed for its cards alone
        self._openings: list[Table] = []
        self._rounds: list[list[Acted]] = []
        self._dealt: Counter[int] = Counter()
        self._thrown: dict[int, list[Card]] = defaultdict(list)

    def _remember(self, event: Event) -> None:
        if type(event) is Acted:
            self._betting.append(event)
            self._rounds[-1].append(event)
        elif type(event) is Dealt and group_of(event.rule) in ("street", "supply"):
            self._dealt[event.seat] += 1
        elif type(event) is Opened:
            self._betting.append(event)
            self._rounds.append([])
            self._openings.append(public_table(self._cards))
        elif type(event) is Redealt:
            self._begin_deal(len(self._cards.seats))
        elif type(event) is Shared and not event.planned:
            self._dealt.update(range(len(self._cards.seats)))
        elif isinstance(event, Discarded):
            self._thrown[event.seat] += event.cards
        elif type(event) is Reshuffled and not event.burns:
            self._thrown.clear()

    def observe(self, game: Game, seat: int) -> Observation:
        public = self._public
        for event in game.events[self._followed :]:
            self._remember(event)
            if type(event) is not Acted or event.action is Action.FOLD:
                event.apply(self._cards)
                public = None
            elif public:
                event.apply(public)
        self._followed = len(game.events)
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
            self._rounds,
            self._dealt,
            () if no_peek else self._thrown[seat],
            self._openings,
        )
