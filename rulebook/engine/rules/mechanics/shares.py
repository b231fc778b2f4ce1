"""A share of the pot, and the conditions that any kind of share can carry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from rulebook.engine.cards.card import JOKER, Card, Rank, shown
from rulebook.engine.ranking.made_hands import MadeHand, spoken
from rulebook.engine.table.table import BOTH, Seat, SeatCards
from rulebook.engine.words import ORDINALS, listed, number, upper_first

from ..boards import top_by_suit
from .base import Mechanic
from .fields import ANY_CASE, OneRank, Ranks, any_of

if TYPE_CHECKING:
    from rulebook.engine.running.hand import PlayedHand

    from ..variant import Variant

_FAVOURED = 1 << 40
_TRUMP = 1 << 50


class Trump(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    rank: OneRank
    count: Annotated[int, Field(ge=2, le=4)] = 2

    @property
    def words(self) -> str:
        return f"{number(self.count)} {self.rank.plural}"


class Share(Mechanic):
    """Each kind of share says how to rank a holding. The conditions here are applied around that."""

    group = "share"
    common_rule: ClassVar[str] = ""  # the section of the common rules that explains its ranking

    place: Annotated[int, Field(ge=1, le=3)] = 1
    pile: Annotated[Literal["large", "small"] | None, ANY_CASE] = None
    without: Ranks = ()
    not_showing: Ranks = ()
    favours: Ranks = ()
    trumped_by: Trump | None = None

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        """Greater is better. None is a hand that does not qualify."""
        raise NotImplementedError

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        raise NotImplementedError

    def contrast(self, better: MadeHand, worse: MadeHand) -> str:
        raise NotImplementedError

    def lacks(self, variant: Variant, held: SeatCards) -> str:
        """Why `rank` gives None, as words that follow a player's name."""
        raise NotImplementedError

    def outlook(self, variant: Variant, held: SeatCards) -> float:
        """How a part-dealt hand looks to a bot: about 0 if ordinary, 1 if strong and -1 if poor."""
        raise NotImplementedError

    def prize(self, variant: Variant) -> str:
        """What wins it, without "the": "best high hand"."""
        raise NotImplementedError

    def detail(self, variant: Variant) -> str:
        raise NotImplementedError

    def ace_low(self, variant: Variant) -> bool:
        return False

    def by_suit(self, cards: Sequence[Card]) -> Card | None:
        """The card, of all those that tied players hold, that earns the odd chip. None leaves it to the seats."""
        return None

    def may_go_unwon(self, variant: Variant) -> bool:
        return bool(self.without or self.not_showing)

    @property
    def aim(self) -> str:
        """What a player declares for."""
        return f"the {self.pile_words}" if self.pile else self.name

    @property
    def label(self) -> str:
        return upper_first(self.name.replace("-", " "))

    @property
    def pile_words(self) -> str:
        return f"{self.name}-card pile" if self.name in map(number, range(1, 8)) else f"{self.pile} pile"

    @property
    def difficulty(self) -> float:
        conditions = (self.place > 1, self.pile, self.without, self.not_showing, self.favours, self.trumped_by)
        return self.effort + 0.5 * sum(map(bool, conditions))

    def bars(self, seat: Seat) -> list[Card]:
        """The up cards that keep a seat out of this share."""
        return [card for card in seat.up if card.rank in self.not_showing] if self.not_showing else []

    def spoilers(self, held: SeatCards) -> list[Card]:
        return _of_ranks(held, self.without) if self.without else []

    def trumps(self, held: SeatCards) -> bool:
        return self.trumped_by is not None and len(_of_ranks(held, [self.trumped_by.rank])) >= self.trumped_by.count

    def favoured(self, held: SeatCards) -> bool:
        return bool(self.favours and _of_ranks(held, self.favours))

    def part(self, held: SeatCards) -> SeatCards:
        """The cards that play for this share."""
        if self.pile == "large":
            return held.only(set(held.cards).difference(held.seat.pile))
        return held.only(held.seat.pile) if self.pile else held

    def score(self, variant: Variant, held: SeatCards) -> int | None:
        if self.bars(held.seat) or self.spoilers(held):
            return None
        if self.trumps(held):
            return _TRUMP
        score = self.rank(variant, self.part(held))
        return score + _FAVOURED if score is not None and self.favoured(held) else score

    def winners(self, scores: Mapping[int, int]) -> tuple[int, ...]:
        """Tied hands fill one place. With too few places to go round, the last one wins."""
        places = sorted(set(scores.values()), reverse=True)[: self.place]
        return tuple(seat for seat, score in scores.items() if score == places[-1])

    def read(self, variant: Variant, held: SeatCards) -> MadeHand:
        made = self.name_hand(variant, self.part(held))
        if self.trumped_by and self.trumps(held):
            return replace(made, name=f"{upper_first(self.trumped_by.words)} (with {spoken(made)})")
        if self.favours and not self.favoured(held):
            return replace(made, name=f"{made.name}, with no {listed((r.word for r in self.favours), 'or')}")
        return made

    def why_not(self, variant: Variant, held: SeatCards) -> str:
        if barring := self.bars(held.seat):
            return f"shows {shown(barring)}, and {any_of(self.not_showing)} showing bars a player from {self.name}"
        if spoilers := self.spoilers(held):
            return (
                f"holds {shown(spoilers)}, and this share is only for hands without {any_of(self.without)}, "
                "played or not"
            )
        return self.lacks(variant, self.part(held))

    def why_better(self, variant: Variant, better: SeatCards, worse: SeatCards) -> str:
        if self.trumped_by and self.trumps(better):
            return f"{upper_first(self.trumped_by.words)}, up or down, beat any hand."
        if self.favoured(better) and not self.favoured(worse):
            return f"A hand that holds {any_of(self.favours)}, played or not, beats any hand without one."
        return self.contrast(self.name_hand(variant, self.part(better)), self.name_hand(variant, self.part(worse)))

    def promise(self, variant: Variant, held: SeatCards) -> float:
        if self.bars(held.seat) or self.spoilers(held):
            return -2
        if self.trumps(held):
            return 3
        outlook = self.outlook(variant, self.part(held) if held.seat.pile else held)
        if self.favours:
            outlook += 0.4 if self.favoured(held) else -0.1 * len(held.seat.cards)
        return outlook if self.place == 1 else 0.6 - abs(outlook - 0.3)

    def odd_chip_card(self, variant: Variant, holdings: Mapping[int, SeatCards], seats: Sequence[int]) -> Card | None:
        """Shared cards take no part, since everyone holds them."""
        own = {seat: holdings[seat].seat.cards for seat in seats}
        if variant.house.odd_chip == "five-cards" and self.common_rule:
            played = [card for seat in seats for card in self.read(variant, holdings[seat]).cards if card in own[seat]]
            return top_by_suit(played, self.ace_low(variant)) if played else None
        cards = [card for seat in seats for card in own[seat]]
        return self.by_suit(cards) if cards and variant.house.odd_chip == "seven-cards" else None

    def odd_chip_order(self, variant: Variant, holdings: Mapping[int, SeatCards], seats: Sequence[int]) -> list[int]:
        order, rest = [], list(seats)
        while len(rest) > 1 and (card := self.odd_chip_card(variant, holdings, rest)):
            order.append(next(seat for seat in rest if card in holdings[seat].seat.cards))
            rest.remove(order[-1])
        return order + rest

    def brief(self, variant: Variant) -> str:
        prize = self.prize(variant)
        if self.place > 1:
            prize = f"{ORDINALS[self.place - 1]}-{prize}"
        if self.without:
            prize += f" without {any_of(self.without)}"
        if self.favours:
            prize += f" that holds {any_of(self.favours)}"
        if self.trumped_by:
            prize = f"{self.trumped_by.words}, or else the {prize}"
        return prize

    def heading(self) -> str:
        return upper_first(self.pile_words) if self.pile else self.label

    def absence(self, variant: Variant) -> str:
        return f"The {self.brief(variant)} wins nothing for that."

    def aloud(self, variant: Variant) -> str:
        return f"{upper_first(any_of(self.not_showing))} showing cannot go {self.name}." if self.not_showing else ""

    def describe(self, variant: Variant) -> str:
        part = {1: "the pot", 2: "half the pot"}.get(len(variant.shares), "an equal part of the pot")
        prize = self.prize(variant) if self.place == 1 else f"{ORDINALS[self.place - 1]}-{self.prize(variant)}"
        without = f" without {any_of(self.without)}" if self.without else ""
        sentences = [f"The {prize}{without} takes {part}.", self.detail(variant)]
        if self.place > 1:
            sentences.append("Beating that hand gets you nothing.")
        if self.without:
            sentences.append("The same hand can win the rest of the pot too.")
        if self.not_showing:
            others = listed((share.aim for share in variant.shares if share is not self), "or")
            must = f": they must declare {others}, never {self.name} or both" if variant.declares else ""
            sentences.append(f"A player with {any_of(self.not_showing)} showing at the end cannot win it{must}.")
        if self.favours:
            sentences.append(
                f"But a hand that holds {any_of(self.favours)}, played or not, beats any hand without one. If nobody "
                "holds one, the hands rank as usual."
            )
        if self.trumped_by:
            sentences.append(f"But {self.trumped_by.words}, up or down, beat any hand at all.")
        return " ".join(sentences)

    def rulings(self, variant: Variant) -> list[str]:
        rulings = []
        if self.place > 1:
            rulings.append("Tied hands fill one place between them. If every hand ties, they split.")
        if self.place > 1 and variant.declares:
            rulings.append(
                "Each half is ranked among those who declared for it, and a lone declarer wins it. A player who "
                f"declares both ways scoops by being sole {ORDINALS[self.place - 1]}, or alone, in each half."
            )
        if self.without:
            rulings.append(
                f"{upper_first(any_of(self.without))} anywhere in the hand spoils it, not just in the best five."
            )
        if self.trumped_by:
            rulings.append(
                f"Only real {self.trumped_by.rank.plural} count, not wilds standing for them. Two players who each "
                f"hold {self.trumped_by.words} split."
            )
        return rulings

    def twists(self, hand: PlayedHand) -> dict[str, bool]:
        showdown, variant = hand.showdown, hand.variant
        holdings, winners = showdown.holdings.values(), showdown.winners[self.name]
        twists = {}
        if self.may_go_unwon(variant) and self is not variant.low_share:
            twists[f"Someone wins the {self.name} share"] = bool(winners)
        if self.trumped_by:
            twists[f"{upper_first(self.trumped_by.words)} win"] = any(map(self.trumps, holdings))
        if self.not_showing:
            label = f"{upper_first(any_of(self.not_showing))} showing bars someone from {self.name}"
            twists[label] = any(self.bars(held.seat) for held in holdings)
        if self.favours:
            ranks = {seat: self.rank(variant, held) or 0 for seat, held in showdown.holdings.items()}
            label = f"A better hand loses for want of {any_of(self.favours)}"
            twists[label] = bool(winners) and max(ranks.values()) > ranks[winners[0]]
        return twists

    def faults(self, variant: Variant) -> list[str]:
        if self.name in (BOTH, "nobody", "shown", "csrfmiddlewaretoken"):
            return [f"a share cannot be named {self.name}."]
        if self.pile and not variant.small_pile:
            return ["pile needs a street with arrange, where the players make their piles."]
        return []


def _of_ranks(held: SeatCards, ranks: Sequence[Rank]) -> list[Card]:
    return [card for card in held.cards if card.rank in ranks and card is not JOKER]
