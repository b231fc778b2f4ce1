import pytest

from rulebook.engine import play, variants
from rulebook.engine.rules.betting_round import Round
from rulebook.engine.table.events import Acted, Action, Burned, Opened, Reshuffled, Shared
from rulebook.engine.table.house_rule_switches import PRESETS, House, Setup
from rulebook.engine.table.stakes import Stakes
from tests.stacking import stacked

TEN_TWENTY = Stakes(ante=1, bring_in=4, small=10, big=20)
PLAIN = ("2c 3d 4h 9s Jd 6c 7d", "Ac Ad Kh 8s 5d 2h 3c", "Qc Qd Th 7s 5c 2s 3h")
PAIRED = ("2c 3d 4h 4s Jd 6c 7d", *PLAIN[1:])


def choices(hands, slug="seven-card-stud", **script):
    """What each player in turn was allowed to put in, by street."""
    hand, seen, state = stacked(slug, *hands, stakes=TEN_TWENTY, **script).hand, {}, None
    for cut, event in enumerate(hand.events):
        table = hand.table_before(cut)
        if isinstance(event, Opened):
            state = Round.begin(hand.variant, TEN_TWENTY, table, event)
        elif isinstance(event, Acted):
            options = state.options(table, event.seat)
            seen.setdefault(table.street, []).append([o.total for o in options if o.action is not Action.FOLD])
            state.record(event.seat, next(o for o in options if o == (event.action, event.total)))
    return seen


def test_the_bring_in_may_open_for_a_full_bet_and_others_may_complete():
    assert choices(PLAIN)["third"] == [[4, 10], [4, 10], [4, 10]]


def test_completing_is_not_one_of_the_three_raises():
    third = choices(PLAIN, wager={1: [10, 40], 2: [20], 0: [4, 30]})["third"]
    assert third == [[4, 10], [4, 10], [10, 20], [20, 30], [30, 40], [40], [40]]


def test_a_table_may_allow_four_raises():
    third = choices(PLAIN, wager={1: [10, 40], 2: [20], 0: [4, 30]}, house={"raises": "4"})["third"]
    assert third[5] == [40, 50]


def test_bets_are_small_until_fifth_street():
    assert [options[0] for options in choices(PLAIN).values()] == [[4, 10], [0, 10], [0, 20], [0, 20], [0, 20]]


def test_an_open_pair_lets_anyone_raise_ten_to_twenty_or_thirty():
    assert choices(PAIRED, wager={0: [4, 10]})["fourth"][:2] == [[0, 10, 20], [10, 20, 30]]


def test_after_one_big_wager_the_rest_of_the_round_is_big():
    assert choices(PAIRED, wager={0: [4, 10], 1: [4, 30]})["fourth"][2] == [30, 50]


@pytest.mark.parametrize("slug", ["razz", "eight-or-better", "high-low-regular", "home-stud"])
def test_only_plain_stud_has_the_open_pair(slug):
    assert choices(PAIRED, slug)["fourth"][0] == [0, 10]


def test_a_table_may_turn_the_open_pair_off():
    assert choices(PAIRED, house={"open_pair": "off"})["fourth"][0] == [0, 10]


@pytest.mark.parametrize(("stack", "first_bettor_may"), [(19, [14]), (20, [15, 25])])
def test_an_all_in_reopens_the_betting_only_if_it_is_half_a_bet(stack, first_bettor_may):
    fourth = choices(PLAIN, stacks=[99, 99, stack], wager={1: [4, 10], 2: [4, Action.RAISE]})["fourth"]
    assert fourth[-1] == first_bettor_may


def test_an_all_in_opener_passes_the_turn_left_not_to_the_next_best_board():
    hands = ("2c 3d Qh 9s Jd 6c 7d", "Ac Ad Kh Ks 5d 2h 3c", "Qc Qd 4h 7s 5c 2s 3h")
    assert stacked("seven-card-stud", *hands, stacks=[99, 3, 99]).openers == [2, 2, 2, 2, 2]


