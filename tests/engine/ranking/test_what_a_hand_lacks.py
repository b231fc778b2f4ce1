import pytest

from rulebook.engine import parse_cards
from rulebook.engine.ranking.scores import Category, FourCard
from rulebook.engine.ranking.what_a_hand_lacks import lacking


@pytest.mark.parametrize(
    ("kind", "cards", "wilds", "bugs", "lack"),
    [
        (Category.PAIR, "As Kd 9c 7h 2s", 0, 0, "No two cards here match."),
        (Category.TWO_PAIR, "Ks Kd 9c 7h 2s", 0, 0, "Apart from two kings, no two cards here match."),
        (Category.TWO_PAIR, "Ks 9c 7h 2s", 1, 0, "Apart from a king and one wild, no two cards here match."),
        (Category.THREE_OF_A_KIND, "Ks Kd 9c 9h 2s", 0, 0, "The most here is two kings."),
        (Category.THREE_OF_A_KIND, "Ks Kd 9c 7h", 1, 1, "The most here is two kings."),
        (Category.FULL_HOUSE, "Ks Kd 9c 9h 2s 2d", 0, 0, "The most here is two kings."),
        (Category.FULL_HOUSE, "4s 4d 9c 7h", 1, 0, "Apart from two fours and one wild, no two cards here match."),
        (Category.FIVE_OF_A_KIND, "4s 4d 9c", 2, 0, "The most here is two fours and two wilds."),
        (Category.STRAIGHT, "As 2d 3c 5h Ks", 0, 0, "The nearest, A-2-3-4-5, lacks a four."),
        (FourCard.STRAIGHT, "6s 7d 9c Kh Ks", 0, 0, "The nearest, 6-7-8-9, lacks an eight."),
        (Category.FLUSH, "Ah 9h 3h 5c", 1, 0, "The most here is three hearts and one wild."),
        (Category.STRAIGHT_FLUSH, "5h 6h 7c 9h", 1, 0, "lacks 7♥ and 8♥, with only one wild to fill in."),
    ],
)
def test_it_says_what_a_kind_of_hand_needs_and_how_near_the_cards_come(kind, cards, wilds, bugs, lack):
    told = lacking(kind, parse_cards(cards), wilds, bugs)
    assert told.lower().startswith(f"{kind.phrase} needs ")
    assert told.endswith(lack)
