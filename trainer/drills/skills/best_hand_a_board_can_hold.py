"""What is the best hand that a board can hold, with the right two hole cards?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rulebook.engine.cards.card import DECK, Card, Suit, shown
from rulebook.engine.explain import Reason
from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.hand_shape import Stage
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.engine.words import SEAT_NAMES, listed, upper_first

from ..question import Answer, Explanation, Question, choice_part, chosen_in
from ..toolkit.question_builder import QuestionBuilder, Stock, has_high, has_low, low_of, require, skill
from ..toolkit.two_hand_duels import decided_by_the_deck
from .who_has_the_low import low_named

HOLES, SHOWING, OPTIONS = 2, 4, 4
NO_LOW = 99  # in place of a grade
HIGHS = range(Category.THREE_OF_A_KIND, Category.STRAIGHT_FLUSH + 1)
LOWS = range(5, 11)  # by the top card
_NEEDS: dict[int, str] = {
    Category.STRAIGHT: "three up cards within a run of five",
    Category.FLUSH: "three up cards of one suit",
    Category.STRAIGHT_FLUSH: "three up cards of one suit within a run of five",
}


def _stage(variant: Variant) -> Stage | None:
    return next((stage for stage in variant.shape.bets if (stage.down, stage.up) == (HOLES, SHOWING)), None)


def _plain_low(variant: Variant) -> bool:
    return not variant.low_scale.strict


def _has_boards(variant: Variant) -> bool:
    """Two wilds in the hole would make every answer much the same, and a game with two lows has no one best low."""
    one_of_each = len({share.ranks_high for share in variant.shares}) == len(variant.shares)
    ordinary = variant.high.ordinary and not variant.has_wilds
    return decided_by_the_deck(variant) and ordinary and one_of_each and _stage(variant) is not None


@dataclass(frozen=True)
class _Board:
    variant: Variant
    share: Share
    up: Sequence[Card]

    def best_holes(self, among: Sequence[Card]) -> tuple[Card, ...]:
        """Only one card of each rank is tried for a low, in which suits play no part."""
        cards = among if self.share.ranks_high else list({card.rank: card for card in among}.values())
        variant, rank, up, seat = self.variant, self.share.rank, list(self.up), Seat()
        return max(
            combinations(cards, HOLES),
            key=lambda holes: rank(variant, SeatCards([*up, *holes], [], seat)) or -(1 << 30),
        )

    def made(self, holes: Sequence[Card]) -> MadeHand | None:
        held = SeatCards([*self.up, *holes], [], Seat())
        return None if self.share.rank(self.variant, held) is None else self.share.read(self.variant, held)

    def grade(self, holes: Sequence[Card]) -> int:
        made = self.made(holes)
        return (made and self.share.grade(made)) or NO_LOW

    def named(self, grade: int) -> str:
        return "no low" if grade == NO_LOW else self.share.grade_name(grade)


def _seat(stage: Stage, up: list[Card]) -> Seat:
    """Any hole cards will do, since nobody sees them."""
    faces = {True: iter(up), False: (card for card in DECK if card not in up)}
    return Seat(1, [next(faces[face]) for face in stage.faces], up)


def _ask(builder: QuestionBuilder, board: _Board, stock: Stock, planted: list[Card], grades: Sequence[int]) -> Question:
    """`planted` cards go on the other boards."""
    variant, share, stage = builder.variant, board.share, _stage(builder.variant)
    assert stage
    players = min(builder.level + 1, variant.players)
    seat = builder.pick(range(players))
    others = builder.shuffled(planted + stock.several(SHOWING * (players - 1) - len(planted)))
    live = sorted(stock.cards)
    holes = board.best_holes(live)
    right = board.grade(holes)
    require(right in grades)
    options = sorted([right, *builder.shuffled([grade for grade in grades if grade != right])[: OPTIONS - 1]])

    boards = [others[start : start + SHOWING] for start in range(0, len(others), SHOWING)]
    boards.insert(seat, builder.shuffled(board.up))
    view = view_of(variant, Table([_seat(stage, up) for up in boards], street=stage.street))

    def explain(answer: Answer) -> Explanation:
        given, made = options[chosen_in(answer, "best")], board.made(holes)
        if made:
            used = sorted((card for card in holes if card in made.cards), reverse=True)
            best = Reason(f"With {shown(used)} in the hole, it has {made.phrase}.", share.common_rule)
        else:
            best = Reason("No two hole cards give it five different ranks that are low enough.", share.common_rule)
        lifted = frozenset(made.cards if made else ()) & frozenset(board.up)
        if given == right or (given < right) == share.ranks_high:
            lead = best if given == right else best._replace(text=f"It can do better. {best.text}")
        else:
            lead = _out_of_reach(board, others, given)
        return Explanation([best], lifted=lifted, point=lead)

    way = low_named(variant) if share.as_low() else "high hand" if len(variant.shares) > 1 else "hand"
    return Question(
        prompt=f"What is the best {way} that {SEAT_NAMES[seat]} can hold now?",
        view=replace(view, seats=tuple(replace(each, dealer=False) for each in view.seats)),
        parts=(choice_part("best", [upper_first(board.named(g)) for g in options], upper_first(board.named(right))),),
        explain=explain,
        focus=seat,
    )


def _out_of_reach(board: _Board, others: Sequence[Card], grade: int) -> Reason:
    """Why a board cannot hold so good a hand: its cards are dead, or the up cards are not enough."""
    share, deck = board.share, [card for card in DECK if card not in board.up]
    best = board.grade(board.best_holes(deck))
    within_reach = grade <= best if share.ranks_high else grade >= best  # if not, no pair need be named
    blocked = (holes for holes in combinations(deck, HOLES) if within_reach and not set(holes).isdisjoint(others))
    if dead := {card for holes in blocked if board.grade(holes) == grade for card in holes if card in others}:
        cards = tuple(sorted(dead, reverse=True))
        text = f"{upper_first(board.named(grade))} needs a card that shows elsewhere: {listed(cards, 'or')}."
        return Reason(text, share.common_rule, cards)
    needs = _NEEDS.get(grade, "a pair showing") if share.ranks_high else "three different ranks that low showing"
    return Reason(f"{upper_first(board.named(grade))} needs {needs}.", share.common_rule)


def _spread(builder: QuestionBuilder, count: int) -> list[int]:
    """Different ranks, no three of which lie within a run of five."""
    while True:
        ranks = sorted(builder.rng.sample(range(2, 15), count))
        places = [1, *ranks] if ranks[-1] == 14 else ranks
        if all(top - bottom > 4 for bottom, top in zip(places, places[2:], strict=False)):
            return ranks


def _cards(stock: Stock, ranks: Sequence[int], suits: Sequence[Suit]) -> list[Card]:
    wanted = set(zip(ranks, suits, strict=True))
    return stock.several(len(wanted), lambda card: (card.rank, card.suit) in wanted)


@skill("best-high", "The best high that a board can hold", "board", _has_boards, has_high)
def best_high(builder: QuestionBuilder) -> Question:
    """Each kind of hand is as often the answer. The higher levels kill the card that a better one needs."""
    variant, stock, aim = builder.variant, Stock(builder), Category(builder.pick(HIGHS))
    rainbow, bottom = builder.shuffled(list(Suit)), builder.pick(range(2, 11))
    suited = [rainbow[0]] * 3 + [rainbow[1]]
    run = builder.shuffled(range(bottom, bottom + 5))
    close = [*run[:3], builder.pick([rank for rank in range(2, 15) if rank not in run])]
    planted: list[Card] = []
    if aim in (Category.FULL_HOUSE, Category.FOUR_OF_A_KIND):
        ranks = builder.rng.sample(range(2, 15), 3)
        up = _cards(stock, [*ranks, ranks[0]], rainbow)
        planted = stock.several(aim is Category.FULL_HOUSE, lambda card: card.rank == ranks[0])
    elif aim is Category.FLUSH and builder.chance((builder.level - 1) * 0.35):
        up = _cards(stock, [bottom, bottom + builder.pick((1, 2, 3)), bottom + 4, close[3]], suited)
        planted = [stock.take(lambda card: card.suit is suited[0] and card.rank in run)]
    else:
        ranks = close if aim in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) else builder.shuffled(_spread(builder, 4))
        up = _cards(stock, ranks, suited if aim.suited else rainbow)
    assert variant.high_share
    return _ask(builder, _Board(variant, variant.high_share, up), stock, planted, HIGHS)


@skill("best-low-board", "The best low that a board can hold", "board", _has_boards, has_low, _plain_low)
def best_low(builder: QuestionBuilder) -> Question:
    """The third-lowest rank showing is the answer. After the first level, a pair may make it look lower."""
    variant, stock, share = builder.variant, Stock(builder), low_of(builder.variant)
    grades = [*range(LOWS.start, share.qualifier + 1), NO_LOW] if share.qualifier else list(LOWS)
    aim = builder.pick(grades)
    top = builder.pick(range((share.qualifier or 0) + 1, 13)) if aim == NO_LOW else aim
    up = [stock.take(lambda card: card.low == top), *stock.unpaired(2, lambda card: card.low < top)]
    paired = builder.pick(up).rank if builder.chance((builder.level - 1) * 0.35) else None
    up.append(stock.take(lambda card: card.rank is paired if paired else card.low > top))
    return _ask(builder, _Board(variant, share, up), stock, [], grades)
