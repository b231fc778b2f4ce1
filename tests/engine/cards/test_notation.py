import pytest

from rulebook.engine import high_score, parse_cards
from rulebook.engine.cards.brackets_counts_and_unseen import parse_written
from rulebook.engine.cards.card import UNSUITED, Rank, card_of
from rulebook.engine.cards.parse_ranks_suits_jokers import parse_ranks
from rulebook.engine.cards.parse_wilds import parse_wilds
from rulebook.engine.errors import InputError
from tests.stacking import codes


@pytest.mark.parametrize(
    "typed",
    [
        "As Th 2d Kc", "as 10H 2D kC", "AsTh2dKc", "As10h2dKc", "[As, Th], (2d; Kc)", "A♠ 10♥ 2♦ K♣", "A♤ T♡ 2♢ K♧",
        "A♠️10❤️2♦️K♣️", "♠A ♥10 ♦2 ♣K", "🂡 🂺 🃂 🃞", "Ａｓ　１０ｈ　２ｄ　Ｋｃ",
        "\u200eAs\u00a0Th\t2d\nKc.", "A s, 10 h, 2 d, K c",
        "ace of spades, ten of hearts, deuce of diamonds and king of clubs", "As-Th-2d-Kc",
        "SA H10 D2 CK", "saHTd2cK", "As H10 2d CK", "acespades tenhearts 2 diamonds kings of clubs",
        "['As', 'Th', '2d', 'Kc']",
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
        ("aces", "“aces” is not a card"),
        ("As xx", "“xx” is not a card"),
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


def spelt(text):
    return " ".join(
        each.card.code if each.card else each.rank.letter if each.rank else "x" * each.blanks
        for each in parse_written(text)
    )


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A2345", "A 2 3 4 5"), ("8-6-4-3-A", "8 6 4 3 A"), ("10 9 10", "T 9 T"), ("109", "T 9"),
        ("ace deuce trey six seven", "A 2 3 6 7"), ("K H6", "K 6h"), ("As K", "As K"), ("Kx Qx", "K Q"),
        ("A2345xx", "A 2 3 4 5 xx"), ("????Ts", "xxxx Ts"), ("A234JK", "A 2 3 4 J K"), ("JK", "J K"),
        ("(A2) 345 jk", "A 2 3 4 5 J K"), ("As JK Kd", "As Jk Kd"), ("Jk A A", "Jk A A"), ("joker 9 9", "Jk 9 9"),
    ],
)  # fmt: skip
def test_a_seat_may_hold_ranks_alone_and_unseen_cards(typed, read):
    assert spelt(typed) == read


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("AKQJTs", "one suit for more than one rank"),
        ("A K Q s", "“s” can also mean suited"),
        ("AK952 suited", "Say which"),
        ("As K9h", "one suit for more than one rank"),
        ("K K 9 hearts", "a rank twice, so they cannot all be hearts"),
        ("QJ AK952 hearts", "not clear which ranks share the suit"),
        ("Q J, A K 9 5 2 hearts", "not clear which ranks share the suit"),
        ("(A K) 9 5 2 hearts", "not clear which ranks share the suit"),
        ("A K hearts 9 5", "not clear which ranks share the suit"),
        ("Dan Kd 7c", "name needs a colon"),
        ("3 kings", "“kings” is not a card"),
        ("(As Kd 7c", "not closed"),
        ("As Kd) 7c", "do not pair up"),
    ],
)
def test_what_could_mean_two_things_is_refused(typed, named):
    with pytest.raises(InputError, match=named):
        parse_written(typed)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *((typed, "Ah Kh Th 5h 2h") for typed in (
            "A K 10 5 2 hearts", "AKT52 of hearts", "AK1052 Hearts", "akt52h", "AKT52♥\ufe0f", "♥AKT52", "A K 10 5 2 ♥",
            "A-K-10-5-2 all hearts", "A, K, 10, 5 and 2 of hearts", "ace king ten five deuce, all in hearts",
            "hearts: A K 10 5 2", "AKT52 heart flush", "A  K\t10 5 2   hearts",
        )),
        ("3c 4d A K 9 of spades, Qh", "3c 4d As Ks 9s Qh"),
        ("ace and king of clubs", "Ac Kc"),
        ("A K hearts 9 5 spades", "Ah Kh 9s 5s"),
        ("hearts A K spades 9 5", "Ah Kh 9s 5s"),
        ("♠AKQ ♥95 ♦2", "As Ks Qs 9h 5h 2d"),
        ("(A K hearts) 9 5 2 spades", "(Ah Kh) 9s 5s 2s"),
        ("A K hearts / 9 5 clubs", "Ah Kh / 9c 5c"),
    ],
)  # fmt: skip
def test_a_suit_said_once_goes_to_every_rank_beside_it(typed, clean):
    assert parse_written(typed) == parse_written(clean)


@pytest.mark.parametrize("typed", ["A K 9 5 2h", "A K 9 5 2♥", "A K 9 5 H2", "♥2 A K 9 5"])
def test_a_suit_that_touches_one_rank_is_that_cards_alone(typed):
    assert [each.card.code for each in parse_written(typed) if each.card] == ["2h"]


@pytest.mark.parametrize(
    ("typed", "wild", "plurals"),
    [
        ("Jh Js", "Jh Js", ""), ("JsJh", "Jh Js", ""), ("J♠", "Js", ""), ("jack of spades", "Js", ""),
        ("Js", "Jc Jd Jh Js", "J"), ("3s 9s", "3c 3d 3h 3s 9c 9d 9h 9s", "39"), ("J♠ 2s", "2c 2d 2h 2s Js", "2"),
        ("2's Kh", "2c 2d 2h 2s Kh", ""), ("treys are wild", "3c 3d 3h 3s", ""), ("the joker", "Jk", ""),
        ("one-eyed jacks and the suicide king", "Jh Js Kh", ""), ("red 7s", "7d 7h", ""),
        ("JK", "Jc Jd Jh Js Kc Kd Kh Ks", ""),
    ],
)  # fmt: skip
def test_wilds_are_ranks_or_single_cards(typed, wild, plurals):
    read = parse_wilds(typed)
    assert (codes(sorted(read.cards)), "".join(rank.letter for rank in read.plurals)) == (wild, plurals)


def test_cards_without_suits_make_a_straight_but_never_a_flush():
    royal = [UNSUITED[card_of(rank, 3)] for rank in Rank if rank >= Rank.TEN]
    assert high_score(royal) == high_score(parse_cards("As Kd Qs Js Ts"))
    assert high_score(royal[:3], wilds=2) == high_score(parse_cards("As Kd Qs Js Ts"))
