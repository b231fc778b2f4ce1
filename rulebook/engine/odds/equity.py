"""Each seat's share of the pot: counted exactly where the budget allows, and otherwise sampled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, comb
from random import Random

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.base import Trait
from rulebook.engine.rules.mechanics.shares.base import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import SeatCards

from .dealing import SimpleDeals, deal_cost, sample_played_out
from .draws import Future, Scorer, future_of, goes_by_rank
from .heads_up import count_heads_up, splits_evenly, sweeping_cost
from .limits import why_not
from .position import Position
from .tally import NO_HAND, Scores, Tally
from .work import FULL, HOLDING, SEAT, Work, scoring_cost

FINE = 0.005  # the margin at which sampling stops, though there is budget left
_SCOOP_WORK = 0.1  # of the budget, for sampling what an exact count leaves out
# With the whole budget, a game that is simply dealt keeps two promises, even where its hands are dear to rank.
_PROMISED = 0.01  # the widest margin,
_OVERDRAFT = 0.5  # for which it may spend this much more of the budget;
_ALWAYS_COUNTED = 3  # and an exact count for two seats with up to this many cards to come


@dataclass(frozen=True, slots=True)
class SeatOdds:
    equity: float = 0  # the expected part of the pot
    scoop: float = 0  # the chance of all of it
    shares: Mapping[str, float] = field(default_factory=dict)  # the expected part of each share, by its name


@dataclass(frozen=True)
class Odds:
    variant: Variant
    seats: tuple[SeatOdds, ...]  # every seat of the table, live or not
    exact: bool
    margin: float  # the widest 95% half-interval of any equity
    deals: int  # how many were counted or sampled
    scoop_deals: int  # how many were sampled for the scoop, or 0 if it is exact
    void: float  # the chance of a deal that is redealt or rides. Every other figure leaves those out.
    _scores: Mapping[int, tuple[Counter[Scores], int]] = field(repr=False)  # each with what it is out of
    _examples: Sequence[Mapping[int, SeatCards]] = field(repr=False)

    def hands(self, seat: int, share: Share) -> dict[str, float]:
        """The chance of ending with each kind of hand, from the best down, or under "" with one that has no kinds.

        What is left is the chance of not qualifying.
        """
        at = self.variant.shares.index(share)
        counts, total = self._scores[seat]
        chances = dict.fromkeys(self._kinds[at].values(), 0)
        for scores, count in counts.items():
            if scores[at] != NO_HAND:
                chances[self._kinds[at][scores[at]]] += count
        return {kind: count / total for kind, count in chances.items()}

    @cached_property
    def _kinds(self) -> list[dict[int, str]]:
        return [
            _kinds(self.variant, share, examples)
            for share, examples in zip(self.variant.shares, self._examples, strict=True)
        ]


def odds(position: Position, budget: int = FULL, margin: float = FINE) -> Odds:
    """The same position and budget always give the same odds. Raises InputError, saying why, if it has none."""
    if reason := why_not(position):
        raise InputError(reason)
    tally, rng = Tally(position, Work(budget)), Random(repr(position.unseen))
    future = future_of(position)
    if future is None:
        sample_played_out(tally, rng, margin)
        return _from_tally(tally, exact=False)
    deals = SimpleDeals(scorer := Scorer(position, future, tally))
    walking, counting = _walking_cost(position, future), _counting_cost(position, future, budget)
    if walking <= budget and (counting > budget or walking <= max(counting, _SCOOP_WORK * budget)):
        deals.every_one()
        return _from_tally(tally, exact=True)
    if counting <= budget:
        tally.work.left = _SCOOP_WORK * budget / (1 if len(position.variant.shares) > 1 else 20)
        deals.sample(rng, margin)
        if splits_evenly(tally):
            return _counted(scorer)
        tally.work.left += (1 - _SCOOP_WORK) * budget
    deals.sample(rng, margin)
    if budget >= FULL and tally.margin > _PROMISED >= margin:
        tally.work.left += _OVERDRAFT * budget
        deals.sample(rng, _PROMISED)
    return _from_tally(tally, exact=False)


def kind_of_hand(variant: Variant, share: Share, held: SeatCards) -> str:
    """Such as "a flush" or "a seven low". It is empty where a share's hands have no kinds."""
    if share.trumped_by and share.trumps(held):
        return share.trumped_by.words
    grade = share.grade(share.read(variant, held))
    return "" if grade is None else share.grade_name(grade)


