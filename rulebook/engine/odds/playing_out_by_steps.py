"""Plays the rest of a hand by the variant's own steps. Nobody bets, and each choice gets its `least` answer: to pay
where a card demands it, and to turn down anything optional. A bot's position brings `players` who choose instead.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rulebook.engine.cards.card import HIDDEN, JOKERS, Card
from rulebook.engine.cards.deck import Deck
from rulebook.engine.rules.hand_in_progress import Game, HandWon, Misdeal
from rulebook.engine.table.events import Event, Opened
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Table

from .bulk.card_bitmasks import CARDS, sets_held
from .position import Players, Position, copied

_STAKES = Stakes()


class _Alone(Game):
    """A hand with no rivals is dealt to its end all the same."""

    def stop_if_won(self) -> None:
        if not self.table.live:
            raise HandWon


class Opening(NamedTuple):
    """How one deal stands as a betting round begins."""

    place: int  # in the variant's plan
    big: bool
    seats: list[tuple[int, ...]]  # for each that was live in the position: its `sets_held`, and then its stack


class Watched(Game):
    """A hand whose players make choices and pay fees. It notes the cards at each betting round, and plays none."""

    def __init__(self, position: Position, table: Table, deck: Deck, players: Players) -> None:
        super().__init__(position.variant, table, deck, players.stakes, players.answer)
        self.betting, self._seats = False, position.live
        self.openings: list[Opening] = []

    def first_to_act(self, bring_in: bool) -> int:
        return 0  # nobody bets, so no boards need ranking

    def note(self, big: bool = False) -> None:
        seats = [self.table.seats[seat] for seat in self._seats]
        held = [(*sets_held(self.variant, self.table, seat), seat.stack) for seat in seats]
        self.openings.append(Opening(self.place, big, held))

    def emit(self, event: Event) -> None:
        super().emit(event)
        if isinstance(event, Opened):
            self.note(event.big)


def play_out(position: Position, rng: Random, drawn: Sequence[Sequence[int]] = ()) -> tuple[Game, bool]:
    """The game at its end, and whether the deal stood."""
    game = resumed(position, rng, drawn)
    try:
        if position.players and isinstance(game, Watched):
            game.note()
            position.players.begin(game)
        _catch_up(position, game)
        game.run_steps(position.start)
    except HandWon:
        pass
    except Misdeal:
        return game, False
    return game, True


def resumed(position: Position, rng: Random, drawn: Sequence[Sequence[int]] = ()) -> Game:
    """A game at this position, with a card drawn for each one that is not known.

    `drawn` has the cards for each of the position's `patterns` or its `likely` seats, unless any that fit will do.
    """
    table, variant, unseen = copied(position.table), position.variant, position.unseen
    if drawn := drawn or position.example or ():
        for (seat, holdings), cards in zip(position.holdings.items(), drawn, strict=False):
            table.seats[seat] = holdings.seat(cards)
        for seat, cards in zip(position.likely, drawn, strict=False):
            hole = (CARDS[number] for number in cards)
            table.seats[seat].cards = [next(hole, card) if card is HIDDEN else card for card in table.seats[seat].cards]
        singles = (CARDS[number] for (number,) in drawn[len(position.ranges or position.likely) :])
        table.markers.update(zip(position.markers_by_rank, singles, strict=False))
        for card in singles:
            table.dead[table.dead.index(HIDDEN)] = card
        taken = {CARDS[number] for cards in drawn for number in cards}
        unseen = [card for card in unseen if card not in taken]
    deck = Deck(rng, cards=unseen)
    if position.undealt < len(position.unseen):
        _reveal(table, deck)
    if position.players:
        game: Game = Watched(position, table, deck, position.players)
    else:
        game = (Game if len(position.live) > 1 else _Alone)(variant, table, deck, _STAKES)
    game.place = position.start - 1
    if rounds := variant.shape.stages[game.place].up:
        game.starter = position.live[(rounds - 1) % len(position.live)]
    return game


def _reveal(table: Table, deck: Deck) -> None:
    passed: list[Card] = []

    def held() -> Card:
        """No hand still holds a rank that was taken out of every hand."""
        while (card := deck.burn()).rank in table.banished and card not in JOKERS and deck:
            passed.append(card)
        return card

    for seat in table.seats:
        seat.cards = [held() if card is HIDDEN else card for card in seat.cards]
    if passed:
        deck.shuffle_in(passed)
    planned = [place for place, card in enumerate(table.shared) if card is HIDDEN]
    table.shared, table.dead, table.burns = (_known(cards, deck) for cards in (table.shared, table.dead, table.burns))
    table.on_every_board = [card for card in table.on_every_board if card is not HIDDEN]
    table.on_every_board += [table.shared[place] for place in planned]
    table.markers = dict(zip(table.markers, _known(list(table.markers.values()), deck), strict=True))


def _known(cards: Sequence[Card], deck: Deck) -> list[Card]:
    return [deck.burn() if card is HIDDEN else card for card in cards]


def _catch_up(position: Position, game: Game) -> None:
    """Seats that are short get their down cards, then their up cards a round at a time."""
    owed = list(enumerate(position.owed))
    cards = [(seat, False) for seat, short in owed for _ in range(short.down)]
    cards += [(seat, True) for done in range(max(s.up for _, s in owed)) for seat, short in owed if short.up > done]
    for dealt, (seat, up) in enumerate(cards, 1):
        game.owed = len(cards) - dealt
        if game.available and game.table.seats[seat].live:
            game.give(game.rule, seat, up)
    game.end_round()
