"""Traps in reading high hands."""

from rulebook.engine import high_score
from rulebook.engine.cards.card import Suit
from rulebook.engine.ranking.scores import Category, category_of
from rulebook.engine.rules.variant import Variant

from ..question import Question
from ..toolkit.question_builder import require
from .stacking_the_deck import Cards, Stacker, plain_high, quiet, trap


def natural_high(variant: Variant) -> bool:
    return quiet(variant) and not variant.declares and plain_high(variant) and not variant.shares[0].trumped_by


def _with_boards(variant: Variant) -> bool:
    return natural_high(variant) and sum(variant.faces) >= 3


def made(stacker: Stacker, kind: Category, cards: Cards) -> Cards:
    """A full hand of the kind meant. From two pair up, its best five are among these cards."""
    require(category_of(high_score(cards)) is kind)
    return stacker.filled(cards, same_five=kind >= Category.TWO_PAIR)


def run(top: int) -> range:
    return range(top, top - 5, -1)


def straight(stacker: Stacker, top: int, *others: int) -> Cards:
    return made(stacker, Category.STRAIGHT, stacker.take(*run(top), *others))


def trips(stacker: Stacker, among: range = range(6, 14)) -> Cards:
    return made(stacker, Category.THREE_OF_A_KIND, stacker.take(*stacker.ranks(1, among) * 3))


def for_high(stacker: Stacker, first: Cards, second: Cards, lesson: str, *best: int) -> Question:
    return stacker.showdown([first, second], stacker.variant.shares[:1], lesson, best=best)


def _same_pair(stacker: Stacker, level: bool) -> tuple[Cards, Cards]:
    """Two hands with one pair and two kickers in common, and either the same third kicker or the next one down."""
    pair = stacker.ranks(1, range(10, 15))[0]
    first, second, third, lower, sixth, *lowest = stacker.ranks(7, set(range(2, 15)) - {pair})
    ours = stacker.take(pair, pair, first, second, third, *lowest)
    theirs = stacker.take(pair, pair, first, second, third if level else lower, sixth, lowest[0])
    return made(stacker, Category.PAIR, ours), made(stacker, Category.PAIR, theirs)


@trap("last-kicker", "The last kicker", "winners", natural_high)
def last_kicker(stacker: Stacker) -> Question:
    lesson = stacker.either(
        "{0} and {1} have the same pair and the same first two kickers. Keep comparing to the fifth card.",
        "{0} and {1} have the same pair and the same three kickers. Compare to the fifth card, and stop there.",
    )
    return for_high(stacker, *_same_pair(stacker, level=stacker.near_miss), lesson, *stacker.either([0], [0, 1]))


@trap("sixth-card", "The sixth card never plays", "winners pot", natural_high)
def sixth_card(stacker: Stacker) -> Question:
    stacker.near_miss &= stacker.builder.drill != "pot"
    lesson = stacker.either(
        "{1} has a better sixth card than {0}, but a hand is five cards. Only those five can break a tie.",
        "{0} and {1} look level, but {0}’s fifth card is higher. A sixth card never plays.",
    )
    return for_high(stacker, *_same_pair(stacker, level=not stacker.near_miss), lesson, *stacker.either([0, 1], [0]))


@trap("three-pairs", "Three pairs", "winners", natural_high)
def three_pairs(stacker: Stacker) -> Question:
    top, second, upper, lower, odd = stacker.ranks(5, range(3, 15))
    third, kicker = (upper, lower) if stacker.near_miss else (lower, upper)
    ours = made(stacker, Category.TWO_PAIR, stacker.take(top, top, second, second, third, third, odd))
    theirs = made(stacker, Category.TWO_PAIR, stacker.take(top, top, second, second, kicker))
    lesson = "{0} has three pairs, but only two play. The fifth card is the highest one left, paired or not."
    return for_high(stacker, ours, theirs, lesson)


@trap("two-trips", "Two sets of three", "winners", natural_high)
def two_trips(stacker: Stacker) -> Question:
    above, top, second, below = stacker.ranks(4)
    ours = stacker.take(top, top, top, second, second, second)
    if stacker.near_miss:
        theirs = made(stacker, Category.FULL_HOUSE, stacker.take(above, above, above, below, below))
    else:
        theirs = made(stacker, Category.FLUSH, stacker.take(*stacker.ranks(5), suit=stacker.suits()[0]))
    lesson = (
        "{0} has three of a kind twice. That is a full house, no more and no less: the higher three, "
        "and two of the others."
    )
    return for_high(stacker, made(stacker, Category.FULL_HOUSE, ours), theirs, lesson)


@trap("wheel", "The wheel", "winners", natural_high)
def wheel(stacker: Stacker) -> Question:
    ours = straight(stacker, 5)
    theirs = trips(stacker) if stacker.near_miss else straight(stacker, stacker.builder.pick((6, 7, 8)))
    lesson = "{0} has A-2-3-4-5. It is a real straight, but the ace plays low, so it is the lowest one."
    return for_high(stacker, ours, theirs, lesson)


