"""Who deals each hand, and who sits out when a game seats fewer than the table."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import number
from rulebook.library.game_by_slug import games_named
from rulebook.library.lineup_and_next_deal import Lineup

from .time_and_cost_estimates import spells

MOST_SITTING_OUT = 2


class Seating(NamedTuple):
    dealer: str
    playing: list[str]  # from the dealer's left
    out: list[str]  # the dealer, and then on to the right


def seats_short(game: Variant, players: int) -> int:
    return max(players - game.players, 0)


def seating(names: Sequence[str], hand: int, seats: int) -> Seating:
    """The names run clockwise. The first deals hand 1, and the deal passes to the left."""
    first = hand % len(names)
    round_table = [*names[first:], *names[:first]]
    return Seating(round_table[-1], round_table[:seats], round_table[seats:][::-1])


def who_sits_out(short: int) -> str:
    if short < 2:
        return "the dealer sits out" if short else ""
    others = "the player" if short == 2 else f"the {number(short - 1)} players"
    return f"the dealer and {others} on their right sit out"


class ComingHand(NamedTuple):
    number: int  # in the night
    game: Variant
    seats: Seating


def order_of_deals(lineup: Lineup) -> list[ComingHand]:
    """From the hand in play to the end of the line-up."""
    games = {game.slug: game for game in games_named(lineup.slugs)}
    hands = {slug: spell.hands for slug, spell in spells([*games.values()], lineup.players, lineup.minutes).items()}
    coming = [games[slug] for slug in lineup.slugs[lineup.at :] for _ in range(hands.get(slug, 0))]
    done = min(lineup.hand_of_game, hands.get(lineup.waiting, 1)) - 1
    return [
        ComingHand(lineup.hand + ahead, game, seating(lineup.names, lineup.dealer + ahead + 1, game.players))
        for ahead, game in enumerate(coming[done:])
    ]
