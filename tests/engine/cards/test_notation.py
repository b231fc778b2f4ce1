import pytest

from rulebook.engine import parse_cards
from rulebook.engine.cards.notation import parse_ranks
from rulebook.engine.errors import InputError
from tests.stacking import codes


@pytest.mark.parametrize(
    "typed",
    [
        "As Th 2d Kc", "as 10H 2D kC", "AsTh2dKc", "As10h2dKc", "[As, Th], (2d; Kc)", "A♠ 10♥ 2♦ K♣", "A♤ T♡ 2♢ K♧",
        "A♠️10❤️2♦️K♣️", "♠A ♥10 ♦2 ♣K", "🂡 🂺 🃂 🃞", "Ａｓ　１０ｈ　２ｄ　Ｋｃ",
        "\u200eAs\u00a0Th\t2d\nKc.", "A s, 10 h, 2 d, K c",
        "ace of spades, ten of hearts, deuce of diamonds and king of clubs", "As-Th-2d-Kc", "['As', 'Th', '2d', 'Kc']",
    ],
)  # fmt: skip
def test_cards_are_read_as_people_type_them(typed):
    assert codes(parse_cards(typed)) == "As Th 2d Kc"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("As Kx", "“Kx” is not a card"),
        ("As 1h", "“1h” is not a card"),
        ("As K", "“K” is not a card"),
        ("11h", "“11h” is not a card"),
        ("Aс", "cyrillic small letter es"),
        ("As 7h 7♥", "seven of hearts (7h) is given twice"),
        ("As" * 300, "the limit is 400 characters"),
    ],
)
def test_what_cannot_be_read_is_named(typed, named):
    with pytest.raises(InputError) as error:
        parse_cards(typed)
    assert named in str(error.value)


@pytest.mark.parametrize(
    "typed", ["10 2 4", "T,2,4", "t24", "tens, deuces and fours", "10s 2s 4's", "10-2-4", "10 2 4 2"]
)
def test_ranks_are_read_as_people_type_them(typed):
    assert parse_ranks(typed) == (10, 2, 4)
