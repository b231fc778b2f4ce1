"""Builds hands to order, seats them among others, and has the engine play them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from rulebook.engine import high_score
from rulebook.engine.cards.card import DECK, Card, Rank, Suit, of_ranks
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.players.scripted_player import Script
from rulebook.engine.ranking.scores import category_of
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.player_observation import Player
from rulebook.engine.running.runner import checking, run
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.table import Seat
from rulebook.engine.words import SEAT_NAMES

from .. import work_limit
from ..question import Question
from ..skills.hand_out_the_chips import ask_chips, with_pot
from ..skills.who_has_the_low import ask_low
from ..skills.who_wins import ask_winners, showdown_table
from ..toolkit.question_builder import SHOWDOWN, Deal, Fits, QuestionBuilder, cards_only, require, seat_with, skill

HANDS_A_TRY = 24
NEAR_MISS_TRIES = 0.4  # less than half, since a near miss is the easier to find

Cards = list[Card]
Registering = Callable[[Callable[["Stacker"], Question]], Deal]
_T = TypeVar("_T")


def stackable(variant: Variant) -> bool:
    """Whether each seat simply ends up with the seven cards stacked for it, which rank in the usual way."""
    seven = len(variant.faces) == 7 and variant.faces.count(False) >= 2
    return seven and variant.high.ordinary and variant.promises(Trait.AS_STACKED)


def quiet(variant: Variant) -> bool:
    """Whether, as well as that, every card is natural and sets nothing off."""
    return stackable(variant) and not variant.wilds and not variant.has_events


def steady_wilds(variant: Variant) -> bool:
    """Whether the same whole ranks are wild for everyone throughout, if any are."""
    by_rank = variant.fixed_wilds == of_ranks(variant.fixed_wild_ranks)
    return by_rank and not any(wild.moves or wild.personal for wild in variant.wilds)


def plain_high(variant: Variant) -> bool:
    """Whether its first share simply goes to the best high hand."""
    share = variant.shares[0]
    conditional = share.place > 1 or share.pile or share.without or share.not_showing or share.favours
    return share.ranks_high and not (conditional or share.bar)


def trap(name: str, title: str, drills: str, *fits: Fits, near_misses: float = 0.5, **options: Any) -> Registering:
    """`near_misses` is their share of the tries. It is 0 where no version of the deal makes the lure right."""
    register = skill(name, title, drills, *fits, trap=True, levels=(2, 3), **options)
    return lambda build: register(lambda builder: build(Stacker(builder, near_misses)))


def own_trap(name: str, title: str, drill: str, fits: Fits, near_misses: float = NEAR_MISS_TRIES) -> Registering:
    """A trap for one mechanic, in any game that has it. It is dealt only by name, so it changes no seed's hands."""
    return trap(name, title, drill, lambda variant: variant.shape_known, fits, near_misses=near_misses, by_name=True)


