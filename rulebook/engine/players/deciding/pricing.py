"""Prices each option of a choice by playing it out on the same deals, later betting and folds included.

An option starts with a guess at its value, from the betting network or from a glance at the cards. The deals then
move it, and the further the surer they are. So a bot with few deals leans on the guess, and the coach on the deals.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from rulebook.engine.odds.bulk.card_bitmasks import Floats, Ints
from rulebook.engine.odds.bulk.shuffling import LikelyHoles
from rulebook.engine.rules.choices import Choice, DeclareChoice, Wager, WagerChoice
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action, Opened

from .betting_network import TEMPERATURE
from .costs_and_grades import Grade, costs_of, grade_of, pot_in_prospect
from .reading_opponents import move_of
from .shortlist_of_options import guesses, likeliest, sizes_to_try
from .simulated_betting_round import (
    SimulatedBetting,
    SimulatedRound,
    Turn,
    chances_at,
    clinging,
    is_hopeless,
    picked,
)
from .simulated_hands import SimulatedHands, shares_meant
from .trial_deals import TrialDeals

_STREETS = [3, 4, 5, 6, 7]  # cards held in each betting round
# How far a guess may be out: a part of the stake, and a part of how far it is from the best guess.
_DOUBT, _DOUBT_OF_A_GAP = 0.06, 0.5
_DOUBT_WHERE_TRAINED = 0.012  # about the network's own margin between moves that it mixes
_TOLD = 5  # a move that is frowned on costs more with a good hand: its winnings count so many times, beside the stake

_Figure = Annotated[float, Field(ge=0, le=1e12)]  # checked when a stored one is read


class Showing(NamedTuple):
    """How the hand does if everyone who is in now stays to the end. Each figure is from 0 to 1."""

    share: float  # of the pot, on average
    scoops: float  # the chance of all of it
    by_share: Mapping[str, float]  # how much it wins of each of the variant's shares, by name


@dataclass(frozen=True, slots=True)
class Priced:
    """One option. Reviews store it."""

    answer: Any
    cost: _Figure  # in big bets, against the best option
    error: _Figure  # the standard error of that cost
    grade: Grade
    share: _Figure  # of the pot, if everyone stays to the end
    takes_it: _Figure  # the chance that all the others fold in this round


@dataclass(frozen=True, slots=True)
class Prices:
    options: tuple[Priced, ...]  # the best first
    showing: Showing  # after the best
    reads: Mapping[int, LikelyHoles]  # of each other live seat that has down cards
    deals: int

    @property
    def best(self) -> Priced:
        return self.options[0]

    def of(self, answer: Any) -> Priced:
        """Raises KeyError for an answer that was not priced."""
        return {option.answer: option for option in self.options}[answer]


class _Trial(NamedTuple):
    guess: float  # in chips
    results: Floats  # in each deal
    takes_it: float
    showing: Showing


def price(
    choice: Choice[Any], seen: Observation, made: Any = None, *, loose: bool = False, effort: float = 1, luck: str = ""
) -> Prices:
    """Its deals depend only on `luck` and on what is seen. `made` is priced even if it would not make the shortlist.

    `loose` says that the others call too much, and `effort` is a part of the coach's work.
    """
    pricer = _Pricer(choice, seen, loose, effort, luck)
    also = [] if made is None else [choice.checked(made)]
    if isinstance(choice, WagerChoice):
        trials = pricer.try_wagers(choice, also)
    else:
        trials = pricer.try_declaring(choice) if isinstance(choice, DeclareChoice) else pricer.try_cards(also)
    doubt = _DOUBT_WHERE_TRAINED if trained_for(choice, seen) and not loose else _DOUBT
    values, spread = _weighed(list(trials.values()), pricer.stake, pricer.reading.fewest, doubt)
    big = seen.stakes.big
    in_prospect = pot_in_prospect(seen.table.pot, float(values.max()), pricer.hopeless)
    options = [
        Priced(answer, cost, error, grade_of(cost, error, in_prospect / big), trial.showing.share, trial.takes_it)
        for (answer, trial), (cost, error) in zip(trials.items(), costs_of(values, spread, big), strict=True)
    ]
    options.sort(key=lambda option: option.cost)
    return Prices(tuple(options), trials[options[0].answer].showing, pricer.reading.likely, pricer.deals)


def is_plain(choice: Choice[Any], seen: Observation) -> bool:
    """Whether it is a bet of a fixed size in a card-room game, with nobody all in."""
    plain = bool(seen.variant.bring_in) and not any(share.conditions for share in seen.variant.shares)
    fixed = isinstance(choice, WagerChoice) and len(choice.bets) <= 1
    return plain and fixed and all(seat.stack for seat in seen.table.seats)


def trained_for(choice: Choice[Any], seen: Observation) -> bool:
    """Whether the game is also dealt and split like those that the network has played most."""
    variant, low = seen.variant, seen.variant.low_share
    split_alike = len(variant.shares) == 1 or bool(low and low.qualifier)
    return is_plain(choice, seen) and split_alike and [len(each.faces) for each in variant.shape.bets] == _STREETS


def _weighed(trials: list[_Trial], stake: float, holes: float, doubt: float) -> tuple[Floats, Floats]:
    """The values and their covariance, by Bayes' rule. The guesses speak only of how the options differ."""
    guess, results = np.array([each.guess for each in trials], float), np.array([each.results for each in trials])
    deals = results.shape[1]
    centred = results - results.mean(axis=1, keepdims=True)
    noise = np.einsum("ad,bd->ab", centred, centred) / deals * (1 / deals + 0.25 / holes)
    # A few deals can all happen to go one way. Folding alone is sure.
    noise += np.diag(results.any(axis=1) * (3 * stake / deals) ** 2)
    prior = np.diag((doubt * stake + _DOUBT_OF_A_GAP * (guess.max() - guess)) ** 2) + (100 * stake) ** 2
    trust = prior @ np.linalg.inv(prior + noise)
    return guess + trust @ (results.mean(axis=1) - guess), trust @ noise


