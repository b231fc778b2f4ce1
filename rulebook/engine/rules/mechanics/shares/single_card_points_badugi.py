"""The shares that go to something other than a poker hand."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rulebook.engine.cards.card import JOKERS, Card, Suit, shown
from rulebook.engine.ranking.badugi import best_badugi
from rulebook.engine.ranking.best_five_and_name import MadeHand, cast, dashed
from rulebook.engine.ranking.scores import Category, pack
from rulebook.engine.ranking.why_one_hand_beats_another import Contrast, why_lower
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import SeatCards
from rulebook.engine.words import an, listed, number, sentences, upper_first

from ..hooks_and_traits import PLAIN, Trait
from ..key_types import ANY_CASE, OneCard, OneRank, OneSuit, Title, key
from .rules_of_every_share import Share


class HoleCard(Share):
    """The highest or lowest face-down card of a suit, always at face value."""

    traits = PLAIN
    counts_cards = False
    needs_certain_cards = True

    suit: Annotated[OneSuit, key("Suit", "The suit that counts")]
    best: Annotated[Literal["highest", "lowest"], ANY_CASE, key("Best card", "Which card of it wins")] = "highest"
    ace: Annotated[Literal["high", "low"], ANY_CASE, key("Ace", "Where the ace ranks")] = "high"

    @property
    def hole_suit(self) -> Suit:
        return self.suit

    def _worth(self, card: Card) -> int:
        value = card.low if self.ace == "low" else int(card.rank)
        return value if self.best == "highest" else 15 - value

    def _card(self, held: SeatCards) -> Card | None:
        suit, up = self.suit, held.seat.up
        suited = [card for card in held.seat.cards if card.suit is suit and card not in up and card not in JOKERS]
        return max(suited, key=self._worth) if suited else None

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        card = self._card(held)
        return self._worth(card) if card else None

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        card = self._card(held)
        if card is None:
            return MadeHand("nothing in the hole", "Nothing in the hole", ())
        return MadeHand(f"{card} in the hole", f"{card} in the hole", (card,), (card.rank,))

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        ace = f", with the ace {self.ace}" if 14 in better.ranks + worse.ranks else ""
        beats = f"{better.cards[0]} beats {worse.cards[0]}"
        return Contrast(f"The {self.best} down {self.suit.word} wins{ace}: {beats}.", better.cards + worse.cards)

    def _showing(self, held: SeatCards, above: int = 0) -> list[Card]:
        suited = (card for card in held.seat.up if card.suit is self.suit and card not in JOKERS)
        return [card for card in suited if self._worth(card) > above]

    def remark(self, variant: Variant, held: SeatCards) -> str:
        better = self._showing(held, self.rank(variant, held) or 0)
        return f"has {shown(better)} face up, but only down cards count" if better else ""

    def looks_better(self, showdown: Showdown) -> list[int]:
        """Also the seats, a winner's included, that show a card which would have won from the hole."""
        held = showdown.holdings
        best = [self.rank(showdown.variant, held[seat]) or 0 for seat in showdown.winners[self.name]]
        showing = [seat for seat in held if best and self._showing(held[seat], max(best))]
        return [*super().looks_better(showdown), *showing]

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        showing = self._showing(held)
        return f"has no {self.suit.word} face down" + (
            f", and up cards ({shown(showing)}) never count" if showing else ""
        )

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        return ((self.rank(variant, held) or 0) - 9) / 3

    def prize(self, variant: Variant) -> str:
        return f"{self.best} {self.suit.word} in the hole"

    def short_text(self, variant: Variant) -> str:
        ace = f"For the {self.suit.word}, the ace is {self.ace}." if self.best == "lowest" or self.ace == "low" else ""
        return sentences(ace, super().short_text(variant))

    def detail(self, variant: Variant) -> str:
        top = {("highest", "high"): "A", ("highest", "low"): "K", ("lowest", "high"): "2", ("lowest", "low"): "A"}
        return (
            f"Only down cards count, never up cards. The ace is {self.ace}, so "
            f"{top[self.best, self.ace]}{self.suit.symbol} in the hole cannot be beaten."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        if sum(share.hole_suit is self.suit for share in variant.shares) > 1:
            yield f"If only one player still in has a down {self.suit.word}, it is both the highest and the lowest."
        yield from super().rulings(variant)


class OneCardShare(Share):
    """Whoever holds one particular card."""

    counts_cards = False
    needs_certain_cards = True

    card: Annotated[OneCard, key("Card", "The card that wins it, such as Qs")]
    face: Annotated[Literal["down", "any"], ANY_CASE, key("Face", "Whether it must be in the hole")] = "down"

    def promises(self) -> Trait:
        return PLAIN | Trait.IGNORES_FACES if self.face == "any" and not self.not_showing else PLAIN

    @property
    def _held(self) -> str:
        return f"{self.card} in the hole" if self.face == "down" else self.card.label

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        return 1 if self.card in (held.seat.down if self.face == "down" else held.cards) else None

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        if self.rank(variant, held) is None:
            return MadeHand(f"no {self._held}", f"No {self._held}", ())
        return MadeHand(self._held, self._held, (self.card,), (self.card.rank,))

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        return Contrast(f"Only the {self._held} wins this share.", better.cards)

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        if self.card in held.cards:
            return f"holds {self.card} face up, and it counts only in the hole"
        return f"does not hold {self.card}"

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        return 2.5 if self.rank(variant, held) else -3

    def prize(self, variant: Variant) -> str:
        return self._held

    def detail(self, variant: Variant) -> str:
        return "It counts only in a hand that is still in at the showdown."


class Points(Share):
    """The most points, in all the cards held."""

    adds_up = True
    needs_certain_cards = True
    traits = PLAIN | Trait.IGNORES_FACES | Trait.IGNORES_SUITS

    scores: Annotated[
        dict[OneRank, Annotated[int, Field(ge=1, le=100)]],
        key("Scores", "What each rank scores, such as `{ 6 = 6, A = 1 }`", min_length=1),
    ]
    unit: Annotated[Title, key("Unit", "What one point is called")] = "point"

    def _scoring(self, held: SeatCards) -> list[Card]:
        cards = (card for card in held.cards if card.rank in self.scores and card not in JOKERS)
        return sorted(cards, key=lambda card: -self.scores[card.rank])

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        return sum(self.scores[card.rank] for card in self._scoring(held)) or None

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        cards, total = self._scoring(held), self.rank(variant, held) or 0
        working = f" ({' + '.join(str(self.scores[card.rank]) for card in cards)})" if len(cards) > 1 else ""
        name = f"{total} {self.unit}{'' if total == 1 else 's'}{working}"
        return MadeHand(name, name, tuple(cards), tuple(card.rank for card in cards))

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        return Contrast("Every card held scores, up or down, and the bigger total wins.")

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        return "holds no card that scores"

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        per_card = sum(self.scores.values()) / 13
        return ((self.rank(variant, held) or 0) / per_card - len(held.cards) - 1) / 5

    def prize(self, variant: Variant) -> str:
        return f"best total of {self.unit}s"

    def short_text(self, variant: Variant) -> str:
        return sentences(self.detail(variant), super().short_text(variant))

    def detail(self, variant: Variant) -> str:
        totals = dict.fromkeys(self.scores.values())
        ranks = [listed(rank.plural for rank in self.scores if self.scores[rank] == points) for points in totals]
        said = [
            f"{some} {'' if at else 'score '}{points}"
            for at, (some, points) in enumerate(zip(ranks, totals, strict=True))
        ]
        return upper_first(listed(said) if len(totals) == len(self.scores) else "; ".join(said)) + "."

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield f"All of a player’s cards score, not just the best five. Zero {self.unit}s win nothing."
        yield from super().rulings(variant)


class Badugi(Share):
    """The best badugi."""

    effort = 2
    traits = PLAIN | Trait.IGNORES_FACES
    wants_suits = True

    ace: Annotated[Literal["low", "high"], ANY_CASE, key("Ace", "Where the ace ranks")] = "low"

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        _, values = best_badugi(held.naturals, len(held.wilds), self.ace == "low")
        return (len(values) << 24) - pack(Category.HIGH_CARD, values)

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        naturals, values = best_badugi(held.naturals, len(held.wilds), self.ace == "low")
        name = f"{dashed(values)} badugi" if len(values) == 4 else f"{dashed(values)} ({number(len(values))}-card hand)"
        return cast(an(name) if len(values) == 4 else name, name, values, None, naturals, held.wilds)

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
        if len(better.ranks) > len(worse.ranks):
            return Contrast("A badugi needs different suits and different ranks, and more such cards beat fewer.")
        return why_lower(better, worse, "badugi hands")

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        suits = {card.suit for card in held.naturals if (card.low if self.ace == "low" else card.rank - 1) <= 7}
        return 0.7 * (len(suits) + len(held.wilds) - 0.35 * len(held.cards) - 0.7)

    def prize(self, variant: Variant) -> str:
        return "best badugi"

    def short_text(self, variant: Variant) -> str:
        return sentences("For the badugi, the ace is high." if self.ace == "high" else "", super().short_text(variant))

    def detail(self, variant: Variant) -> str:
        return (
            "A badugi is up to four of your cards, all of different ranks and different suits, with the ace "
            f"{self.ace}. More cards beat fewer. Between hands of the same size, compare from the top card "
            "down: the lower wins."
        )