class Stacker:
    def __init__(self, builder: QuestionBuilder, near_misses: float) -> None:
        self.builder, self.variant, variant = builder, builder.variant, builder.variant
        self.near_miss = near_misses > 0 and builder.chance(near_misses)
        self.eventful = {card for trigger in variant.triggers for card in trigger.trigger_cards}
        trigger_cards = {card for listener in variant.listeners for card in listener.trigger_cards}
        deck = [card for card in builder.shuffled(DECK) if card not in trigger_cards]
        self.free = [card for card in deck if card not in variant.fixed_wilds]
        self.wilds = [card for card in deck if card in variant.fixed_wilds]
        self.seats: list[int] = []  # where each key hand sits, once it is seated

    def ranks(self, count: int, among: Iterable[int] = range(2, 15)) -> list[int]:
        """Different ranks, from the top down, that the deck has plenty of. A low ace is 1."""
        held = [card.rank for card in self.free]
        plenty = [rank for rank in among if held.count(Rank.of(rank)) >= 3]
        require(len(plenty) >= count)
        return sorted(self.builder.rng.sample(plenty, count), reverse=True)

    def suits(self) -> list[Suit]:
        return self.builder.shuffled(list(Suit))

    def take(self, *ranks: int, suit: Suit | None = None) -> Cards:
        cards = []
        for rank in map(Rank.of, ranks):
            fit = [c for c in self.free if c.rank is rank and suit in (None, c.suit)]
            cards.append(self.builder.pick(fit))
            self.free.remove(cards[-1])
        return cards

    def wild(self, count: int = 1, rank: Rank | None = None) -> Cards:
        """Wild cards: of one rank if it is named, and otherwise of any that does not trump a share."""
        trumps = [share.trumped_by.rank for share in self.variant.shares if share.trumped_by]
        cards = [card for card in self.wilds if (card.rank is rank if rank else card.rank not in trumps)][:count]
        require(len(cards) == count)
        self.wilds = [card for card in self.wilds if card not in cards]
        return cards

    def filled(self, core: Cards, share: Share | None = None, same_five: bool = True) -> Cards:
        """The cards, shuffled among blanks that leave a share's score alone, or else the high hand or just its kind."""

        def worth(cards: Cards) -> object:
            held = self.variant.cards_of(SHOWDOWN, Seat(cards=cards))
            if share:
                return share.rank(self.variant, held)
            score = high_score(held.naturals, len(held.wilds))
            return score if same_five and len(core) >= 5 else category_of(score)

        hand, wanted = list(core), worth(core)
        for card in self.builder.shuffled(self.free):
            if len(hand) < 7 and worth([*hand, card]) == wanted:
                hand.append(card)
                self.free.remove(card)
        require(len(hand) == 7)
        return self.builder.shuffled(hand)

    def placed(self, hand: Cards, down: Sequence[Card] = (), up: Sequence[Card] = ()) -> Cards:
        """The hand in an order that deals these cards down and those up."""
        faces, rest = self.variant.faces, [card for card in hand if card not in down and card not in up]
        require(len(down) <= faces.count(False) and len(up) <= faces.count(True))
        spare = faces.count(False) - len(down)
        piles = {
            False: self.builder.shuffled([*down, *rest[:spare]]),
            True: self.builder.shuffled([*up, *rest[spare:]]),
        }
        return [piles[face].pop() for face in faces]

    def score(self, share: Share, hand: Cards) -> int | None:
        return share.score(self.variant, self.variant.cards_of(SHOWDOWN, seat_with(hand, self.variant.faces)))

    def bystanders(
        self, keys: Sequence[Cards], shares: Sequence[Share], draw: Callable[[], Cards] | None = None
    ) -> list[Cards]:
        """Hands to fill the table that lose these shares to the key hands: narrowly, at the top level."""
        nothing = -(1 << 40)

        def scores(hand: Cards) -> list[int]:
            return [nothing if (score := self.score(share, hand)) is None else score for share in shares]

        def loses(hand: Cards) -> bool:
            return all(score < top or score == nothing for score, top in zip(scores(hand), best, strict=True))

        best = [max(column) for column in zip(*map(scores, keys), strict=True)]
        self.free += [card for card in self.wilds if not any(share.trumped_by for share in self.variant.shares)]
        hands: list[Cards] = []
        while len(keys) + len(hands) < min(self.builder.players, 7) and len(self.free) >= 7:
            tries = (draw() if draw else self.builder.rng.sample(self.free, 7) for _ in range(16))
            losers = (hand for hand in tries if len(hand) == 7 and loses(hand))
            found = list(islice(losers, 3 if self.builder.level == 3 else 1))
            if not found:
                break
            hands.append(max(found, key=scores))
            self.free = [card for card in self.free if card not in hands[-1]]
        return hands

    def seat(self, keys: Sequence[Cards], others: Sequence[Cards]) -> dict[int | None, Cards]:
        hands = [*keys, *others]
        seats = self.builder.shuffled(range(len(hands)))
        self.seats = seats[: len(keys)]
        return dict(zip(seats, hands, strict=True))

    def play(
        self, stacking: Mapping[int | None, Cards], player: Player | None = None, setup: Setup | None = None
    ) -> PlayedHand:
        players = sum(seat is not None for seat in stacking)
        require(players <= self.variant.players)
        seated = [player or Script()] * players
        return work_limit.counted(
            run(self.variant, seated, self.builder.seed, setup, stacking, None if player else checking)
        )

    def hands(self, at_least: int, at_most: int, player: Player | None = None) -> Iterator[PlayedHand]:
        """A few hands with nothing stacked, in which to look for a trap. Bots play them, unless one player is given."""
        players = min(max(self.builder.players, at_least), at_most, self.variant.players)
        for _ in range(HANDS_A_TRY):
            seed = self.builder.rng.getrandbits(32)
            seated = [player] * players if player else quick_bots(players, seed, folds=False)
            yield work_limit.counted(run(self.variant, seated, seed, cards_only(self.variant)))

    def either(self, sprung: _T, near_miss: _T) -> _T:
        return near_miss if self.near_miss else sprung

    def teach(self, question: Question, lesson: str) -> Question:
        """`lesson` names the key hands as {0}, {1} and so on."""
        return replace(
            question, lesson=lesson.format(*(SEAT_NAMES[seat] for seat in self.seats)), near_miss=self.near_miss
        )

    def showdown(
        self,
        keys: Sequence[Cards],
        shares: Sequence[Share],
        lesson: str,
        declare: Sequence[str] = (),
        draw: Callable[[], Cards] | None = None,
        best: Sequence[int] = (),
    ) -> Question:
        """Asks the drill's question of a table where the key hands decide `shares`.

        `best` names the key hands that the lesson takes to be best for the first share. Any other deal is rejected.
        """
        stacking = self.seat(keys, self.bystanders(keys, shares, draw))
        ways = {seat: [self.builder.pick(self.variant.shares).name] for seat in range(len(stacking))}
        ways |= {seat: [way] for seat, way in zip(self.seats, declare, strict=False)}
        table = showdown_table(self.play(stacking, Script(declare=ways), cards_only(self.variant)))
        if best:
            scores = settle(self.variant, table).scores[shares[0].name]
            tops = {seat for seat, score in scores.items() if score == max(scores.values())}
            require(tops == {self.seats[key] for key in best})
        if self.builder.drill == "pot":
            with_pot(self.builder, table, odd=self.builder.chance(0.7))
        ask = {"pot": ask_chips, "low": ask_low}.get(self.builder.drill, ask_winners)
        return self.teach(ask(self.variant, table), lesson)
