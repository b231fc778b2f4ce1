"""Estimates an evening from the measured play of bots that fold: what it can cost, and how many hands fit into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from rulebook.engine.analysis.measured_steps_and_chips import Chips, HandLength
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.figures.by_the_numbers_section import pace_for

# A fair game dips below a level at some point twice as often as it ends below it, so this leaves one night in ten.
_DEVIATIONS = NormalDist().inv_cdf(0.95)
_FAR_MORE = 1.75
_BIG_BETS_ROUNDED_TO = 10


class Swing(NamedTuple):
    """For one player in one hand, in smallest chips."""

    variance: float
    bad_hand: float


def _fees(game: Variant) -> int:
    return sum(mechanic.most_in_fees(game) for mechanic in game.mechanics)


def _worth(game: Variant) -> Chips:
    """Spread limit has no small streets, so its early bets are taken to be midway between the limits."""
    stakes, measured, usual_fees = game.house.stakes, STANDARD.stakes, game.under(STANDARD).derived(_fees)
    early = (stakes.small + stakes.big) / 2 if game.house.spread else stakes.small
    fees = game.derived(_fees) / usual_fees if usual_fees else early / measured.small  # bids follow the bets
    return Chips(stakes.ante / measured.ante, early / measured.small, stakes.big / measured.big, fees)


def swing(game: Variant, players: int) -> Swing | None:
    """At the stakes and fees that the game is under, if it has been measured."""
    seated = min(players, game.players)
    if not (pace := pace_for(game.under(STANDARD), seated)):
        return None
    worth = _worth(game)
    return Swing(pace.variance(worth) * seated / players, pace.bad_hand(worth))


def buy_in(swings: Sequence[Swing | None], hands: Sequence[int], big_bet: int) -> int | None:
    """What lasts about nine nights in ten. A game that has not been measured counts as an average one."""
    if not (known := [each.variance for each in swings if each]):
        return None
    variance = sum(count * (each.variance if each else fmean(known)) for each, count in zip(swings, hands, strict=True))
    step = _BIG_BETS_ROUNDED_TO * big_bet
    return step * max(ceil(_DEVIATIONS * sqrt(variance) / step), 1)


def warning(game: Variant, own: Swing | None, others: Sequence[Swing | None]) -> str:
    """For a game that can cost far more than the rest. Swings are measured at the book's caps, not the table's."""
    told, big = game.house.money.told, game.house.stakes.big
    rest = [each.bad_hand for each in others if each]
    cap, said = penalty_cap(game), []
    if own and rest and own.bad_hand >= _FAR_MORE * median(rest):
        bad, usual = (told(big * max(round(loss / big), 1)) for loss in (own.bad_hand, median(rest)))
        before = ", before your cap" if cap != penalty_cap(game.under(STANDARD)) else ""
        said.append(f"A bad hand loses about {bad}{before}, against {usual} in a typical one of the other games.")
    if game.matches_pot and cap is None:
        said.append("Matching the pot has no cap.")
    return " ".join(said)


def cost_warnings(games: Sequence[Variant], players: int) -> list[str]:
    """Each game's, against the rest."""
    swings = [swing(game, players) for game in games]
    return [warning(game, swings[at], [*swings[:at], *swings[at + 1 :]]) for at, game in enumerate(games)]


def penalty_cap(variant: Variant) -> int | None:
    """The most that matching the pot can cost at one time, where the table has capped every way to owe it."""
    caps = [listener.pot_cap for listener in variant.listeners if listener.matches_pot]
    return max(filter(None, caps), default=None) if all(caps) else None


# The steps are measured. Their seconds are assumed, for friends who talk. A deal includes its shuffle and antes.
SECONDS = HandLength(deals=45, cards=1.5, bets=4, choices=8, shown=8)
_SECONDS_TO_EXPLAIN = 30  # for a plain game, and again for each point of difficulty
_STILL_IN = 0.75  # of the players, on average over a hand


@dataclass
class Spell:
    """The part of an evening that one game has."""

    hands: int
    hand_seconds: float
    explaining: float

    @property
    def seconds(self) -> float:
        return self.explaining + self.hands * self.hand_seconds


def _guessed(game: Variant, seated: int) -> HandLength:
    """From its deal alone, for a game that has not been measured."""
    active, cards = _STILL_IN * seated, len(game.faces)
    rounds = cards if game.no_peek else len(game.shape.bets)
    choices = active * (game.has_card_choice + game.declares + len(game.supplies) * sum(game.faces))
    return HandLength(deals=1, cards=active * cards, bets=active * rounds, choices=choices, shown=2)


def hand_seconds(game: Variant, players: int) -> float:
    seated = min(players, game.players)
    pace = pace_for(game, seated)
    steps = pace.steps if pace else _guessed(game, seated)
    return sum(count * seconds for count, seconds in zip(steps, SECONDS, strict=True))


def spells(games: Sequence[Variant], players: int, minutes: int) -> dict[str, Spell]:
    """By slug. Each gets one hand, and then about an equal share of the time. With no time, each goes once round."""
    first = 1 if minutes else players
    shared = {
        game.slug: Spell(first, hand_seconds(game, players), _SECONDS_TO_EXPLAIN * (1 + game.difficulty))
        for game in games
    }
    left = 60 * minutes - sum(spell.seconds for spell in shared.values())
    while fitting := [spell for spell in shared.values() if spell.hand_seconds <= left]:
        shortest = min(fitting, key=lambda spell: spell.seconds)
        shortest.hands += 1
        left -= shortest.hand_seconds
    return shared


def duration(minutes: float) -> str:
    """To the nearest five minutes, which is as much as an estimate deserves."""
    hours, rest = divmod(5 * max(round(minutes / 5), 1), 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} hour{'s' if hours > 1 else ''}"
