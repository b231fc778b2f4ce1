"""Which door cards were folded? The table is shown, some players fold, and only then is the question asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulebook.engine.cards.card import DECK, Card, Suit, card_of, shown
from rulebook.engine.explain import Reason
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, number, upper_first

from ..question import Answer, Explanation, Part, Question, choice_part, chosen_in
from ..toolkit.question_builder import QuestionBuilder, Stock, Test, has_high, has_low, require, seat_with, skill
from ..toolkit.two_hand_duels import LOW_CARD

FOLDERS = {1: 3, 2: 4, 3: 6}
STAYERS = 2
OPTIONS = 4
MOST_CUES = 12

# From the option chosen, and each folded door card with its seat, to what the verdict says first
Lead = Callable[[int, dict[Card, int]], Reason]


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


def _ask(
    builder: QuestionBuilder, stock: Stock, folded: Sequence[Card], yours: Test, prompt: str, part: Part, lead: Lead
) -> Question:
    """Two seats stay in, and the reader has one of them. The explanation's table is the one that is shown first."""
    variant, stage = builder.variant, builder.variant.shape.bets[0]
    you, rival, *out = builder.shuffled(range(len(folded) + STAYERS))
    hands = {you: stock.unpaired(len(stage.faces), yours), rival: stock.several(len(stage.faces))}
    doors = dict(sorted(zip(folded, out, strict=True), key=lambda each: each[1]))
    hands |= {seat: [door if up else stock.take() for up in stage.faces] for door, seat in doors.items()}
    table = Table([seat_with(hand, stage.faces) for _, hand in sorted(hands.items())], street=stage.street)
    before = replace(view_of(variant, table, holes=[you], tell_wilds=False), faces_matter=False)
    left = tuple(replace(seat, live=False, cards=()) if seat.index in out else seat for seat in before.seats)
    comes_back = "" if variant.burns else ", unless the deck runs out"
    gone = Reason(f"The door cards folded were {shown(doors)}. Nobody can catch them now{comes_back}.", "running-out")

    def explain(answer: Answer) -> Explanation:
        return Explanation([gone], lifted=frozenset(doors), view=before, point=lead(chosen_in(answer, "dead"), doors))

    return Question(prompt, replace(before, seats=left), (part,), explain, focus=you)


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

    def lead(chosen: int, doors: dict[Card, int]) -> Reason:
        live = "" if options[chosen] is right else f"{options[chosen]} never showed, so it is still live. "
        return Reason(f"{live}{SEAT_NAMES[doors[right]]} folded {right}.", cards=(right,))

    part = choice_part("dead", [upper_first(card.spoken) for card in options], upper_first(right.spoken))
    return _ask(builder, stock, [right, *others], lambda card: True, "Which did you see folded?", part, lead)


def _count(builder: QuestionBuilder, noun: str, plural: str, counts: Test) -> Question:
    """Until the last level, the reader's own cards say what to watch for."""
    stock, count = Stock(builder, _doors(builder.variant)), builder.pick(range(OPTIONS))
    require(count <= _folders(builder))
    folded = stock.several(count, counts) + stock.several(_folders(builder) - count, lambda card: not counts(card))
    yours: Test = counts if builder.level < max(FOLDERS) else lambda card: True

    def lead(chosen: int, doors: dict[Card, int]) -> Reason:
        if not count:
            return Reason(f"Not one {noun} was folded: the cards were {shown(doors)}.")
        cards = tuple(filter(counts, doors))
        were = f"{number(count)} {f'{noun} was' if count == 1 else f'{plural} were'} folded: {shown(cards)}."
        missed = f"You missed {number(count - chosen)}. " if chosen < count else ""
        return Reason(f"Only {were}" if chosen > count else missed + upper_first(were), cards=cards)

    labels = ["None", *(upper_first(number(each)) for each in range(1, OPTIONS))]
    part = choice_part("dead", labels, labels[count])
    return _ask(builder, stock, folded, yours, f"How many {plural} did you see folded?", part, lead)


@skill("dead-suit", "Counting a suit’s dead cards", "dead", _has_doors, has_high)
def how_many_of_a_suit(builder: QuestionBuilder) -> Question:
    suit = builder.pick(list(Suit))
    return _count(builder, suit.word, suit.plural, lambda card: card.suit is suit)


@skill("dead-lows", "Counting dead low cards", "dead", _has_doors, has_low)
def how_many_low_cards(builder: QuestionBuilder) -> Question:
    scale = builder.variant.low_scale
    span = f"from {'ace' if scale.ace_low else 'two'} to {number(LOW_CARD)}"
    return _count(builder, f"card {span}", f"cards {span}", lambda card: scale.weigh(card.rank) <= LOW_CARD)
