"""Deals the rest of a hand with the odds' sampler, as many times as the coach's or a bot's effort allows."""

from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from rulebook.engine.odds.bulk.look_up_scores import one_by_one_cost
from rulebook.engine.odds.bulk.samplers import ByTheSteps, sampler_for
from rulebook.engine.odds.work_budget import Work
from rulebook.engine.rules.choices import Choice, DeclareChoice, WagerChoice
from rulebook.engine.running.player_observation import Observation

from .reading_opponents import read_opponents
from .shortlist_of_options import stake_of
from .simulated_betting_round import SimulatedBetting
from .simulated_card_choices import SimulatedChoosers, position_seen
from .simulated_hands import SimulatedHands

# The coach's work, in the units of `odds.work_budget`.
_OFF_THE_DECK = 70_000
_BY_THE_STEPS = 250_000
_TURN = 0.6  # one player's turn, in one deal
_HOLES = 2000  # tried for each other player. They are cheap, so less effort spares fewer of them than of the deals.
_MOST_DEALS = 8000


class TrialDeals:
    def __init__(self, choice: Choice[Any], seen: Observation, loose: bool, effort: float, luck: str) -> None:
        self.choice, self.seen, self.effort = choice, seen, effort
        position = position_seen(choice, seen)
        self.seed = crc32(f"{luck} {seen.turn} {sum(position.unseen)}".encode())
        holes = int(effort**0.5 * _HOLES) + 1
        self.reading = read_opponents(seen, position, np.random.default_rng([self.seed, 0]), holes, loose)
        self.position = replace(position, likely=self.reading.likely)
        self.stake = stake_of(seen)
        self.deals = 0  # once the first option has had its share of the work

    def simulated(self, answer: Any, options: int) -> SimulatedHands:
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
        deals = sampler.sample(np.random.default_rng([self.seed, 1]), count)
        self.deals = deals.scores.shape[2]
        return SimulatedHands(position, seen.stakes, deals)

    def rows(self, simulated: SimulatedHands, options: int) -> SimulatedBetting:
        """A row for each option in each deal."""
        betting = self.reading.betting.rows(np.zeros(options * self.deals, np.int64))
        betting.deal = np.tile(np.arange(self.deals), options)
        hands = dict(zip(simulated.seats, simulated.deals.moments[0].hands[0], strict=True))
        betting.styles = np.tile(self.reading.styles_holding(hands, np.random.default_rng([self.seed, 3])), options)
        return betting
