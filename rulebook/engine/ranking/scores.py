"""A score is one number: the kind of hand, then its five ranks in order of weight, four bits each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, IntEnum

CATEGORY_SHIFT = 20


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def phrase(self) -> str:
        """As it reads in a sentence: "a flush", "two pair"."""
        return f"a {self.words}" if self.takes_article else self.words

    @property
    def takes_article(self) -> bool:
        return self.suited or self in (Category.PAIR, Category.STRAIGHT, Category.FULL_HOUSE)

    @property
    def suited(self) -> bool:
        return self in (Category.FLUSH, Category.STRAIGHT_FLUSH)


class FourCard(float, Enum):
    """The two kinds of hand that some games rank between one pair and two pair. They compare with any Category."""

    STRAIGHT = 1.25
    FLUSH = 1.5

    @property
    def words(self) -> str:
        return f"four-card {self.name.lower()}"

    @property
    def phrase(self) -> str:
        return f"a {self.words}"

    @property
    def suited(self) -> bool:
        return self is FourCard.FLUSH


Kind = Category | FourCard

_CATEGORIES = tuple(Category)
_SETS = {
    (1, 1): Category.HIGH_CARD,
    (2, 1): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
    (5, 1): Category.FIVE_OF_A_KIND,
}


def pack(category: Category, ranks: Sequence[int]) -> int:
    """Missing ranks count as 0, so a missing kicker loses to any card."""
    score, five = int(category), ranks[:5]
    for rank in five:
        score = score << 4 | rank
    return score << 4 * (5 - len(five))


def pack_sets(ranks: Iterable[int]) -> int:
    """The score of up to five ranks, counting only pairs, trips and the like."""
    sets = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    first, second, *_ = [count for count, _ in sets] + [1, 1]
    return pack(_SETS[first, second], [rank for count, rank in sets for _ in range(count)])


def category_of(score: int) -> Category:
    return _CATEGORIES[score >> CATEGORY_SHIFT & 15]


def ranks_of(score: int) -> tuple[int, ...]:
    return tuple(rank for shift in (16, 12, 8, 4, 0) if (rank := score >> shift & 15))
