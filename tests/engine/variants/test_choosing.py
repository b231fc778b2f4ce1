import pytest

from rulebook.engine import play, variants
from rulebook.engine.rules.choices import PlacesChoice
from tests.stacking import cards, codes, stacked


def test_boston_keeps_three_of_four_and_shows_one():
    hand = stacked("boston", "Ac Ad 2c 9h 3s 4s Jc Kd", "", select={0: [cards("2c"), cards("Ad")]})
    assert (hand.up(0), hand.down(0)) == ("Ad 3s 4s Jc", "Ac 9h Kd")


@pytest.mark.parametrize("slug", ["boston", "roll-your-own", "heritage-classic", "seven-card-flip"])
def test_all_turn_together_so_nobody_sees_anothers_choice(slug):
    boards = []

    class Watching:
        def answer(self, choice, seen):
            if isinstance(choice, PlacesChoice):
                boards.append({len(player.up) for player in seen.table.seats})
            return choice.least

    play(variants()[slug], 4, 0, player=Watching())
    assert boards
    assert all(len(sizes) == 1 for sizes in boards)


def test_kentrel_splits_with_an_eight_low_and_the_cards_speak():
    hand = stacked("kentrel", "Ac 2d 3h Ks 5c 8d Qh Jh", "Kc Kd 4h 2s 9c 7d 3s Ah")
    assert (hand.winners, hand.limits) == ({"high": [1], "low": [0]}, "ssBBB")
    assert hand.ranks(1, "low") is None


def test_heritage_makes_the_lowest_down_rank_wild_for_its_holder_alone_with_the_ace_high():
    hand = stacked("heritage-classic", "Ac 5d 5h Kc Kd 9s Jh", "Qc Qd 5s 5c 2d 8h Kh")
    assert (hand.ranks(0), hand.ranks(1)) == ("KKKKA", "5555K")


def test_a_lower_last_card_changes_the_wild_unless_it_is_bought_face_up():
    hands = "5c 5d 9h Kc Kd 8s 2h", "Qc Jd 3s 4c 7d 8h Ts"
    assert stacked("heritage-classic", *hands).ranks(0) == "KKK55"
    paid = stacked("heritage-classic", *hands, accepts={0: [True]})
    assert (paid.ranks(0), paid.fees, paid.down(0)) == ("KKKK9", [(0, 1)], "5c 5d")


def test_a_private_wild_counts_at_face_value_on_a_board():
    assert stacked("heritage-classic", "5c Kd 5h", "Qc Jd 6s").openers[0] == 1


def test_roll_your_own_turns_one_of_three_on_every_street_but_the_last():
    hand = stacked(
        "roll-your-own", "2c 3d 4h 9s Jd Kc Ah", "", select={0: [cards(c) for c in ("2c", "9s", "3d", "4h")]}
    )
    assert (hand.up(0), hand.down(0)) == ("2c 9s 3d 4h", "Jd Kc Ah")


def test_seven_card_flip_shows_two_of_four_and_has_four_rounds():
    hand = stacked("seven-card-flip", "2c 3d 4h 9s Jd Kc Ah", "", select={0: [cards("2c 4h")]})
    assert (codes(hand.at_bet(4).seats[0].up), hand.down(0), hand.limits) == ("2c 4h", "3d 9s Ah", "sBBB")


def test_seven_card_flip_high_low_adds_a_declare():
    hand = stacked("seven-card-flip-high-low", "2c 3d 4h 6s Jd Kc Ah", "Qc Qd 9h 9c 8d 7s Th", declare={0: ["low"]})
    assert (hand.winners, hand.limits) == ({"high": [1], "low": [0]}, "sBBBB")
