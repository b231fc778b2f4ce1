"""Who wins a share of the pot: the place that it pays, and the cards that spoil, favour or trump a hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from rulebook.engine.cards.card import JOKERS, Card, Rank, Suit, shown
from rulebook.engine.errors import KeyFault
from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.ranking.scores import Category, FourCard, Kind
from rulebook.engine.ranking.why_one_hand_beats_another import Contrast
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH, Seat, SeatCards
from rulebook.engine.words import ORDINALS, counted, listed, number, sentences, upper_first

from ..hooks_and_traits import Mechanic, NotableEvent, Trait
from ..key_types import ANY_CASE, AnyRanks, OneRank, any_of, key

if TYPE_CHECKING:
    from rulebook.engine.rules.showdown_payouts import Showdown

    from .high_low import Low

_FAVOURED = 1 << 40
_TRUMP = 1 << 50


class Trump(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    rank: Annotated[OneRank, key("Rank", "The rank that beats any hand")]
    count: Annotated[int, key("Count", "How many real cards of it are needed", ge=2, le=4)] = 2

    @property
    def words(self) -> str:
        return f"{number(self.count)} {self.rank.plural}"


class Share(Mechanic):
    """Each kind of share says how to rank a holding. The conditions here are applied around that."""

    group = "share"
    common_rule: ClassVar[str] = ""  # the section of the common rules that explains its ranking
    ranks_high: ClassVar[bool] = False  # it goes to an ordinary poker hand
    best_by_suit: ClassVar[str] = ""  # the card that `by_suit` finds
    wants_suits: ClassVar[bool] = False  # it counts cards of different suits
    counts_cards: ClassVar[bool] = True  # if not, a hand ranks as the best of its cards would alone
    needs_certain_cards: ClassVar[bool] = False  # so it can be that nobody has one
    adds_up: ClassVar[bool] = False  # a hand ranks as the sum of what each of its cards would alone

    place: Annotated[int, key("Place", "2 or 3 pays that place instead of the best", ge=1, le=3)] = 1
    pile: Annotated[Literal["large", "small"] | None, ANY_CASE, key("Pile", "The only pile that plays")] = None
    without: Annotated[AnyRanks, key("Without", "A hand that holds any of these ranks cannot win")] = ()
    not_showing: Annotated[AnyRanks, key("Not showing", "A player who shows any of these ranks cannot win")] = ()
    favours: Annotated[AnyRanks, key("Favours", "A hand that holds one of these ranks beats any that does not")] = ()
    trumped_by: Annotated[
        Trump | None, key("Trumped by", 'Real cards that beat any hand, such as `{ rank = "7", count = 2 }`')
    ] = None
    most_down: Annotated[
        int | None, key("Down cards that play", "The most down cards that may be used", ge=0, le=4)
    ] = None

    @property
    def counts_four_cards(self) -> bool:
        """Whether it ranks four-card straights and flushes."""
        return False

    @property
    def kinds(self) -> Sequence[Kind]:
        """The kinds of high hand, from the worst up."""
        return sorted([*Category, *(FourCard if self.counts_four_cards else ())])

    @property
    def bar(self) -> Category | None:
        """The least kind of high hand that qualifies, if not all do."""
        return None

    @property
    def bar_words(self) -> str:
        """The same as a variant file names it, which tells a pair of jacks from any pair."""
        return ""

    def rank(self, variant: Variant, held: SeatCards) -> int | None:
        """Greater is better. None is a hand that does not qualify."""
        raise NotImplementedError

    def name_hand(self, variant: Variant, held: SeatCards) -> MadeHand:
        raise NotImplementedError

    def contrast(self, better: MadeHand, worse: MadeHand) -> Contrast:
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
        return self.needs_certain_cards or bool(self.without or self.not_showing)

    @property
    def aim(self) -> str:
        """What a player declares for."""
        return f"the {self.pile_words}" if self.pile else self.name

    @property
    def label(self) -> str:
        return upper_first(self.name.replace("-", " "))

    def label_in(self, variant: Variant) -> str:
        """What tells it from a game's other shares, on a button or beside a hand."""
        return upper_first(f"{self.pile} pile") if self.pile else self.label

    @property
    def pile_words(self) -> str:
        return f"{self.name}-card pile" if self.name in map(number, range(1, 8)) else f"{self.pile} pile"

    def prize_name(self, variant: Variant) -> str:
        """As in "Seat 1 wins …", where the pot is split."""
        if self.pile:
            return f"the half for the {self.pile_words}"
        return f"the {self.name}" if self.name in ("high", "low") else f"the {self.name.replace('-', ' ')} share"

    @cached_property
    def conditions(self) -> int:
        """How many it has."""
        conditions = (self.place > 1, self.pile, self.without, self.not_showing, self.favours, self.trumped_by)
        return sum(map(bool, conditions)) + (self.most_down is not None)

    @property
    def difficulty(self) -> float:
        return self.effort + 0.5 * self.conditions

    def promises(self) -> Trait:
        if self.most_down is not None:
            return self.traits & ~(Trait.IGNORES_FACES | Trait.AS_STACKED)
        return self.traits & ~Trait.IGNORES_FACES if self.not_showing else self.traits

    def as_low(self) -> Low | None:
        """Itself, if it goes to a low hand."""
        return None

    @property
    def hole_suit(self) -> Suit | None:
        """The suit of the down card that wins it, if one does."""
        return None

    def grade(self, made: MadeHand) -> int | None:
        """The band in which the figures count a winning hand, if they count this share's."""
        return None

    def grade_name(self, grade: int) -> str:
        raise NotImplementedError

    def remark(self, variant: Variant, held: SeatCards) -> str:
        """Why a hand is not what it first looks, as words that follow a player's name."""
        return ""

    def bars(self, seat: Seat) -> list[Card]:
        """The up cards that keep a seat out of this share."""
        return _of_ranks(seat.up, self.not_showing) if self.not_showing else []

    def spoilers(self, held: SeatCards) -> list[Card]:
        return _of_ranks(held.cards, self.without) if self.without else []

    def trumps(self, held: SeatCards) -> bool:
        return (
            self.trumped_by is not None and len(_of_ranks(held.cards, [self.trumped_by.rank])) >= self.trumped_by.count
        )

    def favoured(self, held: SeatCards) -> bool:
        return bool(self.favours and _of_ranks(held.cards, self.favours))

    def part(self, held: SeatCards) -> SeatCards:
        """The cards that play for this share."""
        if self.pile == "large":
            return held.only(set(held.cards).difference(held.seat.pile))
        return held.only(held.seat.pile) if self.pile else held

    def playing(self, variant: Variant, held: SeatCards) -> SeatCards:
        """Its part of a hand, with the best of the down cards where only so many may play."""
        part = self.part(held)
        if self.most_down is None:
            return part
        down = [card for card in part.cards if card in held.seat.down]
        rest = [card for card in part.cards if card not in down]
        hands = (part.only([*rest, *some]) for some in combinations(down, min(self.most_down, len(down))))
        return max(hands, key=lambda hand: -_TRUMP if (rank := self.rank(variant, hand)) is None else rank)

    def ways(self, variant: Variant) -> int:
        """The most sets of cards that are ranked to score one hand."""
        down = variant.hand_sizes[1] - max(sum(variant.faces) - variant.shape.end.may_be_down, 0)
        return max(comb(down, self.most_down), 1) if self.most_down else 1

    def score(self, variant: Variant, held: SeatCards) -> int | None:
        if self.bars(held.seat) or self.spoilers(held):
            return None
        if self.trumps(held):
            return _TRUMP
        score = self.rank(variant, self.playing(variant, held))
        return score + _FAVOURED if score is not None and self.favoured(held) else score

    def winners(self, scores: Mapping[int, int]) -> tuple[int, ...]:
        """Tied hands fill one place. With too few places to go round, the last one wins."""
        places = sorted(set(scores.values()), reverse=True)[: self.place]
        return tuple(seat for seat, score in scores.items() if score == places[-1])

    def read(self, variant: Variant, held: SeatCards) -> MadeHand:
        made = self.name_hand(variant, self.playing(variant, held))
        if self.trumped_by and self.trumps(held):
            words = self.trumped_by.words
            return replace(made, phrase=words, name=f"{upper_first(words)} (with {made.phrase})", trumps=True)
        if self.favours and not self.favoured(held):
            lack = f", with no {listed((rank.word for rank in self.favours), 'or')}"
            return replace(made, phrase=made.phrase + lack, name=made.name + lack)
        return made

    def why_not(self, variant: Variant, held: SeatCards) -> str:
        if barring := self.bars(held.seat):
            return f"shows {shown(barring)}, and {any_of(self.not_showing)} showing bars a player from {self.name}"
        if spoilers := self.spoilers(held):
            return (
                f"holds {shown(spoilers)}, and this share is only for hands without {any_of(self.without)}, "
                "played or not"
            )
        return self.lacks(variant, self.playing(variant, held))

    def why_better(self, variant: Variant, better: SeatCards, worse: SeatCards) -> Contrast:
        if self.trumped_by and self.trumps(better):
            cards = tuple(_of_ranks(better.cards, [self.trumped_by.rank]))
            return Contrast(f"{upper_first(self.trumped_by.words)}, up or down, beat any hand.", cards)
        if self.favoured(better) and not self.favoured(worse):
            text = f"A hand that holds {any_of(self.favours)}, played or not, beats any hand without one."
            return Contrast(text, tuple(_of_ranks(better.cards, self.favours)))
        text, cards = self.contrast(*(self.name_hand(variant, self.playing(variant, held)) for held in (better, worse)))
        return Contrast(sentences(text, self._down_limit), cards)

    def promise(self, variant: Variant, held: SeatCards) -> float:
        if not self.conditions:
            return self.outlook(variant, held)
        if self.bars(held.seat) or self.spoilers(held):
            return -2
        if self.trumps(held):
            return 3
        outlook = self.outlook(variant, self.part(held) if held.seat.pile else held)
        if self.favours:
            outlook += 0.4 if self.favoured(held) else -0.1 * len(held.seat.cards)
        return outlook if self.place == 1 else 0.6 - abs(outlook - 0.3)

    def _placed_prize(self, variant: Variant) -> str:
        place = f"{ORDINALS[self.place - 1]}-" if self.place > 1 else ""
        return place + self.prize(variant) + (f" without {any_of(self.without)}" if self.without else "")

    def brief(self, variant: Variant, overruled: bool = True) -> str:
        """What wins it. `overruled` takes in the cards that beat a better hand."""
        prize = self._placed_prize(variant)
        if self.favours and overruled:
            prize += f" that holds {any_of(self.favours)}"
        return f"{self.trumped_by.words}, or else the {prize}" if self.trumped_by and overruled else prize

    def heading(self) -> str:
        return upper_first(self.pile_words) if self.pile else self.label

    @property
    def _down_limit(self) -> str:
        if self.most_down is None:
            return ""
        return f"At most {counted(self.most_down, 'down card')} may play." if self.most_down else "No down card plays."

    def short_text(self, variant: Variant) -> str:
        return sentences(
            f"{upper_first(any_of(self.not_showing))} showing cannot go {self.name}." if self.not_showing else "",
            f"A hand with {any_of(self.favours)} beats any without." if self.favours else "",
            f"{upper_first(self.trumped_by.words)} beat anything." if self.trumped_by else "",
            self._down_limit,
        )

    def describe(self, variant: Variant) -> str:
        part = {1: "the pot", 2: "half the pot"}.get(len(variant.shares), "an equal part of the pot")
        takes = "wins one contest" if variant.shares_needed else f"takes {part}"
        beaten = "Beating that hand gets you nothing." if self.place > 1 else ""
        said = [f"The {self._placed_prize(variant)} {takes}.", beaten, self.detail(variant), self._down_limit]
        if self.without and len(variant.shares) > 1:
            said.append("The same hand can win the rest of the pot too.")
        if self.not_showing:
            others = listed((other.aim for other in variant.shares if other is not self), "or")
            must = f": they must declare {others}, never {self.name} or both" if variant.declares else ""
            prize = self.prize_name(variant)
            said.append(f"A player with {any_of(self.not_showing)} showing at the end cannot win {prize}{must}.")
        if self.favours:
            said.append(
                f"But a hand that holds {any_of(self.favours)}, played or not, beats any hand without one. If nobody "
                "holds one, the hands rank as usual."
            )
        if self.trumped_by:
            said.append(f"But {self.trumped_by.words}, {variant.up_or_down}, beat any hand at all.")
        return sentences(*said)

    def rulings(self, variant: Variant) -> Iterable[str]:
        if self.place > 1:
            yield "Tied hands fill one place between them. If every hand ties, they split."
        if self.place > 1 and variant.declares:
            yield (
                "Each half is ranked among those who declared for it, and a lone declarer wins it. To win both ways, "
                f"you must come {ORDINALS[self.place - 1]}, or be alone, in each half."
            )
        if self.without:
            yield f"{upper_first(any_of(self.without))} anywhere in the hand spoils it, not just in the best five."
        if self.trumped_by:
            yield (
                f"Only real {self.trumped_by.rank.plural} count, not wilds standing for them. More than "
                f"{number(self.trumped_by.count)} are no better, and players who each hold enough split."
            )

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        notable = []
        if self.may_go_unwon(variant) and not (self.as_low() or self.bar or variant.shares_needed):
            label = f"Someone wins {self.prize_name(variant)}"
            notable.append(self.at_the_end("won", label, lambda showdown: showdown.winners[self.name]))
        if self.trumped_by:
            notable.append(self.in_any_hand("trumped", f"{upper_first(self.trumped_by.words)} win", self.trumps))
        if self.not_showing:
            label = f"{upper_first(any_of(self.not_showing))} showing bars someone from {self.name}"
            notable.append(self.in_any_hand("barred", label, lambda held: self.bars(held.seat)))
        if self.most_down is not None:
            notable.append(self.at_the_end("limited", "The limit on down cards changes the winner", self.looks_better))
        if self.favours:
            label = f"A better hand loses for want of {any_of(self.favours)}"
            notable.append(self.at_the_end("favoured", label, self.looks_better))
        return notable

    def in_any_hand(self, name: str, label: str, holds: Callable[[SeatCards], object]) -> NotableEvent:
        return self.at_the_end(name, label, lambda showdown: any(map(holds, showdown.holdings.values())))

    def looks_better(self, showdown: Showdown) -> list[int]:
        """The seats that would beat the winner, but for the share's conditions."""
        ranks = {seat: self.rank(showdown.variant, self.part(held)) for seat, held in showdown.holdings.items()}
        winning = [rank for seat in showdown.winners[self.name] if (rank := ranks[seat]) is not None]
        return [seat for seat, rank in ranks.items() if winning and rank is not None and rank > max(winning)]

    def faults(self, variant: Variant) -> list[str]:
        if self.name in (BOTH, "nobody", "shown", "csrfmiddlewaretoken"):
            return [f"a share cannot be named {self.name}."]
        if self.pile and not variant.small_pile:
            return [KeyFault("pile", "it needs a street on which the players arrange their piles.")]
        if self.most_down is not None and not self.counts_cards:
            return ["most_down does not apply to a share that goes to one card."]
        return []


def _of_ranks(cards: Sequence[Card], ranks: Sequence[Rank]) -> list[Card]:
    return [card for card in cards if card.rank in ranks and card not in JOKERS]
