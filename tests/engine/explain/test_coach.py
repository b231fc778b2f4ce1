import re
from random import Random

import pytest

from rulebook.engine.explain.coach import MISTAKES, Coach, coach, merged
from rulebook.engine.money import read_money
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import IllegalAnswer
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Action
from rulebook.engine.table.house import House
from tests.games import sweep
from tests.positions import BEATEN, LOCK, SURE_LOW, facing_a_bet, position


def verdict(situation, action):
    choice, seen = situation
    review = Coach().review(choice, seen, next(wager for wager in choice.wagers if wager.action is action))
    return review.mistake and review.mistake.key


def test_it_gives_the_price_in_the_tables_own_money():
    # Two antes and two bring-ins make 6, and the bet 16. Calling 10 needs 10 in 26.
    situation = facing_a_bet("seven-card-stud", "Tc Td 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d 9h")
    choice, seen = situation
    in_dollars = seen.variant.under(House(money=read_money("$1")))
    advice = Coach().advise(choice, seen._replace(variant=in_dollars))
    assert re.match(r"(Call|Fold)\. It costs \$10 to win \$16, so you need 38%; you have about \d+%\.", advice.text)
    assert "stays to the showdown" in advice.assumes


def test_a_short_stack_is_priced_on_what_it_can_win():
    situation = facing_a_bet("seven-card-stud", "Ac Ad 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d 9h", stacks=(7, 100))
    assert Coach().advise(*situation).reason.startswith("It costs 4 to win 10, so you need 29%")


def test_calling_when_beaten_by_the_board_is_a_mistake_and_a_bluff_is_not():
    situation = facing_a_bet(*BEATEN)
    advice = Coach(names=("You", "Seat 2")).advise(*situation)
    assert advice.text == "Fold. What Seat 2 has showing already beats you, and there are no cards to come."
    assert [verdict(situation, each) for each in (Action.CALL, Action.RAISE, Action.FOLD)] == [
        "called-beaten",
        None,
        None,
    ]


def test_a_hand_beaten_for_high_is_not_beaten_while_it_has_a_low():
    situation = facing_a_bet("eight-or-better", "Ac 2d 3h 4s Kc Qd 6h", "5c 6d Kh Ks Jc Jd Qh")
    assert verdict(situation, Action.CALL) is None
    assert Coach().advise(*situation).answer.action is Action.CALL


def test_folding_a_hand_that_cannot_lose_is_a_mistake_and_only_calling_is_not():
    situation = facing_a_bet(*LOCK)
    assert (verdict(situation, Action.FOLD), verdict(situation, Action.CALL)) == ("folded-lock", None)


def test_chasing_trips_with_nothing_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "2c 7d 9h 4s Jc 3d", "5c 6d Kh Ks Kc Ad", street="sixth")
    assert verdict(situation, Action.CALL) == "called-against-odds"


def test_folding_a_strong_hand_to_one_bet_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "Ac Ad As 4s Jc 3d", "5c 6d Kh 9s 2c 7d", street="sixth")
    assert verdict(situation, Action.FOLD) == "folded-with-odds"


def test_neither_side_of_a_close_call_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "9c 9d 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d Ah")
    assert (verdict(situation, Action.CALL), verdict(situation, Action.FOLD)) == (None, None)


def test_declaring_away_from_a_sure_half_is_a_mistake():
    choice, seen = position(*SURE_LOW, kind="declare")
    reviews = {way: Coach().review(choice, seen, way) for way in choice.ways}
    assert reviews["low"].agrees
    assert reviews["high"].mistake == reviews["both"].mistake == MISTAKES["declared-wrong-way"]


def test_an_answer_that_was_not_on_offer_is_refused():
    with pytest.raises(IllegalAnswer):
        Coach().review(*position(*SURE_LOW, kind="declare"), "sideways")


def test_a_review_gives_the_figure_for_the_declaration_that_was_made():
    choice, seen = position(*SURE_LOW, kind="declare")
    assert (
        Coach()
        .review(choice, seen, "both")
        .advice.reason.endswith(
            "against almost no chance if you declare both ways. Going both ways, you must win each half outright."
        )
    )
    assert Coach().review(choice, seen, "high").advice.reason.endswith("if you declare high.")


def test_a_review_gives_the_figure_for_a_discard_that_the_coach_never_thought_of():
    choice, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", kind="select")
    aces = [place for place in choice.places if seen.cards[place].code[0] == "A"][:2]
    reason = Coach().review(choice, seen, aces).advice.reason
    kept, broken = re.fullmatch(r".* about (\d+)%, against about (\d+)% if you throw away A. and A.\.", reason).groups()
    assert int(kept) > int(broken) + 15


def test_a_review_gives_the_figure_for_the_wager_that_was_made():
    choice, seen = facing_a_bet(*LOCK)
    assert Coach().review(choice, seen, choice.least).advice.reason.endswith("A call needs only 38%.")
    choice, seen = facing_a_bet("seven-card-stud", "2c 7d 9h 4s Jc 3d", "5c 6d Kh Ks Kc Ad", street="sixth")
    assert re.search(r"A raise needs \d+%", Coach().review(choice, seen, choice.bets[-1]).advice.reason)