def test_when_the_best_board_folds_the_best_one_left_opens():
    hand = stacked("seven-card-stud", *PLAIN, wager={1: [2, 0, 0, 0, Action.FOLD], 2: [2, 0, 0, 10]})
    assert hand.openers == [0, 1, 1, 1, 0]


def test_the_last_player_left_wins_everything_with_no_qualifier():
    hand = stacked("eight-or-better", *PLAIN, wager={0: [5], 1: [Action.FOLD], 2: [Action.FOLD]})
    assert hand.chips == [8, 0, 0]


def test_seven_players_to_the_river_get_their_own_cards_from_the_reshuffled_burns():
    hand = stacked("seven-card-stud", *[""] * 7)
    assert [len(seat.cards) for seat in hand.table.seats] == [7] * 7
    assert (len(hand.events(Burned)), len(hand.events(Reshuffled)), hand.events(Shared)) == (4, 1, [])


def test_eight_players_share_a_last_card_that_does_not_change_the_opener():
    for seed in range(30):
        hand = stacked("seven-card-stud", *[""] * 8, seed=seed)
        assert [len(seat.cards) for seat in hand.table.seats] == [6] * 8
        assert len(hand.table.shared) == 1
        assert hand.openers[4] == hand.openers[3]


def test_folded_cards_never_return_in_a_cardroom():
    hand = stacked(
        "seven-card-stud", "Ac Ad Ah As Kd Kc", *[""] * 7, wager={0: [2, 0, 0, 10], 7: [2, 0, 0, Action.FOLD]}
    )
    assert len(hand.table.live) == 7
    assert len(hand.table.shared) == 1


class Raising:
    """Stays in for the first round, and then bets and raises up to 50."""

    def answer(self, choice, seen):
        if seen.table.street != "fourth":
            return choice.least
        return next((wager for wager in choice.options if wager.action.aggressive and wager.total <= 50), choice.least)


def raises_on_fourth(slug, players=2, stacks=(999,) * 3, **house):
    hand = play(variants()[slug], players, 1, setup=Setup(House(**house), stacks=stacks), player=Raising())
    start, end = hand.cuts(Opened)[1:3]
    return sum(isinstance(event, Acted) and event.action is Action.RAISE for event in hand.events[start:end])


@pytest.mark.parametrize("slug", ["seven-card-stud", "razz", "super-stud"])
def test_the_cap_is_lifted_for_a_cardroom_round_that_two_players_begin(slug):
    assert raises_on_fourth(slug) == 9


def test_the_cap_holds_heads_up_in_home_games_and_where_the_table_says_so():
    assert (
        raises_on_fourth("home-stud")
        == raises_on_fourth("razz", heads_up_cap="holds")
        == raises_on_fourth("razz", 3)
        == 3
    )
    assert PRESETS["tournament"].heads_up_cap == "holds"


def test_an_all_in_player_does_not_count_towards_heads_up():
    assert raises_on_fourth("razz", 3, stacks=(999, 999, 3)) == 9


def test_the_cap_holds_for_the_rest_of_a_round_in_which_the_third_player_folds():
    wagers = {0: [4, Action.FOLD], 1: [4, 10, 30, 50], 2: [4, 20, 40]}
    assert choices(PLAIN, wager=wagers)["fourth"][-1] == [40]


def test_after_a_short_bring_in_the_others_still_owe_all_of_it():
    assert choices(PLAIN, stacks=[2, 99, 99])["third"] == [[1], [4, 10], [4, 10]]


def test_a_bring_in_as_large_as_the_small_bet_is_the_bet():
    hand = stacked("seven-card-stud", *PLAIN, stakes=Stakes(1, 1, 1, 2), wager={1: [Action.RAISE]})
    assert [(event.action, event.total) for event in hand.events(Acted)[:2]] == [
        (Action.BRING_IN, 1),
        (Action.RAISE, 2),
    ]