class _Pricer(TrialDeals):
    """Plays each option out on the deals."""

    hopeless = False

    def _play(
        self, simulated: SimulatedHands, betting: SimulatedBetting, now: SimulatedRound | None = None
    ) -> tuple[Floats, Floats]:
        """By option: what the seat gains in each deal, and how often it is alone once the round under way is over."""
        seen, seat, debts = self.seen, self.seen.seat, np.zeros(1)
        luck = np.random.default_rng([self.seed, 2]).random((len(betting.stack), self.deals))
        watched = None if simulated.may_ride else seat

        def choose(now: SimulatedRound, turn: Turn) -> Ints:
            actors, occasion = betting.actor[turn.rows], 1 + 7 * now.place + 97 * betting.wagers[turn.rows]
            chances = chances_at(now, turn, clinging(now, turn, self.hopeless) * (actors != seat))
            return picked(chances, luck[actors, betting.deal[turn.rows]] * occasion % 1)

        if now:
            betting.play(now, choose, self._cap, watched)
            debts = np.where(betting.raised, now.debt, 0)
        alone = (betting.live == 1 << seat).reshape(-1, self.deals).mean(axis=1)
        ends = simulated.play(betting, choose, not seen.rounds, watched, debts)
        return (ends[seat] - seen.table.seats[seat].stack).reshape(-1, self.deals), alone

    @property
    def _cap(self) -> float:
        cap, wagers = 1 + int(self.seen.variant.house.raises), float(self.reading.betting.wagers[0])
        lifted = self.seen.variant.lifts_cap_heads_up and len(self.seen.openings[-1].live) == 2
        return max(cap, wagers + 3) if lifted else cap

    def _showing(self, simulated: SimulatedHands) -> Showing:
        (parts, shares), own = simulated.showdown(), simulated.seats.index(self.seen.seat)
        paid, names = parts.any(axis=0), (share.name for share in self.seen.variant.shares)
        part = parts[own, paid] if paid.any() else np.zeros(1)
        by_share = dict(zip(names, shares[:, own].mean(axis=1).tolist(), strict=True))
        return Showing(float(part.mean()), float((part > 1 - 1e-9).mean()), by_share)

    def try_wagers(self, choice: WagerChoice, also: Iterable[Wager]) -> Mapping[Any, _Trial]:
        seen, bets = self.seen, choice.bets
        sizes = sizes_to_try(bets)
        wagers = list(dict.fromkeys([*(each for each in choice.wagers if each in sizes or each not in bets), *also]))
        simulated = self.simulated(None, 1 + max(len(sizes), 1))
        opened = next(event for event in reversed(seen.betting) if isinstance(event, Opened))
        now, betting = simulated.round(0, len(seen.rounds) == 1, opened.big), self.rows(simulated, len(wagers))
        turn = betting.turn(now, np.arange(1), np.inf)
        self.stake = float(turn.stake[0])
        moves, totals = np.array([(move_of(wager.action), wager.total) for wager in wagers]).T
        guessed = TEMPERATURE * self.stake * np.log(chances_at(now, turn)[moves, 0] + 1e-6)
        rows = np.arange(len(betting.deal))
        betting.act(rows, moves[rows // self.deals], totals[rows // self.deals], seen.stakes.small)
        showing = self._showing(simulated)
        self.hopeless = choice.least.action is Action.CALL and is_hopeless(showing.share)
        results, alone = self._play(simulated, betting, now)
        if not now.debt:  # however badly the network would go on, a player can give up and lose no more than this bet
            paid = totals - seen.table.seats[seen.seat].bet
            results += np.maximum(-np.maximum(paid, 0) - results.mean(axis=1), 0)[:, None]
        results -= _charge_for_telling(turn, moves, self.stake, results.mean(axis=1))[:, None]
        return {wager: _Trial(guessed[at], results[at], float(alone[at]), showing) for at, wager in enumerate(wagers)}

    def try_declaring(self, choice: DeclareChoice) -> Mapping[Any, _Trial]:
        simulated, trials = self.simulated(None, len(choice.options)), {}
        assert simulated.declared is not None
        own = simulated.declared[:, simulated.seats.index(self.seen.seat)]
        usual = own.mean(axis=1, keepdims=True) > 0.5
        for way in choice.options:
            said = own[:] = shares_meant(self.seen.variant, way)
            (results,), _ = self._play(simulated, self.rows(simulated, 1))
            trials[way] = _Trial(_DOUBT * self.stake * (said == usual).all(), results, 0, self._showing(simulated))
        return trials

    def try_cards(self, also: Iterable[Any]) -> Mapping[Any, _Trial]:
        guessed, trials = guesses(self.choice, self.seen, self.position), {}
        shortlist = likeliest(guessed)
        for answer in dict.fromkeys([*shortlist, *also]):
            simulated = self.simulated(answer, len(shortlist))
            (results,), _ = self._play(simulated, self.rows(simulated, 1))
            trials[answer] = _Trial(guessed.get(answer, min(guessed.values())), results, 0, self._showing(simulated))
        return trials


def _charge_for_telling(turn: Turn, moves: Ints, stake: float, winnings: Floats) -> Floats:
    """For each of these moves, which is nothing unless it is frowned on."""
    charge: Floats = turn.frown[moves, 0] * (stake + _TOLD * np.maximum(winnings, 0))
    return charge