@trap("wraparound", "Straights do not wrap", "winners", natural_high)
def wraparound(stacker: Stacker) -> Question:
    if stacker.near_miss:
        real = stacker.builder.pick([(10, 11, 12, 13, 14, 2), (13, 14, 2, 3, 4, 5)])
        ours = made(stacker, Category.STRAIGHT, stacker.take(*real))
    else:
        corner = stacker.builder.pick([(11, 12, 13, 14, 2), (12, 13, 14, 2, 3), (13, 14, 2, 3, 4)])
        ours = made(stacker, Category.HIGH_CARD, stacker.take(*corner))
    lesson = stacker.either(
        "{0}’s cards run through king, ace and two. A straight can start or end with the ace, "
        "but cannot turn the corner.",
        "{0}’s cards run through king, ace and two, and five of them make a real straight, with the ace at one end.",
    )
    return for_high(stacker, ours, trips(stacker), lesson, stacker.either(1, 0))


def _against_trips_showing(stacker: Stacker, ours: Cards, lesson: str) -> Question:
    showing = stacker.take(*stacker.ranks(1, range(6, 14)) * 3)
    theirs = stacker.placed(made(stacker, Category.THREE_OF_A_KIND, showing), up=showing)
    return for_high(stacker, ours, theirs, lesson, stacker.either(0, 1))


@trap("hidden-straight", "A hidden straight", "winners", _with_boards)
def hidden_straight(stacker: Stacker) -> Question:
    ranks = list(run(stacker.builder.pick(range(6, 14))))
    if stacker.near_miss:
        ranks[0] += 1
    cards = stacker.take(*ranks)
    pair = [cards[2], *stacker.take(ranks[2])]
    hand = made(stacker, Category.PAIR if stacker.near_miss else Category.STRAIGHT, cards + pair[1:])
    lesson = stacker.either(
        "{0}’s pair catches the eye. Put all seven cards in order, and five ranks run without a gap.",
        "{0} is close to a straight. Put all seven cards in order, and there is a gap, so it is only a pair.",
    )
    return _against_trips_showing(stacker, stacker.placed(hand, down=[cards[1], cards[3]], up=pair), lesson)


@trap("hidden-flush", "A hidden flush", "winners", _with_boards)
def hidden_flush(stacker: Stacker) -> Question:
    suit, ranks = stacker.suits()[0], stacker.builder.shuffled(stacker.ranks(5))
    cards = stacker.take(*ranks[:4], suit=suit)
    cards += stacker.take(ranks[4], suit=Suit(3 - suit) if stacker.near_miss else suit)  # the suit of the same colour
    hand = made(stacker, Category.HIGH_CARD if stacker.near_miss else Category.FLUSH, cards)
    require(stacker.near_miss or sum(card.suit is suit for card in hand) == 5)
    lesson = f"Count {{0}}’s {suit.plural}, in the hole as well as on the board. " + stacker.either(
        "There are five, which make a flush.", "There are only four, which make nothing."
    )
    return _against_trips_showing(
        stacker, stacker.placed(hand, down=cards[: stacker.variant.faces.count(False)]), lesson
    )


@trap("full-houses", "Full house against full house", "winners", natural_high)
def full_houses(stacker: Stacker) -> Question:
    big_pair, upper, lower, small_pair = stacker.ranks(4)
    ours, theirs = (upper, lower) if stacker.near_miss else (lower, upper)
    first = made(stacker, Category.FULL_HOUSE, stacker.take(ours, ours, ours, big_pair, big_pair))
    second = made(stacker, Category.FULL_HOUSE, stacker.take(theirs, theirs, theirs, small_pair, small_pair))
    lesson = stacker.either(
        "{0} has the bigger pair, but full houses are compared by their three matching cards.",
        "{0} has the bigger pair, but it is the higher three matching cards that make it the better full house.",
    )
    return for_high(stacker, first, second, lesson, stacker.either(1, 0))


@trap("flush-suits", "Suits never rank a flush", "winners", natural_high)
def flush_suits(stacker: Stacker) -> Question:
    higher_suit, lower_suit = sorted(stacker.suits()[:2], reverse=True)
    *common, upper, lower, last = stacker.ranks(6)
    ours, theirs = (upper, lower) if stacker.near_miss else (lower, upper)
    first = made(stacker, Category.FLUSH, stacker.take(*common, ours, last, suit=higher_suit))
    second = made(stacker, Category.FLUSH, stacker.take(*common, theirs, last, suit=lower_suit))
    return for_high(
        stacker, first, second, "{0}’s suit counts for nothing. Flushes are compared card by card, from the top."
    )
