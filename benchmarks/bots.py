"""How well the bots and the coach play. Winnings are in big bets a hand, each with its standard error."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, median, stdev
from time import process_time
from typing import Any

import numpy as np

from rulebook.engine import variants
from rulebook.engine.cards.card import Rank
from rulebook.engine.histories.split_file_into_hands import replay_first
from rulebook.engine.odds.bulk.pot_splitting import split
from rulebook.engine.odds.bulk.samplers import sampler_for
from rulebook.engine.odds.street_reached import position_of
from rulebook.engine.odds.work_budget import FULL, Work
from rulebook.engine.players.deciding.bots import good_bots, loose_bots
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.players.deciding.pricing import price
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import Choice, Wager, WagerChoice
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import door_value
from rulebook.engine.running.hand_record import PausedHand, PlayedHand
from rulebook.engine.running.player_observation import Observation, Player
from rulebook.engine.running.runner import resume, run
from rulebook.engine.table.events import Action, Opened, StreetBegan
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Seat, Table

FIRST_SEED = 1_000_000  # nothing was tuned on the seeds from here up
CARD_ROOM = [variants()[slug] for slug in ("seven-card-stud", "razz", "eight-or-better")]
SPOTS = Path(__file__).parents[1] / "tests" / "fixtures"
SETUP = Setup(House(heads_up_cap="holds"))
SPREAD = Setup(House(heads_up_cap="holds", betting="spread"), Stakes(1, 1, 2, 10))

Row = tuple[str, str]
Seating = Callable[[int, int], Sequence[Player]]  # from the number of players and the seed


@dataclass(frozen=True)
class Simple:
    """Plays the lessons' starting hands, and then by how its cards look, but for any one idea that it has."""

    steals: bool = False
    stabs: bool = False  # bets whenever nobody has
    raises_rivers: bool = False
    stubborn: bool = False  # after third street, folds only when beaten on board

    def answer(self, choice: Choice[Any], seen: Observation) -> Wager:
        assert isinstance(choice, WagerChoice)
        stay, wagers = choice.least, sum(act.action.aggressive for act in seen.rounds[-1])
        up, out = (choice.bets or [stay])[0], choice.wagers[-1] if stay.action is Action.CALL else stay
        if len(seen.rounds) == 1:
            if stay.action is not Action.BRING_IN and not wagers and (self.steals or starts_well(seen)):
                return up
            return stay if starts_well(seen) else out
        own = looks(seen, seen.own)
        boards = [seen.table.seats[seat].up for seat in seen.table.live if seat != seen.seat]
        beaten = any(all(np.less(own, looks(seen, Seat(cards=board, up=board)))) for board in boards)
        if self.raises_rivers and len(seen.rounds) == len(seen.variant.shape.bets) and wagers < 2:
            return up
        if (self.stabs and not wagers) or (not beaten and max(own) > 0.3 + 0.7 * wagers):
            return up
        return out if beaten or (max(own) < 0.1 and not self.stubborn) else stay


STRATEGIES = {
    "A tight chart": Simple(),
    "Always stealing": Simple(steals=True),
    "Betting when checked to": Simple(stabs=True),
    "Stealing, and betting when checked to": Simple(steals=True, stabs=True),
    "Raising every river": Simple(raises_rivers=True),
    "Folding only when beaten on board": Simple(stubborn=True),
}


def starts_well(seen: Observation) -> bool:
    cards, shares = seen.cards, seen.variant.shares
    paired, suited = len({card.rank for card in cards}) < len(cards), len({card.suit for card in cards}) == 1
    high = shares[0].ranks_high and (paired or suited or min(card.rank for card in cards) >= Rank.TEN)
    return high or (bool(seen.variant.low_share) and not paired and max(card.low for card in cards) <= Rank.EIGHT)


def looks(seen: Observation, seat: Seat) -> list[float]:
    return [share.promise(seen.variant, seen.variant.cards_of(seen.table, seat)) for share in seen.variant.shares]


def share_of(variant: Variant, table: Table, seat: int) -> float:
    """With every card in view, and nobody folding."""
    deals = sampler_for(position_of(variant, table), Work(FULL)).sample(np.random.default_rng(table.undealt), 200)
    return float(split(variant, deals.scores).parts[table.live.index(seat)].mean())


def luck(hand: PlayedHand, seat: int) -> float:
    """What the cards after third street did to a seat's share of the pot, in chips. On average that is nothing."""
    total = 0.0
    for began, opened in zip(hand.cuts(StreetBegan)[1:], hand.cuts(Opened)[1:], strict=False):
        before, after = hand.table_before(began), hand.table_before(opened)
        if before.seats[seat].live:
            change = share_of(hand.variant, after, seat) - share_of(hand.variant, before, seat)
            total += change * (before.pot + 2 * hand.setup.stakes.big)
    return total


def winnings(variant: Variant, players: Sequence[Player], seat: int, seed: int, setup: Setup = SETUP) -> float:
    """Less the seat's luck, in the card-room games. Chips that are left for the next pot count as shared evenly."""
    hand = run(variant, players, seed, setup)
    won = hand.table.seats[seat].stack - fmean(each.stack for each in hand.table.seats)
    return (won - (luck(hand, seat) if variant in CARD_ROOM else 0)) / setup.stakes.big


def one_against(variant: Variant, one: Seating, rest: Seating, seats: int, seed: int, setup: Setup = SETUP) -> float:
    """What one player wins among the rest, when a deal is played from each seat in turn."""
    won = []
    for seat in range(seats):
        players = list(rest(seats, seed))
        players[seat] = one(seats, seed)[seat]
        won.append(winnings(variant, players, seat, seed, setup))
    return fmean(won)


