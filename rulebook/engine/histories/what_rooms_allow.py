"""Where a card room may depart from our rules, and its history is followed all the same."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from rulebook.engine.rules.choices import WagerChoice
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.who_acts_first import first_to_act


def possible_openers(game: Game, bring_in: bool) -> Iterator[int]:
    """Some rooms pass over an all-in player to the next-best board, and some count a shared river on the boards."""
    table = game.table
    with_chips = [replace(seat, live=seat.live and seat.stack > 0) for seat in table.seats]
    for seats, shared in product((table.seats, with_chips), (table.on_every_board, table.shared)):
        yield first_to_act(game.variant, replace(table, seats=seats, on_every_board=shared), bring_in)


def may_raise_to(game: Game, choice: WagerChoice, total: int, big: bool, after_odd_all_in: bool) -> bool:
    """Rooms differ over raising a short all-in, betting more than anyone can call, and the cap heads up."""
    seats = game.table.seats
    level = max(seat.bet for seat in seats)
    others = [seats[seat].bet + seats[seat].stack for seat in game.table.live if seat != choice.seat]
    size = game.stakes.big if big or game.variant.open_pair_shows(game.table) else game.stakes.small
    past_the_cap = not choice.bets and total == level + size and sum(most > level for most in others) <= 1
    return level < total <= level + size and (after_odd_all_in or total >= max(others) or past_the_cap)