def _kinds(variant: Variant, share: Share, examples: Mapping[int, SeatCards]) -> dict[int, str]:
    """The kind of each score, from the best down. A run of scores that ends as it begins is all of one kind."""
    scores = sorted(set(examples) - {NO_HAND}, reverse=True)
    kinds: dict[int, str] = {}

    def kind(place: int) -> str:
        if scores[place] not in kinds:
            kinds[scores[place]] = kind_of_hand(variant, share, examples[scores[place]])
        return kinds[scores[place]]

    def fill(first: int, last: int) -> None:
        if kind(first) == kind(last) and not share.favours:
            kinds.update(dict.fromkeys(scores[first:last], kind(first)))
        elif last - first > 1:
            fill(first, (first + last) // 2)
            fill((first + last) // 2, last)

    if scores:
        fill(0, len(scores) - 1)
    return {score: kinds[score] for score in scores}


def _scoring_cost(position: Position, future: Future) -> float:
    """Of every draw of every seat. Those that differ only in suit are mostly scored once."""
    variant, cards = position.variant, len(position.unseen)
    cost = 0.0
    for index, needs in zip(position.live, future.needs, strict=True):
        seat = position.table.seats[index]
        held, wild = variant.cards_of(position.table, seat), variant.wild_cards(position.table, seat)
        size = len(held.cards) - held.cards.count(HIDDEN) + sum(needs) + future.shared
        wilds = len(held.wilds) + ceil(sum(needs) * len(wild.intersection(position.unseen)) / max(cards, 1))
        draws = needs.ways(cards) * comb(max(cards - sum(needs), 0), future.shared)
        patterns = min(draws, comb(sum(needs) + future.shared + 12, 12))
        # About a tenth of the draws may make a flush, and so are scored whatever their ranks.
        scored = [min(draws, patterns + draws // 10) if goes_by_rank(variant, s) else draws for s in variant.shares]
        cost += draws + HOLDING * max(scored)
        for share, count in zip(variant.shares, scored, strict=True):
            cost += patterns * scoring_cost(variant, share, size, wilds)
            cost += (count - patterns) * scoring_cost(variant, share, size, wilds, again=True)
    return cost


def _walking_cost(position: Position, future: Future) -> float:
    each = deal_cost(len(position.live), len(position.variant.shares)) + SEAT
    return future.deals(len(position.unseen)) * each + _scoring_cost(position, future)


def _counting_cost(position: Position, future: Future, budget: int) -> float:
    variant = position.variant
    shares = variant.shares
    always_paid = not variant.shares_needed and all(Trait.NO_FEES in share.promises() for share in shares)
    if len(position.live) != 2 or future.shared or not always_paid:
        return float("inf")
    unwon = sum(share.may_go_unwon(variant) for share in shares)
    cost = _scoring_cost(position, future) + sweeping_cost(future, len(position.unseen), shares, unwon)
    # The estimate runs high for the dearest games, and fourth street is promised.
    promised = budget >= FULL and max(map(sum, future.needs)) <= _ALWAYS_COUNTED and cost <= 3 * budget
    return min(cost, budget) if promised else cost


def _from_tally(tally: Tally, exact: bool) -> Odds:
    position, shares = tally.position, tally.position.variant.shares
    if not tally.deals:
        always = "Every deal" if exact else "Almost every deal"
        raise InputError(f"{always} from here would be dealt again, so there are no odds.")
    seats = tuple(
        SeatOdds(
            tally.equity(seat),
            tally.scoop(seat),
            {share.name: tally.part_of_share(at, seat) for at, share in enumerate(shares)},
        )
        for seat in range(len(position.table.seats))
    )
    return Odds(
        variant=position.variant,
        seats=seats,
        exact=exact,
        margin=0 if exact else tally.margin,
        deals=tally.deals,
        scoop_deals=0 if exact else tally.deals,
        void=tally.void / (tally.void + tally.deals),
        _scores={seat: (scores, tally.deals) for seat, scores in tally.scores.items()},
        _examples=tally.examples,
    )


def _counted(scorer: Scorer) -> Odds:
    position, tally, names = scorer.position, scorer.tally, [share.name for share in scorer.variant.shares]
    counted = count_heads_up(scorer)
    seats = [SeatOdds(shares=dict.fromkeys(names, 0))] * len(position.table.seats)
    for place, seat in enumerate(position.live):
        equity = counted.equity[place]
        scoop = counted.scoop[place] if counted.scoop else min(tally.scoop(seat), equity)
        parts = {name: parts[place] for name, parts in zip(names, counted.shares, strict=True)}
        seats[seat] = SeatOdds(equity, scoop, parts)
    return Odds(
        variant=position.variant,
        seats=tuple(seats),
        exact=True,
        margin=0,
        deals=scorer.future.deals(len(position.unseen)),
        scoop_deals=0 if counted.scoop else tally.deals,
        void=0,
        _scores={seat: (scores, scores.total()) for seat, scores in zip(position.live, counted.scores, strict=True)},
        _examples=tally.examples,
    )