class Remembering:
    """A bot that thinks only once about each turn, since a deal is played many times and most of them begin alike."""

    def __init__(self, bot: Player) -> None:
        self.bot, self.answers = bot, dict[object, Any]()

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        if (turn := tuple(seen.betting)) not in self.answers:
            self.answers[turn] = self.bot.answer(choice, seen)
        return self.answers[turn]


def mean_of(results: Sequence[float]) -> str:
    return f"{fmean(results):+.3f} ± {stdev(results) / len(results) ** 0.5:.3f}"


def all_alike(player: Player, seats: int, seed: int) -> list[Player]:
    return [player] * seats


def strategy_rows(seats: int, deals: int, first: int = FIRST_SEED) -> Iterator[Row]:
    results: dict[str, list[float]] = {name: [] for name in STRATEGIES}
    for seed in range(first, first + deals):
        bots = [Remembering(bot) for bot in good_bots(seats, seed)]
        for name, simple in STRATEGIES.items():
            variant, one = CARD_ROOM[seed % len(CARD_ROOM)], partial(all_alike, simple)
            results[name].append(one_against(variant, one, lambda *_, bots=bots: bots, seats, seed))
    for name, won in results.items():
        by_game = ", ".join(mean_of(won[(game - first) % len(CARD_ROOM) :: len(CARD_ROOM)]) for game in range(3))
        yield f"{name}, at a table of {seats}", f"{mean_of(won)} (stud, razz, eight or better: {by_game})"


def quick_bot_rows(first: int = FIRST_SEED) -> Iterator[Row]:
    others = [variant for variant in variants().values() if variant not in CARD_ROOM]
    won = [
        one_against(each, good_bots, quick_bots, 3, first + 6 * at + deal)
        for at, each in enumerate(others)
        for deal in range(6)
    ]
    yield f"The good bot against two quick bots, in the {len(others)} other games", mean_of(won)
    won = [
        one_against(CARD_ROOM[seed % 3], good_bots, quick_bots, 2, seed, SPREAD) for seed in range(first, first + 240)
    ]
    yield "The good bot against the quick bot, at 2 to 10 spread limit", mean_of(won)


def spot_rows(file: Path) -> Iterator[Row]:
    right, times = [], []
    wrong: list[Grade] = []
    good: list[Grade] = []
    for spot in map(json.loads, file.read_text().splitlines()):
        hand, began = replay_first(spot["history"], variants()).record, process_time()
        assert isinstance(hand, PausedHand)
        prices = price(hand.choice, hand.seen)
        times.append(process_time() - began)
        right.append(prices.best.answer.action in spot["good"])
        for option in prices.options:
            (good if option.answer.action in spot["good"] else wrong).append(option.grade)
    yield f"The best option is a good one, in {file.name}", f"{sum(right)} of {len(right)}"
    yield "Wrong options graded below good", f"{len(wrong) - wrong.count(Grade.GOOD)} of {len(wrong)}"
    yield "Good options graded a mistake", f"{good.count(Grade.MISTAKE) + good.count(Grade.BLUNDER)} of {len(good)}"
    yield "CPU to price one, median", f"{1000 * median(times):.0f} ms"


def steals(variant: Variant, first: int) -> Iterator[bool]:
    """Whether the coach completes, when a table of seven folds to the best door card, with one or two behind."""
    for seed in range(first, first + 60):
        answers: list[Wager] = []
        while isinstance(hand := resume(variant, [None] * 7, seed, answers), PausedHand) and len(hand.table.live) > 1:
            table, choice = hand.seen.table, hand.choice
            doors = {
                seat: door_value(variant, table, seat)[0] * (1 if variant.bring_in == "low card" else -1)
                for seat in table.live
            }
            if len(doors) <= 3 and doors.pop(choice.seat) > max(doors.values()):
                yield price(choice, hand.seen).best.answer.action is Action.COMPLETE
                break
            answers.append(choice.options[-1] if answers else choice.least)


def third_streets(variant: Variant, seating: Seating, seeds: range) -> Iterator[list[Action]]:
    for seed in seeds:
        bots, answers = seating(6, seed), list[Wager]()
        while isinstance(hand := resume(variant, [None] * 6, seed, answers), PausedHand) and len(hand.seen.rounds) == 1:
            answers.append(bots[hand.choice.seat].answer(hand.choice, hand.seen))
        yield [answer.action for answer in answers]


def habit_rows(first: int = FIRST_SEED) -> Iterator[Row]:
    for variant in CARD_ROOM:
        stolen = list(steals(variant, first))
        yield (
            f"{variant.name}: the coach completes with the best of the last door cards",
            f"{sum(stolen)} of {len(stolen)}",
        )
        for name, seating, deals in (("good", good_bots, 120), ("loose", loose_bots, 30)):
            streets = list(third_streets(variant, seating, range(first, first + deals)))
            opened = [
                [action for action in acts[1:] if action is not Action.FOLD][:1]
                for acts in streets
                if acts[0] is Action.BRING_IN
            ]
            stay = fmean(6 - acts.count(Action.FOLD) for acts in streets)
            yield (
                f"{variant.name}, six {name} bots",
                f"the first in only calls {opened.count([Action.CALL])} times in {sum(map(len, opened))}; "
                f"{deals - len(opened)} of {deals} bring-ins are full bets; {stay:.1f} players stay in",
            )


def rows() -> Iterator[Row]:
    for file in sorted(SPOTS.glob("spots*.jsonl")):
        yield from spot_rows(file)
    yield from habit_rows()
    yield from strategy_rows(seats=2, deals=300)
    yield from strategy_rows(seats=6, deals=90)
    yield from quick_bot_rows()
