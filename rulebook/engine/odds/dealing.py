"""Fills a tally with deals: every one, a sample of simple ones, or a sample played out by the rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from random import Random

from rulebook.engine.cards.card import Card

from .draws import Draw, Future, Needs, Scorer
from .playout import play_out
from .tally import NO_HAND, Parts, Scores, Tally, Winners
from .work import EVENT, GAME, SEAT

BATCH = 50
LOOK_EVERY = 10  # batches, to see whether the margin is fine enough
FEWEST = 2_000  # deals, before a narrow margin is believed


class SimpleDeals:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.tally, self.future = scorer, scorer.tally, scorer.future
        self._parts: dict[Winners, Parts] = {}
        self._cards = scorer.position.unseen.copy()

    def every_one(self) -> None:
        deals = list(_every_deal(self.future, self._cards))
        known = [{draw: self.scorer.scores(place, draw) for draw in dict.fromkeys(draws)} for place, draws in
                 enumerate(zip(*deals, strict=True))]  # fmt: skip
        self._count(deals, [[scores[deal[place]] for deal in deals] for place, scores in enumerate(known)])

    def sample(self, rng: Random, margin: float) -> None:
        while _wanted(self.tally, margin):
            deals = self._random_deals(rng)
            scores = self.scorer.scores
            self._count(deals, [[scores(place, deal[place]) for deal in deals] for place in range(len(deals[0]))])

    def _random_deals(self, rng: Random) -> list[list[Draw]]:
        """Shuffles only as much of the deck as a deal needs."""
        cards, random, size = self._cards, rng.random, len(self._cards)
        cuts = [0, *accumulate(map(sum, self.future.needs))]
        hands, dealt = list(pairwise(cuts)), cuts[-1] + self.future.shared
        deals = []
        for _ in range(BATCH):
            for place in range(dealt):
                other = place + int(random() * (size - place))
                cards[place], cards[other] = cards[other], cards[place]
            top = tuple(cards[:dealt])
            shared = top[cuts[-1] :]
            deals.append([top[start:end] + shared for start, end in hands])
        return deals

    def _count(self, deals: Sequence[Sequence[Draw]], scores: list[list[Scores]]) -> None:
        """`scores` has a column for each live seat. Each new way of coming out is settled once."""
        tally, live = self.tally, self.scorer.position.live
        shares = [self._winners(at, scores) for at in range(len(tally.examples))]
        outcomes: list[Winners] = list(zip(*shares, strict=True))
        for winners, count in Counter(outcomes).items():
            if winners not in self._parts:
                self._parts[winners] = tally.settled(self.scorer.table_with(deals[outcomes.index(winners)]))[1]
            tally.add(winners, self._parts[winners], count)
        paid = [any(self._parts[winners]) for winners in outcomes] if tally.void else None
        for seat, column in zip(live, scores, strict=True):
            tally.scores[seat].update([s for s, stood in zip(column, paid, strict=True) if stood] if paid else column)
        tally.work.left -= len(deals) * deal_cost(len(live), len(shares))

    def _winners(self, at: int, scores: list[list[Scores]]) -> list[tuple[int, ...]]:
        share, live = self.scorer.variant.shares[at], self.scorer.position.live
        winners: list[tuple[int, ...]] = []
        for row in zip(*([each[at] for each in column] for column in scores), strict=True):
            best = max(row)
            if share.place == 1 and row.count(best) == 1 and best != NO_HAND:
                winners.append((live[row.index(best)],))
            else:
                winners.append(
                    share.winners({s: score for s, score in zip(live, row, strict=True) if score != NO_HAND})
                )
        return winners


def deal_cost(seats: int, shares: int) -> int:
    return seats * SEAT + shares


def sample_played_out(tally: Tally, rng: Random, margin: float) -> None:
    position = tally.position
    shares = position.variant.shares
    while _wanted(tally, margin):
        game, stood = play_out(position, rng)
        tally.work.left -= EVENT * len(game.events)
        if not stood:
            tally.work.left -= GAME
            tally.void += 1
            continue
        showdown, parts = tally.settled(game.table)
        tally.add(tuple(showdown.winners[share.name] for share in shares), parts)
        for seat, held in showdown.holdings.items() if any(parts) else ():
            scores = tuple(showdown.scores[share.name].get(seat, NO_HAND) for share in shares)
            tally.scores[seat][scores] += 1
            for examples, score in zip(tally.examples, scores, strict=True):
                examples.setdefault(score, held)


def _wanted(tally: Tally, margin: float) -> bool:
    """Whether to deal again. However small the budget, there is one batch."""
    tried = tally.deals + tally.void
    if tally.work.left <= 0:
        return tried < BATCH
    return tried < FEWEST or tried % (BATCH * LOOK_EVERY) > 0 or tally.margin > margin


def _every_deal(future: Future, cards: Sequence[Card]) -> Iterator[list[Draw]]:
    def deals(needs: Sequence[Needs], left: Sequence[Card]) -> Iterator[list[Draw]]:
        for draw in needs[0].draws(left):
            if len(needs) == 1:
                yield [draw]
            else:
                yield from ([draw, *rest] for rest in deals(needs[1:], [card for card in left if card not in draw]))

    for shared in Needs(future.shared, 0).draws(cards):
        for deal in deals(future.needs, [card for card in cards if card not in shared]):
            yield [draw + shared for draw in deal]