def test_what_a_whole_review_assumes_is_said_once():
    def paragraph(margin, assumed):
        return (
            f"A percentage is your share of the pot over many trial deals, give or take {margin} points. "
            f"The coach assumes that everyone still in stays to the showdown{assumed}."
        )

    read, declares = "that players bet their better hands and seldom bluff", "that each player declares one way"
    each = [
        paragraph(5, " and that the cards that you cannot see could be anything"),
        paragraph(10, f", {read} and {declares}"),
        "",
        paragraph(5, f" and {read}"),
    ]
    assert merged(each) == paragraph("5 to 10", f", {read} and {declares}")
    said = Coach().advise(*facing_a_bet(*LOCK)).assumes
    assert merged([said, said.replace("take 5", "take 15")]) == said.replace("take 5", "take 5 to 15")
    assert merged([""]) == ""


@pytest.mark.parametrize("bettor", [None, 3], ids=["the bring-in", "a completion"])
@pytest.mark.parametrize(
    ("slug", "hand", "doors", "plays"),
    [
        ("seven-card-stud", "7s 8h Ts", "8d 2c Td", False),
        ("seven-card-stud", "Ah 3s 8c", "9d 2c 5d", False),
        ("seven-card-stud", "6d 6s Kc", "6h 2c 5d", False),
        ("seven-card-stud", "Kh 9h 5h", "Jh 2h 7h", False),
        ("seven-card-stud", "6d 6s Kc", "Ad 2c Qd", True),
        ("seven-card-stud", "Qc Jd Ts", "Ad 2c Kd", True),
        ("seven-card-stud", "Ah Jh 9h", "Kd 2c Qd", True),
        ("razz", "8d 4h 2s", "Ad Kc 3d", True),
        ("razz", "Ah Kd 2s", "5d 9c 6d", False),
        ("eight-or-better", "2s 5d 8h", "Ad 2c 6d", False),
        ("eight-or-better", "As 3h 6h", "Kd 2c 5d", True),
    ],
)
def test_it_plays_the_starts_that_the_lessons_play(slug, hand, doors, plays, bettor):
    others = [f"{hole} {door}" for hole, door in zip(("3c 4c", "7c 7d", "Jc Js"), doors.split(), strict=True)]
    advice = Coach().advise(*position(slug, hand, *others, street="third", bettor=bettor))
    assert (advice.answer.action is not Action.FOLD) == plays


def test_it_raises_a_big_pair():
    situation = position("seven-card-stud", "Th 4s Ts", "3c 4c Ad", "7c 7d 2c", "Jc Js Kd")
    assert Coach().advise(*situation).answer.action is Action.COMPLETE


@pytest.mark.parametrize(("hand", "plays"), [("Ac 4d 9h Js", False), ("Ah 4h 9h Jh", True)])
def test_an_open_pairs_double_bet_takes_a_strong_draw_and_its_price_counts_later_bets(hand, plays):
    others = ("5c 6d 8d 8s", "2c 3c Kd 7c", "2d 3d Qs 5s")
    advice = Coach().advise(*facing_a_bet("seven-card-stud", hand, *others, street="fourth"))
    assert (advice.answer.action is not Action.FOLD) == plays
    assert plays or "counting the bets that you may pay later" in advice.reason


@pytest.mark.parametrize(("hand", "plays"), [("Ac 4d 9h Js 2s", False), ("Ah 4h 9h Jh 2s", True)])
def test_on_fifth_street_it_goes_on_only_with_a_strong_live_draw(hand, plays):
    others = ("5c 6d Kd Ks 8c", "2c 3c Qd 7c Td")
    advice = Coach().advise(*facing_a_bet("seven-card-stud", hand, *others, street="fifth"))
    assert (advice.answer.action is not Action.FOLD) == plays


def figures(text):
    """The share that it says the player has, and the one that it says is needed."""
    text = text.replace("almost no chance", "about 0%").replace("close to 100%", "about 100%")
    needs = re.findall(r"(?:you need|or about|even share [\w ]+ is) (\d+)%", text)
    return int(re.search(r"ou have about (\d+)%", text)[1]), int(needs[-1])


@sweep("variant")
def test_every_choice_gets_legal_advice_that_its_own_figures_support(variant, monkeypatch):
    monkeypatch.setattr(coach, "EFFORT", 30)
    rng, bots = Random(1), quick_bots(3, 2, folds=False)

    class Pupil:
        def answer(self, choice, seen):
            if choice.seat == 0:
                review = Coach().review(choice, seen, rng.choice(choice.options))
                advice = review.advice
                assert choice.checked(advice.answer) == advice.answer
                assert not (review.agrees and review.mistake)
                assert all(re.fullmatch(r"[A-Z0-9].*\.", each) for each in (advice.action, advice.reason, review.text))
                assert not re.search(r"None|\?\?|hidden card|rule of thumb", advice.text)
                action = getattr(advice.answer, "action", None)
                if "start" in advice.reason:
                    assert len(seen.cards) == 3
                elif action and action.aggressive:
                    have, even = figures(advice.reason)
                    assert have > even
                elif action in (Action.CALL, Action.FOLD) and "showing" not in advice.reason:
                    have, need = figures(advice.reason)
                    assert (have >= need) == (action is Action.CALL)
            return bots[choice.seat].answer(choice, seen)

    run(variant, [Pupil()] * 3, 2)
