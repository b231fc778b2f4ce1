"""Plays the rest of a hand by the variant's own steps, with nobody folding or buying anything."""

from collections.abc import Sequence
from random import Random

from rulebook.engine.cards.card import HIDDEN, JOKERS, Card
from rulebook.engine.cards.deck import Deck
from rulebook.engine.rules.game import Game, HandWon, Misdeal
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Table

from .arrays import CARDS
from .position import Position, copied

_STAKES = Stakes()


class _Alone(Game):
    """A hand with no rivals is dealt to its end all the same."""

    def stop_if_won(self) -> None:
        if not self.table.live:
            raise HandWon


def play_out(position: Position, rng: Random, drawn: Sequence[Sequence[int]] = ()) -> tuple[Game, bool]:
    """The game at its end, and whether the deal stood."""
    game = resumed(position, rng, drawn)
    try:
        _catch_up(position, game)
        game.run_steps(position.start)
    except HandWon:
        pass
    except Misdeal:
        return game, False
    return game, True


def resumed(position: Position, rng: Random, drawn: Sequence[Sequence[int]] = ()) -> Game:
    """A game at this position, with a card drawn for each one that is not known. Nobody has chips, so nobody bets.

    `drawn` has the cards for each of the position's `patterns`, unless any that fit will do.
    """
    table, variant, unseen = copied(position.table), position.variant, position.unseen
    if drawn := drawn or position.example or ():
        for (seat, holdings), cards in zip(position.holdings.items(), drawn, strict=False):
            table.seats[seat] = holdings.seat(cards)
        singles = (CARDS[number] for (number,) in drawn[len(position.ranges) :])
        table.markers.update(zip(position.markers_by_rank, singles, strict=False))
        for card in singles:
            table.dead[table.dead.index(HIDDEN)] = card
        taken = {CARDS[number] for cards in drawn for number in cards}
        unseen = [card for card in unseen if card not in taken]
    deck = Deck(rng, cards=unseen)
    if position.undealt < len(position.unseen):
        _reveal(table, deck)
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
