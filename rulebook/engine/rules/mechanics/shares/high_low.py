"""The shares that go to a poker hand: high and low."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Annotated, Literal, Self

from rulebook.engine.cards.card import Card, Rank, of_ranks
from rulebook.engine.ranking.best_five_and_name import MadeHand, dashed, read_low
from rulebook.engine.ranking.high import high_score
from rulebook.engine.ranking.low import Scale, low_score
from rulebook.engine.ranking.scores import CATEGORY_SHIFT, Category, FourCard, category_of, pack
from rulebook.engine.ranking.why_one_hand_beats_another import Contrast, why_higher, why_lower
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import SeatCards
from rulebook.engine.words import an, counted, number, sentences, upper_first

from ..hooks_and_traits import PLAIN, NotableEvent, Trait
from ..key_types import ANY_CASE, key
from .rules_of_every_share import Share

# What the bots take for an ordinary hand of each size: a category plus a fraction, and a sum of low cards.
_USUAL_HIGH = (0, 0.55, 0.8, 1.0, 1.2, 1.5, 1.85, 2.2, 2.9, 3.6, 4.3, 5.0)
_USUAL_LOW = (0, 0.67, 1.3, 1.9, 2.45, 2.95, 3.35, 3.65, 3.9)

_SCALE_RULES = {
    Scale.ACE_TO_FIVE: "The ace is low, and straights and flushes are ignored",
    Scale.ACE_TO_SIX: "The ace is low, and straights and flushes count against you",
    Scale.DEUCE_TO_SEVEN: "The ace is always high, and straights and flushes count against you",
}


_FOUR_CARD_RULE = (
    "Two more hands rank between one pair and two pair: a four-card straight and, above it, a four-card flush. Four "
    "suited cards in a row are only a four-card flush."
)

Qualifier = Literal["pair", "pair of jacks", "two pair", "three of a kind", "straight", "flush", "full house"]

_JACKS = sorted(of_ranks([Rank.JACK]))[:2]
_POKER_HAND = PLAIN | Trait.IGNORES_FACES | Trait.IGNORES_SUITS
_WORSE_THAN_HIGH_CARDS = 15


class High(Share):
    """The best poker hand."""

    effort = 0
    traits = _POKER_HAND
    ranks_high = True
    best_by_suit = "the highest card held"
    common_rule = "high-hands"

    qualifier: Annotated[Qualifier | None, ANY_CASE, key("Qualifier", "The least hand that can win")] = None
    four_card_hands: Annotated[
        bool, key("Four-card hands", "Whether a four-card straight, and above it a four-card flush, beat one pair")
    ] = False

    @property
    def counts_four_cards(self) -> bool:
        return self.four_card_hands

    @cached_property
    def bar(self) -> Category | None:
        return Category.PAIR if self._needs_jacks else next((c for c in Category if c.words == self.qualifier), None)

    @property
    def bar_words(self) -> str:
        return self.qualifier or ""

    @property
    def _needs_jacks(self) -> bool:
        return self.qualifier == "pair of jacks"

    @property
    def difficulty(self) -> float:
        return super().difficulty + 0.5 * bool(self.qualifier) + self.four_card_hands

    def promises(self) -> Trait:
        traits = super().promises()
        return traits & ~Trait.IGNORES_SUITS if self.four_card_hands else traits

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        score = variant.high.score(held.naturals, held.wilds)
        if self._needs_jacks and score < variant.high.score(_JACKS, []):
            return None
        return None if self.bar and category_of(score) < self.bar else score

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        return f"has only {self.name_hand(variant, held).phrase}, and {self.aim} needs {self._least}"

    @property
    def _least(self) -> str:
        return f"{'a pair of jacks' if self._needs_jacks else self.bar.phrase} or better" if self.bar else ""

    def may_go_unwon(self, variant: Variant) -> bool:
        return bool(self.bar) or super().may_go_unwon(variant)

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        made = variant.high.read(held.naturals, held.wilds)
        if self.pile == "small" and not made.category and len(made.ranks) > 1:  # the top card alone often ties
            name = f"{dashed(made.ranks)} high"
            return replace(made, phrase=name, name=name)
        return made

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        return why_higher(better, worse)

    def grade(self, made: MadeHand) -> int | None:
        return self.kinds.index(made.category or Category.HIGH_CARD)

    def grade_name(self, grade: int) -> str:
        return self.kinds[grade].phrase

    def by_suit(self, cards: Sequence[Card]) -> Card | None:
        return None if self.pile or self.without else max(cards)

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        size = len(held.naturals) + len(held.wilds)
        high = variant.high
        score = high_score(held.naturals, len(held.wilds)) if high.ordinary else high.score(held.naturals, held.wilds)
        strength = score / (1 << CATEGORY_SHIFT)
        usual = _USUAL_HIGH[min(size, 11)] + 0.017 * size * size * variant.wildness
        if self.bar:
            usual = max(usual, (self.bar - 0.5) * size / max(len(variant.faces), size))
        if self.pile == "small" and held.seat.pile:
            usual += 0.8  # it was chosen from the whole hand
        return min((strength - usual) * 4 / (size + 1), 2.5)

    def prize(self, variant: Variant) -> str:
        return f"best {self.pile_words}" if self.pile else "best high hand"

    def brief(self, variant: Variant, overruled: bool = True) -> str:
        return sentences(super().brief(variant, overruled), f"({self._least})" if self.bar else "")

    def detail(self, variant: Variant) -> str:
        if self.pile == "small":
            return "A pair beats high cards, and there are no straights or flushes."
        return sentences(
            "It ranks as an ordinary poker hand." if self.pile else "",
            f"It must be {self._least}." if self.bar else "",
            _FOUR_CARD_RULE if self.four_card_hands else "",
        )

    def short_text(self, variant: Variant) -> str:
        fours = "A four-card straight beats a pair, a four-card flush beats that, and two pair beats both."
        return sentences(fours if self.four_card_hands else "", super().short_text(variant))

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.four_card_hands:
            yield (
                "Between four-card hands of one kind, compare the four cards from the top, and then the fifth, which "
                "may pair one of them."
            )
            yield "The lowest four-card straight is A-2-3-4, and the highest is J-Q-K-A."
        if self.bar:
            yield "Tables differ on the least hand that wins, so agree on it before the deal."
        yield from super().rulings(variant)

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        notable = super().notable_events(variant)
        if self.bar and not variant.shares_needed:
            notable.append(self.at_the_end("unwon", f"Nobody qualifies for {self.aim}", self._is_unwon))
        if self.four_card_hands:
            notable.append(self.at_the_end("four", "A four-card straight or flush wins", self._four_cards_win))
        return notable

    def _is_unwon(self, showdown: Showdown) -> bool:
        return len(showdown.holdings) > 1 and not showdown.winners[self.name]

    def _four_cards_win(self, showdown: Showdown) -> bool:
        return any(isinstance(made.category, FourCard) for made in showdown.winning_hands(self))


class Low(Share):
    """The best low. With neither key, it follows the `home-low` house rule."""

    traits = _POKER_HAND
    common_rule = "low-hands"
    best_by_suit = "the lowest card held (ace low)"

    scale: Annotated[Scale | None, ANY_CASE, key("Scale", "How lows are ranked")] = None
    qualifier: Annotated[int | None, key("Qualifier", "The highest card that a low may hold", ge=5, le=10)] = None

    def as_low(self) -> Self:
        return self

    def grade(self, made: MadeHand) -> int | None:
        return _WORSE_THAN_HIGH_CARDS if made.category else made.ranks[0]

    def grade_name(self, grade: int) -> str:
        return "a pair or worse" if grade == _WORSE_THAN_HIGH_CARDS else an(f"{Rank(grade).word} low")

    def remark(self, variant: Variant, held: SeatCards) -> str:
        scale = self.scale_in(variant)
        lowest = sorted({scale.weigh(card.rank) for card in held.naturals})[4::-1]
        if not scale.strict or held.wilds or len(lowest) < 5 or self.name_hand(variant, held).ranks == tuple(lowest):
            return ""
        return f"would have {dashed(lowest)}, but that is a {'straight' if lowest[0] - lowest[4] == 4 else 'flush'}"

    def scale_in(self, variant: Variant) -> Scale:
        """A low with no scale of its own and no qualifier follows the house rule."""
        return self.scale or (Scale.ACE_TO_FIVE if self.qualifier else variant.home_scale)

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        if len(held.naturals) + len(held.wilds) < 5:
            return None
        score = low_score(held.naturals, len(held.wilds), self.scale_in(variant))
        return None if self.qualifier and score >= pack(Category.HIGH_CARD, [self.qualifier + 1]) else -score

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        return read_low(held.naturals, held.wilds, self.scale_in(variant))

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        return why_lower(better, worse)

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        if len(held.cards) < 5 or not self.qualifier:
            return f"has only {counted(len(held.cards), 'card')}, and a low needs five"
        values = map(self.scale_in(variant).weigh, (card.rank for card in held.naturals))
        low = sorted({value for value in values if value <= self.qualifier}, reverse=True)
        if len(low) + len(held.wilds) >= 5:
            return "can only get that low with a straight or a flush, which counts against it"
        ranks = f"only {counted(len(low), 'different rank')} of {self.qualifier} or lower ({dashed(low)})"
        wilds = f" and {counted(len(held.wilds), 'wild')}" if held.wilds else ""
        return f"has {ranks if low else f'no card of {self.qualifier} or lower'}{wilds}, and a low needs five"

    def ace_low(self, variant: Variant) -> bool:
        return self.scale_in(variant).ace_low

    def by_suit(self, cards: Sequence[Card]) -> Card | None:
        return min(cards, key=lambda card: (card.low, card.suit))

    def may_go_unwon(self, variant: Variant) -> bool:
        return bool(self.qualifier) or variant.hand_sizes[0] + variant.shape.shared < 5 or super().may_go_unwon(variant)

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        ace_low, wilds = self.ace_low(variant), len(held.wilds)
        values = [2] * wilds + sorted({card.low if ace_low else card.rank - 1 for card in held.naturals})
        lowness = 1.25 * len(values[:5]) - sum(values[:5]) / 12
        usual = _USUAL_LOW[min(len(held.naturals) + wilds, 8)] + 0.2 * variant.wildness
        return 1.5 * (lowness - usual) - (0.3 if self.qualifier else 0)

    def heading(self) -> str:
        return f"{upper_first(self.scale)} low" if self.scale and self.name != "low" else super().heading()

    def _goes_by_its_scale(self, variant: Variant) -> bool:
        """Where a game has lows on different scales, "the low" could be any of them."""
        scales = [low.scale_in(variant) for share in variant.shares if (low := share.as_low())]
        return len(scales) > 1 and scales.count(self.scale_in(variant)) == 1 and not self.pile

    def label_in(self, variant: Variant) -> str:
        return upper_first(self.scale_in(variant)) if self._goes_by_its_scale(variant) else super().label_in(variant)

    def prize_name(self, variant: Variant) -> str:
        return f"the {self.scale_in(variant)} low" if self._goes_by_its_scale(variant) else super().prize_name(variant)

    def prize(self, variant: Variant) -> str:
        if self.qualifier:
            return f"best {number(self.qualifier)}-or-better low"
        scale = self.scale_in(variant)
        only = sum(bool(share.as_low()) for share in variant.shares) < 2
        return "best low" if scale is Scale.ACE_TO_FIVE and only else f"best {scale} low"

    def detail(self, variant: Variant) -> str:
        scale = self.scale_in(variant)
        needs = (
            f"It needs five cards of different ranks, none above {self.qualifier}."
            if self.qualifier
            else "A low is five cards, of different ranks if you can: pairs count against you. There is no qualifier."
        )
        return f"{needs} Compare from the top card down. {_SCALE_RULES[scale]}, so the best low is {scale.best}."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        label = "A straight or flush spoils someone’s lowest five"
        spoiled = self.in_any_hand("spoiled", label, partial(self.remark, variant))
        return [*super().notable_events(variant), *([spoiled] if self.scale_in(variant).strict else [])]

    def faults(self, variant: Variant) -> list[str]:
        if self.qualifier and self.qualifier < int(self.scale_in(variant).best[0]):
            return [f"no {self.scale} low is {self.qualifier} or better."]
        return super().faults(variant)
