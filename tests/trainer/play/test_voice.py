import pytest

from trainer.play.voice import addressed, names_at


@pytest.mark.parametrize(
    ("told", "said"),
    [
        ("You raises to 10.", "You raise to 10."),
        ("You pays 3 for their bid.", "You pay 3 for your bid."),
        ("You passes two cards.", "You pass two cards."),
        ("You now has the best board, and stops.", "You now have the best board, and stop."),
        ("You bet and lost, so pays 9 chips.", "You bet and lost, so pay 9 chips."),
        ("Ada takes 5 chips and You takes 6 chips.", "Ada takes 5 chips and you take 6 chips."),
        ("2♣ is lower than You’s 3♦. You is all-in.", "2♣ is lower than your 3♦. You are all-in."),
        ("Ada pays 1 to push K♠ to You.", "Ada pays 1 to push K♠ to you."),
        (
            "You has kings and fours. Ada folds, so wins nothing.",
            "You have kings and fours. Ada folds, so wins nothing.",
        ),
        (
            "You declared both ways but loses high to Ada and only ties Ben for low, so wins nothing.",
            "You declared both ways but lose high to Ada and only tie Ben for low, so win nothing.",
        ),
    ],
)
def test_the_visitor_is_spoken_to(told, said):
    assert addressed(told) == said


def test_everyone_keeps_their_neighbours_as_the_deal_moves():
    assert (names_at(2, 3), names_at(1, 3)) == (("Ada", "Ben", "You"), ("Ben", "You", "Ada"))
