"""Prices each option of a choice by playing it out on the same deals, later betting and folds included.

An option starts with a guess at its value, from the betting network or from a glance at the cards. The deals then
move it, and the further the surer they are. So a bot with few deals leans on the guess, and the coach on the deals.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple
from zlib import crc32

import numpy as np
from pydantic import Field

from rulebook.engine.odds.bulk.card_bitmasks import Floats, Ints
from rulebook.engine.odds.bulk.dealing import ByTheSteps, sampler_for
from rulebook.engine.odds.bulk.look_up_scores import one_by_one_cost
from rulebook.engine.odds.bulk.shuffling import LikelyHoles
from rulebook.engine.odds.work_budget import Work
from rulebook.engine.rules.choices import Choice, DeclareChoice, Wager, WagerChoice
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action, Opened

from .betting_network import FOLD, STAY, TEMPERATURE, Reals
from .card_choice_shortlist import guesses, stake_of
from .grades import Grade, grade_of, pot_in_prospect
from .reading_opponents import move_of, read_opponents
from .simulated_betting_round import SimulatedBetting, SimulatedRound, Turn, chances_at, picked
from .simulated_card_choices import SimulatedChoosers, position_seen
from .simulated_hands import SimulatedHands, shares_meant

# The coach's work, in the units of `odds.work`.
_OFF_THE_DECK = 70_000
_BY_THE_STEPS = 250_000
_TURN = 0.6  # one player's turn, in one deal
_HOLES = 2000  # tried for each other player. They are cheap, so less effort spares fewer of them than of the deals.
_MOST_DEALS = 8000
_SHORTLIST = 4
_STREETS = [3, 4, 5, 6, 7]  # cards held in each betting round
# People hardly fold for one more bet in a huge pot, and a bettor is not counted on to fold to a hand that cannot win.
_LONG_ODDS, _CLINGING = 12, 8
_HOPELESS, _NEVER = 0.03, 100
_TOLD = 5  # a move that is frowned on costs more with a good hand: its winnings count so many times, beside the stake
# How far a guess may be out: a part of the stake, and a part of how far it is from the best guess.
_DOUBT, _DOUBT_OF_A_GAP = 0.06, 0.5
_DOUBT_WHERE_TRAINED = 0.012  # about the network's own margin between moves that it mixes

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
    best, big = int(values.argmax()), seen.stakes.big
    in_prospect = pot_in_prospect(seen.table.pot, float(values[best]), pricer.hopeless)
    options = []
    for at, (answer, trial) in enumerate(trials.items()):
        cost = float(values[best] - values[at]) / big
        error = float(max(spread[at, at] + spread[best, best] - 2 * spread[at, best], 0) ** 0.5) / big
        grade = grade_of(cost, error, in_prospect / big)
        options.append(Priced(answer, cost, error, grade, trial.showing.share, trial.takes_it))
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


class _Pricer:
    def __init__(self, choice: Choice[Any], seen: Observation, loose: bool, effort: float, luck: str) -> None:
        self.choice, self.seen, self.effort = choice, seen, effort
        position = position_seen(choice, seen)
        self._seed = crc32(f"{luck} {seen.turn} {sum(position.unseen)}".encode())
        holes = int(effort**0.5 * _HOLES) + 1
        self.reading = read_opponents(seen, position, np.random.default_rng([self._seed, 0]), holes, loose)
        self.position = replace(position, likely=self.reading.likely)
        self.stake = stake_of(seen)
        self.hopeless = False
        self.deals = 0  # once the first option has had its share of the work

    def _simulated(self, answer: Any, options: int) -> SimulatedHands:
        """Called again for another answer, it shuffles the same decks."""
        seen, work = self.seen, Work(np.inf)
        position = replace(self.position, players=SimulatedChoosers(self.choice, seen, answer, work))
        in_a_step = not isinstance(self.choice, WagerChoice | DeclareChoice)
        sampler = ByTheSteps(position, work) if in_a_step else sampler_for(position, work)
        if isinstance(sampler, ByTheSteps):
            count = sampler.most
            if self.deals:
                sampler.most = self.deals
            else:
                work.left = self.effort * _BY_THE_STEPS / (options if in_a_step else 1)
        else:
            rounds = sum(bool(each.step.moves.bet) for each in position.steps_left) + 1
            seats, ranking = len(position.live), one_by_one_cost(seen.variant, len(seen.variant.faces))
            each = seats * (rounds * _TURN * (options + len(seen.variant.shares)) / 2 + ranking + _TURN)
            count = min(int(self.effort * _OFF_THE_DECK / each) + 1, _MOST_DEALS)
        deals = sampler.sample(np.random.default_rng([self._seed, 1]), count)
        self.deals = deals.scores.shape[2]
        return SimulatedHands(position, seen.stakes, deals)

    def _rows(self, simulated: SimulatedHands, options: int) -> SimulatedBetting:
        """A row for each option in each deal."""
        betting = self.reading.betting.rows(np.zeros(options * self.deals, np.int64))
        betting.deal = np.tile(np.arange(self.deals), options)
        hands = dict(zip(simulated.seats, simulated.deals.moments[0].hands[0], strict=True))
        betting.styles = np.tile(self.reading.styles_holding(hands, np.random.default_rng([self._seed, 3])), options)
        return betting

    def _play(
        self, simulated: SimulatedHands, betting: SimulatedBetting, now: SimulatedRound | None = None
    ) -> tuple[Floats, Floats]:
        """By option: what the seat gains in each deal, and how often it is alone once the round under way is over."""
        seen, seat, debts = self.seen, self.seen.seat, np.zeros(1)
        luck = np.random.default_rng([self._seed, 2]).random((len(betting.stack), self.deals))
        watched = None if simulated.may_ride else seat

        def choose(now: SimulatedRound, turn: Turn) -> Ints:
            actors, occasion = betting.actor[turn.rows], 1 + 7 * now.place + 97 * betting.wagers[turn.rows]
            chances = chances_at(now, turn, self._clinging(now, turn) * (actors != seat))
            return picked(chances, luck[actors, betting.deal[turn.rows]] * occasion % 1)

        if now:
            betting.play(now, choose, self._cap, watched)
            debts = np.where(betting.raised, now.debt, 0)
        alone = (betting.live == 1 << seat).reshape(-1, self.deals).mean(axis=1)
        ends = simulated.play(betting, choose, not seen.rounds, watched, debts)
        return (ends[seat] - seen.table.seats[seat].stack).reshape(-1, self.deals), alone

    def _clinging(self, now: SimulatedRound, turn: Turn) -> Reals:
        """How much less the others fold than the network does, which learned in pots of ordinary size."""
        odds = turn.stake / np.maximum(turn.totals[STAY] - turn.totals[FOLD], 1)
        clinging: Reals = _CLINGING * np.log(np.maximum(odds / _LONG_ODDS, 1)) * (not now.first)
        return clinging + _NEVER * self.hopeless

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
        """Of many sizes, it tries the least, the most and one between."""
        seen, bets = self.seen, choice.bets
        sizes = {*bets[:1], *bets[len(bets) // 2 :][:1], *bets[-1:]}
        wagers = list(dict.fromkeys([*(each for each in choice.wagers if each in sizes or each not in bets), *also]))
        simulated = self._simulated(None, 1 + max(len(sizes), 1))
        opened = next(event for event in reversed(seen.betting) if isinstance(event, Opened))
        now, betting = simulated.round(0, len(seen.rounds) == 1, opened.big), self._rows(simulated, len(wagers))
        turn = betting.turn(now, np.arange(1), np.inf)
        self.stake = float(turn.stake[0])
        moves, totals = np.array([(move_of(wager.action), wager.total) for wager in wagers]).T
        guessed = TEMPERATURE * self.stake * np.log(chances_at(now, turn)[moves, 0] + 1e-6)
        rows = np.arange(len(betting.deal))
        betting.act(rows, moves[rows // self.deals], totals[rows // self.deals], seen.stakes.small)
        showing = self._showing(simulated)
        self.hopeless = choice.least.action is Action.CALL and showing.share < _HOPELESS
        results, alone = self._play(simulated, betting, now)
        if not now.debt:  # however badly the network would go on, a player can give up and lose no more than this bet
            paid = totals - seen.table.seats[seen.seat].bet
            results += np.maximum(-np.maximum(paid, 0) - results.mean(axis=1), 0)[:, None]
        results -= (turn.frown[moves, 0] * (self.stake + _TOLD * np.maximum(results.mean(axis=1), 0)))[:, None]
        return {wager: _Trial(guessed[at], results[at], float(alone[at]), showing) for at, wager in enumerate(wagers)}

    def try_declaring(self, choice: DeclareChoice) -> Mapping[Any, _Trial]:
        simulated, trials = self._simulated(None, len(choice.options)), {}
        assert simulated.declared is not None
        own = simulated.declared[:, simulated.seats.index(self.seen.seat)]
        usual = own.mean(axis=1, keepdims=True) > 0.5
        for way in choice.options:
            said = own[:] = shares_meant(self.seen.variant, way)
            (results,), _ = self._play(simulated, self._rows(simulated, 1))
            trials[way] = _Trial(_DOUBT * self.stake * (said == usual).all(), results, 0, self._showing(simulated))
        return trials

    def try_cards(self, also: Iterable[Any]) -> Mapping[Any, _Trial]:
        guessed, trials = guesses(self.choice, self.seen, self.position), {}
        shortlist = sorted(guessed, key=guessed.__getitem__, reverse=True)[:_SHORTLIST]
        for answer in dict.fromkeys([*shortlist, *also]):
            simulated = self._simulated(answer, len(shortlist))
            (results,), _ = self._play(simulated, self._rows(simulated, 1))
            trials[answer] = _Trial(guessed.get(answer, min(guessed.values())), results, 0, self._showing(simulated))
        return trials
