"""Which door cards were folded? The table is shown, some players fold, and only then is the question asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulebook.engine.cards.card import DECK, Card, Suit, card_of, shown
from rulebook.engine.explain import Reason
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view import TableView, view_of
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, number, upper_first

from ..question import Answer, Explanation, Part, Question, choice_part, chosen_in
from ..toolkit.question_builder import QuestionBuilder, Stock, Test, has_high, has_low, require, skill
from ..toolkit.two_hand_duels import LOW_CARD

FOLDERS = {1: 3, 2: 4, 3: 6}
STAYERS = 2
OPTIONS = 4
MOST_CUES = 12


def _doors(variant: Variant) -> list[Card]:
    """The cards that can be dealt face up and set nothing off."""
    return [card for card in DECK if not any(card in listener.trigger_cards for listener in variant.listeners)]


def _has_doors(variant: Variant) -> bool:
    """Whether a hand begins with one up card each, straight from the deck, at a table where several can fold."""
    if variant.no_peek or not variant.shape.bets or variant.players < FOLDERS[1] + STAYERS:
        return False
    first = variant.shape.bets[0]
    opening = variant.plan[: variant.shape.stages.index(first)]
    just_dealt = all(
        each.step.moves._replace(down=0, up=0) == Moves() and Trait.AS_STACKED in each.step.promises()
        for each in opening
    )
    undisturbed = not variant.supply_on(first.street) and len(DECK) - len(_doors(variant)) <= MOST_CUES
    return first.up == 1 and first.down <= 3 and just_dealt and undisturbed and variant.promises(Trait.UP_CARDS_STAY)


def _folders(builder: QuestionBuilder) -> int:
    return min(FOLDERS[builder.level], builder.variant.players - STAYERS)


class _Deal(NamedTuple):
    before: TableView
    after: TableView
    folded: dict[Card, int]  # each door card, with its seat, in the order of the seats
    you: int


def _deal(builder: QuestionBuilder, stock: Stock, folded: Sequence[Card], yours: Test = lambda card: True) -> _Deal:
    """Two seats stay in, and the reader has one of them."""
    variant, stage = builder.variant, builder.variant.shape.bets[0]
    you, rival, *out = builder.shuffled(range(len(folded) + STAYERS))
    hands = {you: stock.unpaired(len(stage.faces), yours), rival: stock.several(len(stage.faces))}
    doors = dict(sorted(zip(folded, out, strict=True), key=lambda each: each[1]))
    hands |= {seat: [door if up else stock.take() for up in stage.faces] for door, seat in doors.items()}
    seats = [Seat(1, hand, [hand[stage.faces.index(True)]]) for _, hand in sorted(hands.items())]
    before = view_of(variant, Table(seats, street=stage.street), holes=[you], tell_wilds=False)
    before = replace(before, faces_matter=False)
    left = tuple(replace(seat, live=False, cards=()) if seat.index in out else seat for seat in before.seats)
    return _Deal(before, replace(before, seats=left), doors, you)


def _question(
    builder: QuestionBuilder, deal: _Deal, prompt: str, part: Part, counts: Sequence[Card], lead: Callable[[int], str]
) -> Question:
    """The explanation's table is the one that is shown first."""
    comes_back = "" if builder.variant.burns else ", unless the deck runs out"
    all_folded = Reason(
        f"The door cards folded were {shown(deal.folded)}. Nobody can catch them now{comes_back}.", "running-out"
    )

    def explain(answer: Answer) -> Explanation:
        point = Reason(lead(chosen_in(answer, part.field)), cards=tuple(counts))
        return Explanation([all_folded], lifted=frozenset(deal.folded), view=deal.before, point=point)

    return Question(prompt, deal.after, (part,), explain, focus=deal.you)


@skill("dead-card", "Remembering a folded card", "dead", _has_doors)
def which_card(builder: QuestionBuilder) -> Question:
    """After the first level the choices are two ranks in two suits, so that either alone is not enough."""
    stock = Stock(builder, _doors(builder.variant))
    if builder.level == 1:
        options = stock.unpaired(OPTIONS, lambda card: True)
    else:
        ranks, suits = [card.rank for card in Stock(builder).unpaired(2, bool)], builder.shuffled(list(Suit))[:2]
        square = [card_of(rank, suit) for rank in ranks for suit in suits]
        options = stock.several(OPTIONS, square.__contains__)
    options.sort(reverse=True)
    right, ranks = builder.pick(options), [card.rank for card in options]
    others = stock.several(_folders(builder) - 1, lambda card: builder.level > 1 or card.rank not in ranks)
    deal = _deal(builder, stock, [right, *others])

    def lead(chosen: int) -> str:
        folded = f"{SEAT_NAMES[deal.folded[right]]} folded {right}."
        return folded if options[chosen] is right else f"{options[chosen]} never showed, so it is still live. {folded}"

    part = choice_part("dead", [upper_first(card.spoken) for card in options], upper_first(right.spoken))
    return _question(builder, deal, "Which did you see folded?", part, [right], lead)


def _count(builder: QuestionBuilder, noun: str, plural: str, counts: Test) -> Question:
    """Until the last level, the reader's own cards say what to watch for."""
    stock, count = Stock(builder, _doors(builder.variant)), builder.pick(range(OPTIONS))
    require(count <= _folders(builder))
    folded = stock.several(count, counts) + stock.several(_folders(builder) - count, lambda card: not counts(card))
    deal = _deal(builder, stock, folded, lambda card: builder.level == max(FOLDERS) or counts(card))
    cards = [card for card in deal.folded if counts(card)]

    def lead(chosen: int) -> str:
        if not count:
            return f"Not one {noun} was folded: the cards were {shown(deal.folded)}."
        were = f"{number(count)} {f'{noun} was' if count == 1 else f'{plural} were'} folded: {shown(cards)}."
        if chosen == count:
            return upper_first(were)
        return f"Only {were}" if chosen > count else f"You missed {number(count - chosen)}. {upper_first(were)}"

    labels = ["None", *(upper_first(number(each)) for each in range(1, OPTIONS))]
    part = choice_part("dead", labels, labels[count])
    return _question(builder, deal, f"How many {plural} did you see folded?", part, cards, lead)


@skill("dead-suit", "Counting a suit’s dead cards", "dead", _has_doors, has_high)
def how_many_of_a_suit(builder: QuestionBuilder) -> Question:
    suit = builder.pick(list(Suit))
    return _count(builder, suit.word, suit.plural, lambda card: card.suit is suit)


@skill("dead-lows", "Counting dead low cards", "dead", _has_doors, has_low)
def how_many_low_cards(builder: QuestionBuilder) -> Question:
    scale = builder.variant.low_scale
    span = f"from {'ace' if scale.ace_low else 'two'} to {number(LOW_CARD)}"
    return _count(builder, f"card {span}", f"cards {span}", lambda card: scale.weigh(card.rank) <= LOW_CARD)
