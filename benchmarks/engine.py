"""The evaluator and the dealer, beside other Python poker libraries."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import median
from time import process_time

import phevaluator
import pokerkit
import treys

from rulebook.engine import high_score, play, variants
from rulebook.engine.cards.card import DECK, Card

from .client import Row

ROUNDS = 7
HANDS = 50_000


def each(work: Callable[..., object], inputs: Sequence[Sequence[object]]) -> float:
    start = process_time()
    for arguments in inputs:
        work(*arguments)
    return (process_time() - start) / len(inputs)


def each_hand(hands: Sequence[Sequence[Card]]) -> float:
    """`high_score` takes its cards as one argument, so nothing needs unpacking."""
    start = process_time()
    for hand in hands:
        high_score(hand)
    return (process_time() - start) / len(hands)


def pokerkit_hand(seed: int) -> None:
    state = pokerkit.FixedLimitSevenCardStud.create_state(tuple(pokerkit.Automation), True, 1, 2, 5, 10, 1000, 7)
    while state.status:
        state.post_bring_in() if state.can_post_bring_in() else state.check_or_call()


def one_round(rng: Random, evaluator: treys.Evaluator) -> dict[str, float]:
    """Every round deals new hands, each already in its library's own form."""
    hands = [rng.sample(range(52), 7) for _ in range(HANDS)]
    ours = [tuple(DECK[card] for card in hand) for hand in hands]
    theirs = [[treys.Card.new(card.code) for card in hand] for hand in ours[: HANDS // 10]]
    stud, seeds = variants()["seven-card-stud"], [(rng.getrandbits(32),) for _ in range(300)]
    return {
        "natural": each_hand(ours),
        "phevaluator": each(phevaluator.evaluate_cards, hands),
        "treys": each(evaluator.evaluate, [(hand[:2], hand[2:]) for hand in theirs]),
        "wild": each(high_score, [(hand[1 + place % 3 :], 1 + place % 3) for place, hand in enumerate(ours)]),
        "play": each(lambda seed: play(stud, 7, seed, folds=False), seeds),
        "PokerKit": each(pokerkit_hand, seeds[:30]),
    }


def rows() -> Iterator[Row]:
    warnings.simplefilter("ignore")
    rng, evaluator = Random(1), treys.Evaluator()
    rounds = [one_round(rng, evaluator) for _ in range(ROUNDS)]
    times = {name: median(each_round[name] for each_round in rounds) for name in rounds[0]}
    for work, ours, peer in (
        ("`high_score`, fresh seven-card hands", "natural", "treys"),
        ("The same", "natural", "phevaluator"),
        ("The same with one to three wilds", "wild", "treys"),
        ("`play`, seven-player stud, no folds", "play", "PokerKit"),
    ):
        ratio = times[peer] / times[ours]
        yield work, f"{times[ours] * 1e6:.3g} µs; {ratio:.1f}× {peer}"
